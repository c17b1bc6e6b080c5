// What every form of a gate's report says.
import { describeCauses, describeHidden } from "../report/causes.js";
import { count, formatMeasured, formatStatus, formatTarget, plural } from "../report/format.js";
import { caveatsIn } from "../report/heading.js";
import {
  arbiterFacts,
  conditionFacts,
  describeFacts,
  seedsFact,
  versionFact,
  type Fact,
} from "../report/origin.js";
import { isUnsure, sentenceList } from "../studies/standing.js";
import type { EntryResult, GateResult, GateRow } from "./verdict.js";

export const isMissed = ({ worst, status }: GateRow): boolean => worst !== null && status !== "met";
export const isWaived = ({ waiver }: GateRow): boolean => waiver?.needed === true;
export const isUnjudged = ({ worst }: GateRow): boolean => worst === null;

const rowsIn = (suites: readonly EntryResult[], holds: (row: GateRow) => unknown): number =>
  suites.reduce((sum, { rows }) => sum + rows.filter(holds).length, 0);

const regressionsIn = (suites: readonly EntryResult[]): number =>
  suites.reduce((sum, { against }) => sum + (against?.regressions.length ?? 0), 0);

/** Everything that a pass or a failure rests on, as in "20 rows met, 1 missed and 1 waived". */
export function describeCounts(suites: readonly EntryResult[]): string {
  const counts = {
    missed: rowsIn(suites, (row) => row.failsGate && isMissed(row)),
    waived: rowsIn(suites, isWaived),
    "not applicable": rowsIn(suites, (row) => isUnjudged(row) && !isWaived(row)),
  };
  const [{ against }] = suites;
  const regressions = regressionsIn(suites);
  const rows = sentenceList([
    `${plural(
      rowsIn(suites, ({ status }) => status === "met"),
      "row",
    )} met`,
    ...Object.entries(counts).flatMap(([what, some]) => (some > 0 ? `${count(some)} ${what}` : [])),
  ]);
  return against
    ? `${rows}, with ${regressions > 0 ? plural(regressions, "regression") : "no regression"} from ${against.arbiter}`
    : rows;
}

/** The verdict in one sentence, and then all that qualifies it. */
export function describeVerdict({
  passed,
  partial,
  requireApplicable,
  suites,
}: GateResult): string[] {
  const ownTargets = rowsIn(suites, ({ ownTarget }) => ownTarget);
  const spare = rowsIn(suites, ({ waiver }) => waiver?.needed === false);
  const unsure = rowsIn(suites, isUnsure);
  const unjudged = rowsIn(suites, isUnjudged);
  const demanded =
    requireApplicable && rowsIn(suites, (row) => isUnjudged(row) && row.failsGate) > 0;
  return [
    `The gate ${passed ? "passes" : "fails"}: ${describeCounts(suites)}.`,
    ...suites.map(
      ({ name, rows }) => rows.every(isUnjudged) && `No row of ${name} could be judged.`,
    ),
    partial &&
      `The verdict is partial: some scenarios ${unjudged > 0 ? "are not applicable to this arbiter" : "did not run"}.`,
    demanded && "The plan demands that every row is applicable.",
    ownTargets > 0 && `The plan sets its own target for ${plural(ownTargets, "row")}.`,
    spare > 0 && `The waiver of ${plural(spare, "row")} is no longer needed.`,
    unsure > 0 && `The runs are too few to confirm ${count(unsure)} of the rows that are met.`,
    ...suites.flatMap((suite) => caveatsIn(suite).map((caveat) => `${suite.name}: ${caveat}`)),
  ].filter((sentence) => sentence !== false);
}

export function describeRow(row: GateRow): string {
  const { worst, target } = row;
  const measured =
    worst && `${formatMeasured(worst, target.unit)}${worst.label && ` in ${worst.label}`}`;
  return `${formatStatus(row)}${measured ? `: ${measured}, target ${formatTarget(target)}` : ""}.`;
}

/** What the plan says of a row, and why. */
export function describeAmendment({ ownTarget, waiver, target }: GateRow): string[] {
  return [
    ownTarget &&
      `The plan's own target is ${formatTarget(target)}, in place of ${formatTarget(ownTarget.usual)}: “${ownTarget.reason}”`,
    waiver && `${waiver.needed ? "Waived" : "Its waiver is no longer needed"}: “${waiver.reason}”`,
  ].filter((sentence) => sentence !== undefined);
}

export const describeWhy = (row: GateRow): string[] => [
  ...describeCauses(row),
  ...describeHidden(row),
];

export const entryFacts = (suite: EntryResult): Fact[] => [
  ...conditionFacts(suite),
  seedsFact({ seed: suite.seed, trials: suite.trials ?? undefined }),
];

export const sharedFacts = (result: GateResult): Fact[] => [
  versionFact(result),
  ["Plan", result.plan ? `${result.plan.file}, SHA-256 ${result.plan.sha256}` : "the default"],
];

export const arbitersFacts = (suite: EntryResult): Fact[] => [
  ...arbiterFacts(suite),
  ...(suite.against ? arbiterFacts(suite.against, " to compare with") : []),
];

/** A line for the whole, and one for each entry. An entry's arbiters are named where they differ. */
export function describeOrigin(result: GateResult): string[] {
  const usual = describeFacts(arbitersFacts(result.suites[0]));
  return [
    describeFacts(sharedFacts(result)),
    usual,
    ...result.suites.map((suite) => {
      const own = describeFacts(arbitersFacts(suite));
      return `In ${suite.name}. ${describeFacts(entryFacts(suite))}${own === usual ? "" : ` ${own}`}`;
    }),
  ];
}
