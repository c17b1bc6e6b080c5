import { html } from "htl";
import { rowById } from "../lib/evaluate/rows.js";
import { count, fixed, percent, plural, sentenceList } from "../lib/report/format.js";
import {
  describePoint,
  missesNone,
  ROW_STEPS,
  standingBy,
  winnersOf,
  type TradeoffPoint,
} from "../lib/studies/tradeoff.js";
import { figures, mark, table } from "./elements.js";

const WINNERS_NAMED = 2;

const stoppedBy = ({ missedRows }: TradeoffPoint, rowIds: readonly string[]): string =>
  missedRows.flatMap((id) => (rowIds.includes(id) ? rowById(id).title : [])).join("; ");

function verdict(point: TradeoffPoint, rowIds: readonly string[]): HTMLElement {
  const standing = standingBy(point, rowIds);
  const words = {
    met: "passes",
    unsure: `no miss in ${plural(point.trials, "run")}`,
    missed: "fails",
  };
  return mark(standing, words[standing]);
}

/** Who wins the CCRb row as more rows are brought in. */
export function stepsTable(points: readonly TradeoffPoint[]): HTMLElement {
  const rows = Object.entries(ROW_STEPS).map(([step, rowIds]) => {
    const winners = winnersOf(points, rowIds);
    const [first] = winners;
    if (!first) return [step, "none", "", ""];
    const names = winners.slice(0, WINNERS_NAMED).map(describePoint);
    const more =
      winners.length > WINNERS_NAMED ? [plural(winners.length - WINNERS_NAMED, "other")] : [];
    return [
      step,
      [...names, ...more].join("; "),
      fixed(first.ccrbTtcS, 2, "s"),
      verdict(first, rowIds),
    ];
  });
  return table(["Judged by", "The earliest warning that misses no row", "Its TTC", "Result"], rows);
}

/** Who is left by the rows that are switched on. */
export function survivors(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): HTMLElement {
  const left = points.filter((point) => missesNone(point, rowIds));
  const names = left.flatMap(({ arbiter, tuning }) => (tuning ? [] : arbiter));
  const tunings = left.filter(({ tuning }) => tuning);
  const untried = tunings.filter(({ unjudgedRows }) =>
    unjudgedRows.some((id) => rowIds.includes(id)),
  );
  const caveat =
    untried.length > 0 ? `, though ${untried.length} of them were not run in the closed loop` : "";
  return html`<span>With ${plural(rowIds.length, "row")} switched on, these miss none: <b>${sentenceList(names)}</b>. So do ${count(tunings.length)} of guardian's ${points.filter(({ tuning }) => tuning).length} tunings${caveat}.</span>`;
}

/** What stops each arbiter among the rows that are switched on, and what it gets away with. */
export function passTable(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): HTMLElement {
  const rows = points.map((point) => {
    const excused = point.missedRows.filter((id) => !rowIds.includes(id));
    return [
      describePoint(point),
      verdict(point, rowIds),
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
      "Runs a scenario",
      "Rows missed",
    ],
    () =>
      points.map((point) => [
        describePoint(point),
        fixed(point.ccrbTtcS, 2, "s"),
        percent(point.falseAlarms["empty-road-alerts"].share),
        percent(point.falseAlarms["benign-alerts"].share),
        count(point.trials),
        stoppedBy(point, point.missedRows),
      ]),
  );
}
