import { html } from "htl";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { AcceptanceTable } from "../../lib/evaluate/verdicts/suite-tally.js";
import { count } from "../../lib/report/format.js";
import type { Provenance } from "../../lib/studies/provenance.js";
import { describeCount, missedRows, standingOf } from "../../lib/studies/standing.js";
import { acceptanceTable } from "../acceptance-table.js";
import { settingsText } from "../address.js";
import { downloadButton, mark } from "../elements.js";
import {
  commandFor,
  describeProvenance,
  jsonDownload,
  metricsWords,
  reproduce,
} from "../sources.js";

interface LabRun {
  table: AcceptanceTable;
  suite: string;
  spec: BenchSpec;
  provenance: Provenance;
}

export function labAnswer(
  { table, suite, spec, provenance }: LabRun,
  changes: string,
  wantedTrials: number,
): HTMLElement {
  const { trials, sensors } = provenance;
  const sample =
    trials < wantedTrials
      ? `A rough result, from the first ${count(trials)} of ${count(wantedTrials)}`
      : `In ${count(trials)}`;
  const missed = missedRows(table).map(({ title }) => title);
  return html`<div class="answer">
    <span class="small">${sample} runs a scenario of the ${suite} table, with ${sensors} sensors</span>
    ${mark(standingOf(table.rows), "")}${spec.name} ${describeCount(table)}.
    <span class="small">${changes} ${missed.length > 0 ? `Missed: ${missed.join("; ")}.` : ""}</span>
  </div>`;
}

/** A table that the lab has run, and all that it takes to run it again. */
export function labResult({ table, suite, spec, provenance }: LabRun): HTMLElement {
  const { name: arbiter, settings, preset } = spec;
  const whose = { arbiter, settings, preset };
  const file = (): string => `${settingsText(settings, 2) ?? '{ "version": 1 }'}\n`;
  return html`<div>
    ${acceptanceTable(table, whose, { origins: false })}
    <p class="small">${describeProvenance(provenance)}</p>
    ${reproduce(commandFor(provenance, metricsWords(provenance, "--suite", suite), whose))}
    <div class="bar">
      ${downloadButton("Download the settings", "settings.json", file)}
      ${jsonDownload("the results", "results", { ...provenance, arbiter }, () => ({ suite, settings, ...table }))}
    </div>
  </div>`;
}
