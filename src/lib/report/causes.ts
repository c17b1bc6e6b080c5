import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import type { Tally } from "../evaluate/verdicts/tally.js";
import { plural } from "./format.js";

export const CAUSES = {
  unseen: "the sensors never showed the threat in time",
  withheld: "the threat stayed over 1.8 m aside, where an arbiter without allLanes is not shown it",
  timeout: "there was no contact, but time ran out with the car still closing",
} satisfies Required<Record<keyof Tally["causes"], string>>;

/** A sentence for each cause that explains some of a row's failing runs. */
export function describeCauses({ checks }: Pick<RowResult, "checks">): string[] {
  return (Object.keys(CAUSES) as (keyof typeof CAUSES)[]).flatMap((cause) => {
    const runs = checks.reduce((sum, { causes }) => sum + (causes?.[cause] ?? 0), 0);
    return runs > 0 ? `In ${plural(runs, "failing run")}, ${CAUSES[cause]}.` : [];
  });
}

/** Why a row could not be judged, if it ran all the same. */
export const describeHidden = ({ status, checks }: RowResult): string[] =>
  status === "not applicable" && checks.length > 0
    ? ["The bench hid the neighbours, since the arbiter does not set allLanes."]
    : [];

export const describeWhy = (row: RowResult): string[] => [
  ...describeCauses(row),
  ...describeHidden(row),
];
