import { html } from "htl";
import type { AcceptanceTable, RowResult } from "../lib/evaluate/verdicts/suite-tally.js";
import { describeWhy } from "../lib/report/causes.js";
import {
  formatInterval,
  formatMargin,
  formatMeasured,
  formatTarget,
  formatValue,
} from "../lib/report/format.js";
import { RUN_PHRASES } from "../lib/report/run-phrases.js";
import { isUnsure, standingOf } from "../lib/studies/standing.js";
import { mark, table, withCommas, withNote } from "./elements.js";
import { replayLink, type Whose } from "./links.js";

const SEEDS_SHOWN = 3;
const UNSURE =
  "○ is no miss, but no pass either: the 95% interval reaches past the target, so it takes more runs to tell.";

const figure = (text: string): HTMLElement => html`<span class="figure">${text}</span>`;

function result(row: RowResult): HTMLElement {
  const { worst, status, partial } = row;
  if (!worst) return html`<span class="small">${status}</span>`;
  const words = isUnsure(row) ? "too few runs" : status;
  return mark(standingOf([row]), partial ? `${words} (partial)` : words);
}

/** To one of the runs that count against a row. */
function failureLink(
  { worst, kind, title }: RowResult,
  index: number,
  whose: Whose,
  text?: unknown,
): HTMLElement {
  const { scenario, failingSeeds, failingScenarios } = worst as NonNullable<typeof worst>;
  const own = failingScenarios?.[index];
  const run = { ...whose, scenario: own ?? scenario, seed: failingSeeds[index] };
  // A replay calls such a row by its scenario's name.
  const name = own || kind === "scenario" ? `${run.scenario}: runs` : title;
  return replayLink(run, text, [RUN_PHRASES.fails, name]);
}

function failingSeeds(row: RowResult, whose: Whose | null): unknown[] {
  const failures = row.worst?.failures ?? 0;
  const links = Array.from({ length: Math.min(failures, SEEDS_SHOWN) }, (_, index) =>
    whose ? failureLink(row, index, whose) : row.worst?.failingSeeds[index],
  );
  return failures === 0
    ? []
    : ["failing seeds ", ...withCommas(links), failures > SEEDS_SHOWN ? ", …" : ""];
}

/** @param whose Null away from the site, where there is no replay to link to. */
export function acceptanceTable<Row extends RowResult>(
  { rows }: { rows: readonly Row[] },
  whose: Whose | null,
  { origins = true, noteOn }: { origins?: boolean; noteOn?: (row: Row) => string[] } = {},
): HTMLElement {
  const grid = table(
    [
      "Row",
      "Result",
      withNote("Measured", "95% interval"),
      withNote("Target", "room to spare"),
      "Worst scenario",
    ],
    rows.map((row) => {
      const { kind, title, origin, worst, target } = row;
      const note = {
        guard: `A guard row. ${origin}`,
        required: origin,
        recording: origin,
        scenario: origin.replace(/^.*?\. /, ""),
      }[kind];
      return [
        withNote(
          title,
          [noteOn?.(row) ?? [], origins ? note : [], describeWhy(row)].flat().join(" "),
        ),
        result(row),
        worst &&
          withNote(
            formatMeasured(worst, target.unit),
            kind === "recording" ? "" : formatInterval(worst.interval, target.unit),
          ),
        withNote(figure(formatTarget(target)), worst && figure(formatMargin(row))),
        worst && withNote(worst.label, failingSeeds(row, whose)),
      ];
    }),
  );
  return html`<div>${grid}${rows.some(isUnsure) ? html`<p class="small">${UNSURE}</p>` : null}</div>`;
}

/** A row's value and interval. It opens a failing run when it is missed. */
function brief(row: RowResult, whose: Whose): HTMLElement {
  const { worst, target, status } = row;
  if (!worst) return html`<span class="small">${status}</span>`;
  const value = mark(standingOf([row]), formatValue(worst.value, target.unit));
  return withNote(
    status === "met" ? value : failureLink(row, 0, whose, value),
    figure(formatInterval(worst.interval, target.unit)),
  );
}

export interface Column extends Whose {
  heading: unknown;
  table: AcceptanceTable;
}

/** Several tables of the same rows, side by side. */
export function sideBySide(columns: readonly Column[]): HTMLElement {
  const grid = table(
    ["Row", "Target", ...columns.map(({ heading }) => heading)],
    columns[0].table.rows.map((row, index) => [
      row.title,
      figure(formatTarget(row.target)),
      ...columns.map((column) => brief(column.table.rows[index], column)),
    ]),
  );
  return html`<div>${grid}<p class="small">Under each value is its 95% interval. A missed value opens a failing run. ${UNSURE}</p></div>`;
}
