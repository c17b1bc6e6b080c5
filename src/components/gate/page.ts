import { html } from "htl";
import type { DrawnRun, GatePage } from "../../lib/gate/drawn-runs.js";
import {
  amendedRows,
  commandsOf,
  describeAmendment,
  describeCounts,
  describeOrigin,
  describeVerdict,
} from "../../lib/gate/gate-words.js";
import type { EntryResult, GateResult, GateRow } from "../../lib/gate/verdict.js";
import { describeTrace } from "../../lib/report/trace-report.js";
import { isUnsure, type Standing } from "../../lib/studies/standing.js";
import { acceptanceTable } from "../acceptance-table.js";
import { answer, bullets, mark } from "../elements.js";
import { player } from "../replay/player.js";
import { reproduce } from "../sources.js";
import { failureChart } from "./failure-chart.js";

/** A longer table is a protocol's cells, and on paper only those that fail are worth the pages. */
const MAX_PRINTED_ROWS = 60;

/** A pass that rests on waivers, gaps or too few runs gets no tick. */
function standingOf(suites: readonly EntryResult[]): Standing {
  if (suites.some(({ passed }) => !passed)) return "missed";
  const isWhole = ({ partial, rows }: EntryResult): boolean =>
    !partial && rows.every((row) => row.status === "met" && !isUnsure(row));
  return suites.every(isWhole) ? "met" : "unsure";
}

const tableOf = (rows: GateRow[], origins: boolean): HTMLElement =>
  acceptanceTable({ rows }, null, {
    origins,
    noteOn: (row) => [`(${row.name})`, ...describeAmendment(row)],
  });

const section = (title: string, content: unknown): HTMLElement | null =>
  [content].flat().some(Boolean) ? html`<section><h2>${title}</h2>${content}</section>` : null;

function amendments(result: GateResult): HTMLElement | null {
  const items = amendedRows(result).map(([name, rest]) => html`<b>${name}</b>${rest}`);
  return items.length > 0 ? bullets(items) : null;
}

function failures({ name, rows, against }: EntryResult): HTMLElement | null {
  const failing = rows.filter(({ failsGate }) => failsGate);
  const regressions = against?.regressions ?? [];
  if (failing.length + regressions.length === 0) return null;
  const commands = commandsOf([...failing, ...regressions]);
  return html`<div><h3>In ${name}</h3>
    ${failing.length > 0 ? tableOf(failing, false) : null}
    ${regressions.length > 0 ? bullets(regressions.map(({ description }) => html`${mark("missed", "Regressed.")} ${description}`)) : null}
    ${commands.length > 0 ? reproduce(commands, "the worst of each") : null}
  </div>`;
}

function runView(
  { heading, title, scenario, seed, command, takes }: DrawnRun,
  width: number,
): HTMLElement {
  const [{ run, frames }] = takes;
  const cycle = run.finish === "contact" ? frames[frames.length - 1].cycle : undefined;
  return html`<div class="run"><h3>${heading}</h3>
    <div class="answer"><span class="small">${scenario}, seed ${seed}. ${title}.</span>
      ${takes.map((take) => {
        const [ending, margin] = describeTrace(take);
        return html`<p><b>${take.arbiter}.</b> ${ending} <span class="small">${margin}</span></p>`;
      })}
    </div>
    ${reproduce(command)}${player(takes, { width, cycle })}
  </div>`;
}

function suiteDetails(suite: EntryResult, onPaper: boolean): HTMLElement {
  const { name, size, sensors, passed, rows, scope } = suite;
  return html`<details class="suite" open=${onPaper && rows.length <= MAX_PRINTED_ROWS}>
    <summary>
      <b>${mark(standingOf([suite]), passed ? "Passes" : "Fails")}</b>
      <span><b>${name}.</b> ${describeCounts([suite])}. <span class="small">${size}, with ${sensors} sensors.</span></span>
    </summary>
    ${tableOf(rows, true)}
    ${scope && html`<div class="small">Not checked: ${bullets(scope.notChecked)}</div>`}
  </details>`;
}

export function gatePage({ result, runs }: GatePage, width: number, onPaper: boolean): HTMLElement {
  const { arbiter, label, sensors, passed, suites } = result;
  const rows = suites.flatMap((suite) => suite.rows);
  const [verdict, ...qualifiers] = describeVerdict(result);
  return html`<div>
    <h1>${mark(standingOf(suites), `${arbiter} ${passed ? "passes" : "fails"} the gate`)}</h1>
    ${answer(`A ${label}, with ${sensors} sensors`, [verdict])}
    ${qualifiers.length > 0 ? bullets(qualifiers) : null}
    ${amendments(result)}
    ${section("What failed", suites.map(failures))}
    ${section("How far each row is from its target", failureChart(rows, width))}
    ${section(
      "The worst runs",
      runs.map((run) => runView(run, width)),
    )}
    ${section(
      "Every row",
      suites.map((suite) => suiteDetails(suite, onPaper)),
    )}
    ${section("To reproduce", html`<div class="origin small">${describeOrigin(result).map((line) => html`<p>${line}</p>`)}</div>`)}
    <p class="small">Made by guardian, which is research software. Nothing here shows that an arbiter is safe on a road.</p>
  </div>`;
}
