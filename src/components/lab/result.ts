import { html } from "htl";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { AcceptanceTable } from "../../lib/evaluate/verdicts/suite-tally.js";
import type { Provenance } from "../../lib/studies/provenance.js";
import { acceptanceTable } from "../acceptance-table.js";
import { settingsText } from "../address.js";
import { downloadButton } from "../elements.js";
import {
  commandFor,
  describeProvenance,
  jsonDownload,
  metricsWords,
  reproduce,
} from "../sources.js";

/** A table that the lab has run, and all that it takes to run it again. */
export function labResult(
  table: AcceptanceTable,
  suite: string,
  spec: BenchSpec,
  provenance: Provenance,
): HTMLElement {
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
