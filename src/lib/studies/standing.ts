// Where an arbiter stands with a table, in words that hold for any arbiter and any size of sample.
import type { CheckResult } from "../evaluate/verdicts/check-result.js";
import type { AcceptanceTable, RowResult } from "../evaluate/verdicts/suite-tally.js";
import { meets } from "../evaluate/verdicts/suite.js";
import { formatMeasured, formatTarget, plural, sentenceList } from "../report/format.js";

/** `unsure` is no miss, in a sample that is too small to show a pass. */
export type Standing = "met" | "unsure" | "missed";

/** A table, and the sample behind it. */
export interface SampledTable extends AcceptanceTable {
  arbiter: string;
  trials: number;
}

/** A page's answer in one sentence, and then what else has to be said. */
export type Answer = [sentence: string, ...more: (string | false)[]];

/** How many ends of a check's 95% interval meet the target. */
const endsMeeting = ({ interval }: CheckResult, { target }: RowResult): number =>
  [interval?.lower, interval?.upper].filter((end) => meets(end ?? null, target)).length;

/** A row on recordings, or one that allows no failure, is a rule on just the runs that were made. */
const estimatesRate = ({ kind, target: { unit, value } }: RowResult): boolean =>
  kind !== "recording" && !(unit === "share" && Number.isInteger(value));

/** It is met, but in some scenario its interval reaches past the target. */
export const isUnsure = (row: RowResult): boolean =>
  row.status === "met" &&
  estimatesRate(row) &&
  row.checks.some((check) => endsMeeting(check, row) < 2);

/** For a study of many tables: a row with no more of its checks than it takes to tell its standing. */
export const inBrief = (row: RowResult): RowResult => ({
  ...row,
  checks: row.checks.filter((check) => endsMeeting(check, row) < 2).slice(0, 1),
});

/** It is missed, and by more than bad luck would explain. */
export const isClearMiss = (row: RowResult): boolean =>
  row.status === "missed" && endsMeeting(row.worst as CheckResult, row) === 0;

export const missedRows = ({ rows }: { rows: readonly RowResult[] }): RowResult[] =>
  rows.filter(({ status }) => status === "missed");

export function standingOf(rows: readonly RowResult[]): Standing {
  if (missedRows({ rows }).length > 0) return "missed";
  return rows.some(isUnsure) ? "unsure" : "met";
}

/** A table with rows that were not judged is never a plain yes. */
export function answerOf({ rows }: Pick<AcceptanceTable, "rows">): string {
  const met = rows.some(({ partial }) => partial) ? "In part" : "Yes";
  return { met, unsure: "Not sure", missed: "No" }[standingOf(rows)];
}

/** How much of what its target allows a row uses up: above 1, it is missed. */
function allowanceUsed({ worst, target }: RowResult): number {
  const value = worst?.value ?? null;
  if (value === null) return Infinity;
  if (target.bound === "at most") return value / target.value;
  return target.unit === "share" ? (1 - value) / (1 - target.value) : target.value / value;
}

/** The row that is nearest to being missed, or that is missed by most. */
export function tightestRow({ rows }: AcceptanceTable): RowResult | undefined {
  const judged = rows.filter(({ worst }) => worst !== null);
  return judged.toSorted((a, b) => allowanceUsed(b) - allowanceUsed(a) || 0).at(0);
}

export function describeTightest(table: AcceptanceTable): string {
  const row = tightestRow(table);
  if (!row?.worst) return "";
  const lead = row.status === "met" ? "Closest to its target" : "Furthest from its target";
  return `${lead} is “${row.title}”: ${formatMeasured(row.worst, row.target.unit)}, against ${formatTarget(row.target)}.`;
}

/** Completes "The arbiter ...", as in "meets all 13 requirements". */
export function describeCount({ rows }: Pick<AcceptanceTable, "rows">): string {
  const judged = rows.filter(({ worst }) => worst !== null).length;
  const all = plural(judged, "requirement");
  const count = {
    met: `meets all ${all}`,
    unsure: `misses none of ${all}, but the runs are too few to confirm ${rows.filter(isUnsure).length} of them`,
    missed: `misses ${missedRows({ rows }).length} of ${all}`,
  }[standingOf(rows)];
  return judged < rows.length
    ? `${count}, with ${rows.length - judged} more not applicable`
    : count;
}

/** What a table makes of the arbiters that are wrong on purpose. */
export function describeControls(controls: readonly SampledTable[]): string {
  const caught = controls.filter(({ passed }) => !passed);
  const byGuards = caught.filter((table) =>
    missedRows(table).every(({ kind }) => kind === "guard"),
  );
  const guards = `The required rows alone would let through ${sentenceList(byGuards.map(({ arbiter }) => arbiter))}, which is why there are guard rows.`;
  return `The controls are wrong on purpose, and the table catches ${caught.length} of the ${controls.length}. ${byGuards.length > 0 ? guards : ""}`;
}

export const notApplicableTo = (arbiter: string): string =>
  `These scenarios are not applicable to ${arbiter}: it needs the car's own state, which an open loop does not give.`;
