import { html } from "htl";
import { isDbcName } from "../../lib/logs/formats/file-names.js";
import type { LogFailure } from "../../lib/logs/log-set.js";
import { optionsOf, optionWords, type Mapping } from "../../lib/logs/mapping/mapping.js";
import { summarise } from "../../lib/logs/summary.js";
import { plural } from "../../lib/report/format.js";
import { describeDriving, describeWarnings } from "../../lib/report/log-summary.js";
import { describeFiles, describeSource, logTable } from "../../lib/report/replay-report.js";
import { describeRisk } from "../../lib/report/risk-report.js";
import { message, table } from "../elements.js";
import { commandFor, reproduce } from "../sources.js";
import type { LogJob, Survey } from "./worker.js";

const FAILURES_SHOWN = 20;
const FILES_NAMED = 5;

/** Each log that was not read. Of those that need the same mapping, the first speaks for all. */
export function failureList(
  failures: readonly LogFailure[],
  use: (mapping: Mapping) => void,
): HTMLElement {
  const causes = failures.map(({ proposal, message }) =>
    proposal ? optionsOf(proposal).join(" ") : message,
  );
  const shown = failures.filter((_, i) => causes.indexOf(causes[i]) === i).slice(0, FAILURES_SHOWN);
  const others = failures.filter((failure) => !shown.includes(failure)).map(({ file }) => file);
  return html`<div>${shown.map(({ message: cause, proposal }) => html`<div>${message(cause)}${proposal && html`<div class="bar"><button onclick=${() => use(proposal)}>${optionsOf(proposal).length > 0 ? "Use these options" : "Clear the mapping"}</button></div>`}</div>`)}
    ${others.length > 0 ? html`<p class="small">Not read either: ${others.join(", ")}.</p>` : null}</div>`;
}

export function summaryOf(job: LogJob, survey: Survey): HTMLElement {
  const { results } = survey;
  const subject = results.length === 1 ? results[0].file : plural(results.length, "log");
  const [header, ...logs] = logTable(results);
  return html`<div>
    ${describeWarnings(results).map((warning) => message(`Warning: ${warning.replace("add --simulate-sensors", "choose simulated sensors above")}`))}
    <p class="answer"><b>${job.arbiter} on ${subject}, with ${describeSource(job.simulated)}.</b> ${describeDriving(summarise(results)).join(" ")}</p>
    <p class="small">${describeRisk(results).join(" ")}</p>
    <p class="small">${describeFiles(survey).join(" ")}</p>
    ${logs.length > 1 ? html`<div class="episodes">${table(header, logs)}</div>` : null}
    ${reproduce(commandOf(job))}
  </div>`;
}

function commandOf({ files, version, arbiter, mapping, simulated }: LogJob): string {
  const given = [...new Set(files.map(({ path }) => path.split("/")[0]))].filter(
    (name) => !isDbcName(name),
  );
  const words = [
    "replay",
    ...(given.length > FILES_NAMED ? ["THEIR_FOLDER"] : given),
    ...optionWords(mapping).flat(),
    ...(simulated ? ["--simulate-sensors"] : []),
  ];
  return commandFor(version, words, { arbiter, preset: simulated?.sensors });
}
