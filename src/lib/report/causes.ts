import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import type { Tally } from "../evaluate/verdicts/tally.js";
import type { CellResult } from "../protocols/protocol-result.js";
import { plural } from "./format.js";

export const CAUSES = {
  "out-of-view": "the threat was out of view, beyond the sensors' angle or reach",
  hidden: "the threat was hidden too long",
  sudden: "the threat was in view, but came into the way too suddenly",
  late: "the threat was seen, and not braked for in time",
  unseen: "the sensors never showed the threat in time",
  withheld:
    "until too late the threat was over 1.8 m aside, where an arbiter without allLanes is not shown it",
  timeout: "there was no contact, but time ran out with the car still closing",
} satisfies Required<Record<keyof Tally["causes"], string>>;

const IN_BRIEF: Record<keyof typeof CAUSES, string> = {
  "out-of-view": "out of view",
  hidden: "hidden too long",
  sudden: "came in too suddenly",
  late: "seen, and braked for too late",
  unseen: "not reported in time",
  withheld: "kept from an arbiter without allLanes",
  timeout: "timed out",
};

/** Why a cell's runs failed, commonest first. */
export function whyFailed({
  causes,
  failures,
  warningOnly,
}: CellResult): { why: string; runs: number }[] {
  const words = warningOnly ? { ...IN_BRIEF, late: "seen, and warned of too late" } : IN_BRIEF;
  const counts = Object.entries(causes).map(([cause, runs]) => ({
    why: words[cause as keyof typeof CAUSES],
    runs,
  }));
  const others = counts.reduce((rest, { runs }) => rest - runs, failures);
  const broken = warningOnly ? "warned too late" : "alerts or braking that break the rule";
  if (others > 0) counts.push({ why: broken, runs: others });
  return counts.sort((a, b) => b.runs - a.runs);
}

/** With several causes, each has its count. */
export const describeWhyFailed = (cell: CellResult): string =>
  whyFailed(cell)
    .map(({ why, runs }, _, all) => (all.length > 1 ? `${why}: ${runs}` : why))
    .join("; ");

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
