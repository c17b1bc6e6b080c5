import type { Cause } from "../evaluate/measures/shown.js";
import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import { plural } from "./format.js";

export const CAUSES: Record<Cause, string> = {
  unseen: "the sensors never showed the threat in time",
  withheld: "the threat stayed over 1.8 m aside, where an arbiter without allLanes is not shown it",
};

/** A sentence for each cause that explains some of these rows' failing runs. */
export function describeCauses({ checks }: Pick<RowResult, "checks">): string[] {
  return (Object.keys(CAUSES) as Cause[]).flatMap((cause) => {
    const runs = checks.reduce((sum, { causes }) => sum + (causes?.[cause] ?? 0), 0);
    return runs > 0 ? `In ${plural(runs, "failing run")}, ${CAUSES[cause]}.` : [];
  });
}

/** Why a row could not be judged, if it ran all the same. */
export const describeHidden = ({ status, checks }: RowResult): string[] =>
  status === "not applicable" && checks.length > 0
    ? ["The bench hid the neighbours, since the arbiter does not set allLanes."]
    : [];
