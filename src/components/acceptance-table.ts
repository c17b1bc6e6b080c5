import { html } from "htl";
import type { AcceptanceTable, RowResult } from "../lib/evaluate/scorecard.js";
import {
  formatInterval,
  formatMargin,
  formatMeasured,
  formatStatus,
  formatTarget,
  formatValue,
} from "../lib/report/format.js";
import { table, withCommas, withNote } from "./elements.js";
import { replayLink, replayUrl, type Whose } from "./links.js";

const SEEDS_SHOWN = 3;

const figure = (text: string): HTMLElement => html`<span class="figure">${text}</span>`;

const sign = ({ status }: RowResult): string => (status === "met" ? "✓" : "✗");

function result(row: RowResult): HTMLElement | string {
  return row.worst
    ? html`<span class=${row.status}>${sign(row)} ${formatStatus(row)}</span>`
    : row.status;
}

function failingSeeds({ worst }: RowResult, whose: Whose): unknown[] {
  if (!worst) return [];
  const shown = worst.failingSeeds.slice(0, SEEDS_SHOWN);
  const links = shown.map((seed) => replayLink({ ...whose, scenario: worst.scenario, seed }));
  return [...withCommas(links), worst.failures > shown.length ? ", …" : ""];
}

export function acceptanceTable(
  { rows }: AcceptanceTable,
  whose: Whose,
  { origins = true } = {},
): HTMLElement {
  return table(
    ["Row", "Result", "Measured, 95% interval", "Target, margin", "Worst case, failing seeds"],
    rows.map((row) => {
      const { worst, target } = row;
      const origin = row.kind === "guard" ? `A guard row. ${row.origin}` : row.origin;
      return [
        origins
          ? html`<div style="min-width: 13rem">${withNote(row.title, origin)}</div>`
          : html`<span title=${origin}>${row.title}</span>`,
        result(row),
        worst &&
          withNote(formatMeasured(worst, target.unit), formatInterval(worst.interval, target.unit)),
        withNote(figure(formatTarget(target)), figure(formatMargin(row))),
        worst && withNote(worst.label, failingSeeds(row, whose)),
      ];
    }),
  );
}

/** A row's value alone. It opens a failing run when it has one. */
function brief(row: RowResult, whose: Whose): HTMLElement {
  const { worst, target } = row;
  if (!worst) return html`<span class="small">${row.status}</span>`;
  const text = `${sign(row)} ${formatValue(worst.value, target.unit)}`;
  const detail = `${worst.label}: ${formatMeasured(worst, target.unit)}; 95% interval ${formatInterval(worst.interval, target.unit)}`;
  if (row.status === "met") return html`<span class="figure" title=${detail}>${text}</span>`;
  const href = replayUrl({ ...whose, scenario: worst.scenario, seed: worst.failingSeeds[0] });
  return html`<a class="missed" href=${href} title=${detail}>${text}</a>`;
}

export interface Column extends Whose {
  heading: unknown;
  table: AcceptanceTable;
}

/** Several acceptance tables side by side. */
export function sideBySide(columns: readonly Column[]): HTMLElement {
  return table(
    ["Row", "Target", ...columns.map(({ heading }) => heading)],
    columns[0].table.rows.map((row, index) => [
      row.title,
      figure(formatTarget(row.target)),
      ...columns.map((column) => brief(column.table.rows[index], column)),
    ]),
  );
}
