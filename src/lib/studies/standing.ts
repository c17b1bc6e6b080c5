// Where an arbiter stands with a table, in sentences that hold for any arbiter.
import type { AcceptanceTable, RowResult } from "../evaluate/verdicts/suite-tally.js";
import { formatMeasured, formatTarget, plural } from "../report/format.js";

export const sentenceList = (items: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(items) || "none";

export const missedRows = ({ rows }: AcceptanceTable): RowResult[] =>
  rows.filter(({ status }) => status === "missed");

/** A table with rows that were not judged is never a plain yes. */
export const answerOf = ({ passed, partial }: AcceptanceTable): string =>
  !passed ? "No" : partial ? "In part" : "Yes";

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
  const lead = row.status === "met" ? "The closest row" : "The row missed by most";
  return `${lead} is “${row.title}”: ${formatMeasured(row.worst, row.target.unit)}, against a target of ${formatTarget(row.target)}.`;
}

/** "meets 12 of 13 rows", and how many more could not be judged. */
export function describeCount({ rows }: AcceptanceTable): string {
  const judged = rows.filter(({ worst }) => worst !== null).length;
  const met = rows.filter(({ status }) => status === "met").length;
  const rest = judged < rows.length ? `, with ${rows.length - judged} more not applicable` : "";
  return `meets ${met === judged ? "all" : `${met} of`} ${plural(judged, "row")}${rest}`;
}

/** What a table makes of the arbiters that are wrong on purpose. */
export function describeControls(
  controls: readonly (AcceptanceTable & { arbiter: string })[],
): string {
  const caught = controls.filter(({ passed }) => !passed);
  const byGuards = caught.filter((table) =>
    missedRows(table).every(({ kind }) => kind === "guard"),
  );
  const guards = `The required rows alone would let through ${sentenceList(byGuards.map(({ arbiter }) => arbiter))}, which is why there are guard rows.`;
  return `The controls are wrong on purpose, and the table catches ${caught.length} of the ${controls.length}. ${byGuards.length > 0 ? guards : ""}`;
}

export const notApplicableTo = (arbiter: string): string =>
  `These scenarios are not applicable to ${arbiter}: it needs the car's own state, which an open loop does not give.`;
