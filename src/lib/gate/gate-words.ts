// What every form of a gate's report says.
import {
  count,
  formatMeasured,
  formatStatus,
  formatTarget,
  plural,
  sentenceList,
} from "../report/format.js";
import { caveatsIn } from "../report/heading.js";
import {
  arbiterFacts,
  conditionFacts,
  describeFacts,
  seedsFact,
  versionFact,
  type Fact,
} from "../report/origin.js";
import { isUnsure } from "../studies/standing.js";
import type { EntryResult, GateResult, GateRow, Regression } from "./verdict.js";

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
  const met = rowsIn(suites, ({ status }) => status === "met");
  const rows = sentenceList([
    `${plural(met, "row")} met`,
    ...Object.entries(counts).flatMap(([what, some]) => (some > 0 ? `${count(some)} ${what}` : [])),
  ]);
  return against
    ? `${rows}, with ${regressions > 0 ? plural(regressions, "regression") : "no regression"} from ${against.arbiter}`
    : rows;
}

/** A comparison on other conditions measures those too. */
function describeOtherConditions(suite: EntryResult): string[] {
  const [own, other] = [suite, suite.against ?? suite].map((one) =>
    describeFacts(conditionFacts(one)),
  );
  return own === other ? [] : [`It is compared with other conditions. ${other}`];
}

export const caveatsOn = (suite: EntryResult): string[] => [
  ...caveatsIn(suite),
  ...describeOtherConditions(suite),
];

/** The verdict in one sentence, and then all that qualifies it. */
export function describeVerdict({ passed, requireApplicable, suites }: GateResult): string[] {
  const ownTargets = rowsIn(suites, ({ ownTarget }) => ownTarget);
  const spare = rowsIn(suites, ({ waiver }) => waiver?.needed === false);
  const unsure = rowsIn(suites, isUnsure);
  const demanded =
    requireApplicable &&
    (rowsIn(suites, (row) => isUnjudged(row) && row.failsGate) > 0 ||
      suites.some(({ untestedFaults }) => untestedFaults));
  const gapIn = ({ name, rows, untestedFaults }: EntryResult): string =>
    rows.every(isUnjudged)
      ? `no row of ${name} could be judged`
      : rows.some(isUnjudged)
        ? `some rows of ${name} are not applicable to this arbiter`
        : untestedFaults
          ? `a fault never acted in ${name}`
          : `${name} has only some of its rows' scenarios`;
  const gaps = suites.filter(({ partial }) => partial).map(gapIn);
  return [
    `The gate ${passed ? "passes" : "fails"}: ${describeCounts(suites)}.`,
    gaps.length > 0 && `The verdict is partial: ${sentenceList(gaps)}.`,
    demanded && "The plan demands that every row is applicable.",
    ownTargets > 0 && `The plan sets its own target for ${plural(ownTargets, "row")}.`,
    spare > 0 && `The waiver of ${plural(spare, "row")} is no longer needed.`,
    unsure > 0 && `The runs are too few to confirm ${count(unsure)} of the rows that are met.`,
    ...suites.flatMap((suite) => caveatsOn(suite).map((caveat) => `In ${suite.name}. ${caveat}`)),
  ].filter((sentence) => sentence !== false);
}

export function describeRow(row: GateRow): string {
  const { worst, target } = row;
  const where = worst?.label && `${row.kind === "recording" ? ", most" : ""} in ${worst.label}`;
  const measured = worst && `${formatMeasured(worst, target.unit)}${where}`;
  return `${formatStatus(row)}${measured ? `: ${measured}, target ${formatTarget(target)}` : ""}.`;
}

/** What the plan says of a row, and why. */
export function describeAmendment(row: GateRow): string[] {
  const { ownTarget, waiver, target } = row;
  const spare = `Its waiver is no longer needed${isUnsure(row) ? ", as far as so few runs can tell" : ""}`;
  return [
    ownTarget &&
      `The plan's own target is ${formatTarget(target)}${ownTarget.usual.value < Infinity ? `, in place of ${formatTarget(ownTarget.usual)}` : ""}: “${ownTarget.reason}”`,
    waiver && `${waiver.needed ? "Waived" : spare}: “${waiver.reason}”`,
  ].filter((sentence) => sentence !== undefined);
}

/** Every row that the plan speaks of: its name, and the rest of a sentence about it. */
export const amendedRows = ({ suites }: GateResult): [name: string, rest: string][] =>
  suites.flatMap(({ name, rows }) =>
    rows
      .filter(({ ownTarget, waiver }) => ownTarget ?? waiver)
      .map((row): [string, string] => [
        row.name,
        [`, in ${name}, is ${describeRow(row)}`, ...describeAmendment(row)].join(" "),
      ]),
  );

export const commandsOf = (failures: readonly (GateRow | Regression)[]): string[] => [
  ...new Set(failures.flatMap(({ evidence }) => evidence?.command ?? [])),
];

export const entryFacts = (suite: EntryResult): Fact[] => [
  ...conditionFacts(suite),
  seedsFact({ seed: suite.seed, trials: suite.trials ?? undefined }),
];

export const sharedFacts = (result: GateResult): Fact[] => [
  versionFact(result),
  ["Plan", result.plan ? `${result.plan.file}, SHA-256 ${result.plan.sha256}` : "the default"],
];

const OTHERS = " to compare with";

export const bothSidesFacts = (suite: EntryResult): Fact[] => [
  ...arbiterFacts(suite),
  ...(suite.against ? arbiterFacts(suite.against, OTHERS) : []),
];

/** A line for the whole, and one for each entry, with whatever it changes. */
export function describeOrigin(result: GateResult): string[] {
  const [{ against }] = result.suites;
  const usual = [...arbiterFacts(result), ...(against ? arbiterFacts(against, OTHERS) : [])];
  const isOwn = (fact: Fact): boolean => usual.every((one) => one.join() !== fact.join());
  return [
    describeFacts(sharedFacts(result)),
    describeFacts(usual),
    ...result.suites.map((suite) => {
      const facts = [...entryFacts(suite), ...bothSidesFacts(suite).filter(isOwn)];
      return `In ${suite.name}. ${describeFacts(facts)}`;
    }),
  ];
}
