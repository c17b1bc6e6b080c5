import { html } from "htl";
import type { AcceptanceTable, RowResult } from "../lib/evaluate/verdicts/suite-tally.js";
import {
  formatInterval,
  formatMargin,
  formatMeasured,
  formatTarget,
  formatValue,
} from "../lib/report/format.js";
import { passMark, table, withCommas, withNote } from "./elements.js";
import { replayLink, replayUrl, type Whose } from "./links.js";

const SEEDS_SHOWN = 3;

const figure = (text: string): HTMLElement => html`<span class="figure">${text}</span>`;

function result({ worst, status, partial }: RowResult): HTMLElement {
  if (!worst) return html`<span class="small">${status}</span>`;
  return passMark(status === "met", partial ? `${status} (partial)` : status);
}

function failingSeeds({ worst }: RowResult, whose: Whose): unknown[] {
  if (!worst || worst.failures === 0) return [];
  const shown = worst.failingSeeds.slice(0, SEEDS_SHOWN);
  const links = shown.map((seed) => replayLink({ ...whose, scenario: worst.scenario, seed }));
  return ["failing seeds ", ...withCommas(links), worst.failures > shown.length ? ", …" : ""];
}

export function acceptanceTable(
  { rows }: AcceptanceTable,
  whose: Whose,
  { origins = true } = {},
): HTMLElement {
  return table(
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
        scenario: origin.replace(/^.*?\. /, ""),
      }[kind];
      return [
        origins ? withNote(title, note) : title,
        result(row),
        worst &&
          withNote(formatMeasured(worst, target.unit), formatInterval(worst.interval, target.unit)),
        withNote(figure(formatTarget(target)), worst && figure(formatMargin(row))),
        worst && withNote(worst.label, failingSeeds(row, whose)),
      ];
    }),
    "rows",
  );
}

/** A row's value and interval. It opens a failing run when it is missed. */
function brief(row: RowResult, whose: Whose): HTMLElement {
  const { worst, target, status } = row;
  if (!worst) return html`<span class="small">${status}</span>`;
  const value = formatValue(worst.value, target.unit);
  const href = replayUrl({ ...whose, scenario: worst.scenario, seed: worst.failingSeeds[0] });
  return withNote(
    status === "met" ? figure(`✓ ${value}`) : html`<a class="missed" href=${href}>✗ ${value}</a>`,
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
  return html`<div>${grid}<p class="small">Under each value is its 95% interval. A missed value opens a failing run.</p></div>`;
}
