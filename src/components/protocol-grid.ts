import { groups } from "d3";
import { html } from "htl";
import type { CellResult } from "../lib/protocols/protocol-result.js";
import { fixed, formatInterval } from "../lib/report/format.js";
import { table } from "./elements.js";
import { replayUrl } from "./links.js";

interface ArbiterCells {
  arbiter: string;
  cells: CellResult[];
}

function describe(cell: CellResult): string {
  return [
    `${cell.cell}: ${cell.passed ? "pass" : "fail"}${cell.colour ? `, ${cell.colour}` : ""}`,
    `Contacts: ${cell.contacts} of ${cell.trials} (${formatInterval(cell.contactInterval, "share")})`,
    `Worst impact: ${fixed(cell.worstImpactKph, 1, "km/h")}`,
    `Least gap: ${fixed(cell.leastGapM, 2, "m")}`,
    `Median TTC at the warning: ${fixed(cell.medianWarnTtcS, 2, "s")}`,
    `Stopped by the driver alone: ${cell.driverOnlyStops}`,
  ].join("\n");
}

function square(arbiter: string, cell: CellResult, firstSeed: number): HTMLElement {
  const href = replayUrl({
    arbiter,
    scenario: cell.scenario,
    seed: cell.failingSeeds.at(0) ?? firstSeed,
  });
  const failure = cell.warningOnly || cell.contacts === 0 ? "✗" : Math.ceil(cell.worstImpactKph);
  const colour = cell.colour ?? (cell.passed ? "pass" : "fail");
  return html`<a class="cell ${colour}" href=${href} title=${describe(cell)} aria-label="${arbiter}, ${describe(cell)}">${cell.passed ? "✓" : failure}</a>`;
}

/** The numbers of a label such as "50 km/h, 12 m, 0.3 g", stacked. */
function heading({ cell }: CellResult): HTMLElement {
  const numbers = cell.match(/[\d.]+/g) ?? [];
  return html`<span class="cell heading" title=${cell}>${numbers.map((number) => html`<div>${number}</div>`)}</span>`;
}

/** A grid for each of the protocol's tests: a row an arbiter, a square a cell. */
export function protocolGrids(arbiters: readonly ArbiterCells[], firstSeed: number): HTMLElement {
  const grids = groups(arbiters[0].cells, ({ test }) => test).map(([test, columns]) => {
    const rows = arbiters.map(({ arbiter, cells }) => {
      const squares = cells
        .filter((cell) => cell.test === test)
        .map((cell) => square(arbiter, cell, firstSeed));
      return [arbiter, html`<div class="cells">${squares}</div>`];
    });
    const header = ["", html`<div class="cells">${columns.map(heading)}</div>`];
    return html`<div><h3>${test}</h3><p class="small">The first column is “${columns[0].cell}”.</p>${table(header, rows)}</div>`;
  });
  return html`<div class="protocol">${grids}</div>`;
}
