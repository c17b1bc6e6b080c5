import { rowById } from "../lib/evaluate/rows.js";
import { fixed, percent, plural } from "../lib/report/format.js";
import {
  describePoint,
  passesRows,
  ROW_STEPS,
  winnersOf,
  type TradeoffPoint,
} from "../lib/studies/tradeoff.js";
import { figures, passMark, table } from "./elements.js";

const WINNERS_NAMED = 2;

const stoppedBy = ({ missedRows }: TradeoffPoint, rowIds: readonly string[]): string =>
  missedRows.flatMap((id) => (rowIds.includes(id) ? rowById(id).title : [])).join("; ");

/** Who wins the CCRb row as more rows are brought in. */
export function stepsTable(points: readonly TradeoffPoint[]): HTMLElement {
  const rows = Object.entries(ROW_STEPS).map(([step, rowIds]) => {
    const winners = winnersOf(points, rowIds);
    const names = winners.slice(0, WINNERS_NAMED).map(describePoint);
    const more =
      winners.length > WINNERS_NAMED ? [plural(winners.length - WINNERS_NAMED, "other")] : [];
    return [step, [...names, ...more].join("; ") || "none", fixed(winners.at(0)?.ccrbTtcS, 2, "s")];
  });
  return table(["Judged by", "The earliest warning that passes", "Its TTC"], rows);
}

/** Who passes the rows that are switched on, what stops the others, and what they get away with. */
export function passTable(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): HTMLElement {
  const rows = points.map((point) => {
    const passes = passesRows(point, rowIds);
    const excused = point.missedRows.filter((id) => !rowIds.includes(id));
    return [
      describePoint(point),
      passMark(passes, passes ? "passes" : "fails"),
      stoppedBy(point, rowIds),
      stoppedBy(point, excused),
    ];
  });
  const columns = rows.some((row) => row[3]) ? 4 : 3;
  const header = ["Arbiter", "Result", "Stopped by", "Gets away with"];
  return table(
    header.slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
  );
}

export function pointFigures(points: readonly TradeoffPoint[]): HTMLElement {
  return figures(
    [
      "Arbiter",
      "TTC at the warning",
      "False alarms, empty road",
      "False alarms, slowing lead",
      "Rows missed",
    ],
    () =>
      points.map((point) => [
        describePoint(point),
        fixed(point.ccrbTtcS, 2, "s"),
        percent(point.falseAlarms["empty-road-alerts"].share),
        percent(point.falseAlarms["benign-alerts"].share),
        stoppedBy(point, point.missedRows),
      ]),
  );
}
