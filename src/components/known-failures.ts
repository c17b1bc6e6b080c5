import { html } from "htl";
import type { AcceptanceTable, RowResult } from "../lib/evaluate/verdicts/suite-tally.js";
import { count, plural } from "../lib/report/format.js";
import { bullets } from "./elements.js";
import { replayLink } from "./links.js";

const SHOWN = 6;

function failure({ title, status, worst }: RowResult, arbiter: string): HTMLElement | null {
  if (!worst) return null;
  const { scenario, failures, runs, failingSeeds } = worst;
  const verdict = status === "met" ? "within its target" : html`<b class="missed">missed</b>`;
  const link = replayLink({ arbiter, scenario, seed: failingSeeds[0] }, "Replay one");
  return html`<span>${title} (${verdict}). In ${scenario}, ${count(failures)} of ${plural(runs, "run")} went wrong. ${link}.</span>`;
}

/** The rows that are missed, and then the rates that are met in spite of runs that went wrong. */
export function knownFailures(tables: readonly AcceptanceTable[], arbiter: string): HTMLElement {
  const share = ({ worst }: RowResult): number => (worst ? worst.failures / worst.runs : 0);
  const failing = tables
    .flatMap(({ rows }) => rows)
    .filter((row) => share(row) > 0 && (row.status === "missed" || row.target.unit === "share"))
    .sort((a, b) => Number(a.status === "met") - Number(b.status === "met") || share(b) - share(a));
  if (failing.length === 0) return html`<p>No run of the two tables below went wrong.</p>`;
  const items = failing.slice(0, SHOWN).map((row) => failure(row, arbiter));
  const more = failing.length - SHOWN;
  return bullets([
    ...items,
    ...(more > 0 ? [`And ${plural(more, "more row")}, in the tables below.`] : []),
  ]);
}
