import { html } from "htl";
import type { Episode } from "../../lib/logs/episodes.js";
import type { LogResult } from "../../lib/logs/log-replay.js";
import type { LogFailure } from "../../lib/logs/log-set.js";
import { optionsOf, optionWords, type Mapping } from "../../lib/logs/mapping/mapping.js";
import { summarise } from "../../lib/logs/summary.js";
import { fixed, plural } from "../../lib/report/format.js";
import { describeDriving, describeWarnings } from "../../lib/report/log-summary.js";
import { describeFiles, describeSource, logTable } from "../../lib/report/replay-report.js";
import { message, table } from "../elements.js";
import { commandFor, csvDownload, reproduce } from "../sources.js";
import type { LogJob, Survey } from "./worker.js";

const EPISODES_SHOWN = 500;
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
  return html`<div>${shown.map(({ message: cause, proposal }) => html`<div>${message(cause)}${proposal && html`<div class="bar"><button onclick=${() => use(proposal)}>Use these options</button></div>`}</div>`)}
    ${others.length > 0 ? html`<p class="small">Not read either: ${others.join(", ")}.</p>` : null}</div>`;
}

export function summaryOf(job: LogJob, survey: Survey): HTMLElement {
  const { results } = survey;
  const subject = results.length === 1 ? results[0].file : plural(results.length, "log");
  const [header, ...logs] = logTable(results);
  return html`<div>
    ${describeWarnings(results).map((warning) => message(`Warning: ${warning.replace("add --simulate-sensors", "choose simulated sensors above")}`))}
    <p class="answer"><b>${job.arbiter} on ${subject}, with ${describeSource(job.simulated)}.</b> ${describeDriving(summarise(results)).join(" ")}</p>
    <p class="small">${describeFiles({ ...survey, otherFiles: [] }).join(" ")}</p>
    ${logs.length > 1 ? html`<div class="episodes">${table(header, logs)}</div>` : null}
    ${reproduce(commandOf(job, survey))}
  </div>`;
}

function commandOf({ version, arbiter, mapping, simulated }: LogJob, { results }: Survey): string {
  const files = results.flatMap(({ parts }) => parts);
  const words = [
    "replay",
    ...(files.length > FILES_NAMED ? ["THEIR_FOLDER"] : files),
    ...optionWords(mapping).flat(),
    ...(simulated ? ["--simulate-sensors"] : []),
  ];
  return commandFor(version, words, { arbiter, preset: simulated?.sensors });
}

export function episodeTable(
  { version, arbiter, simulated }: LogJob,
  results: readonly LogResult[],
  open: (log: number, episode: Episode) => void,
): HTMLElement | null {
  const all = results.flatMap(({ file, episodes }, log) =>
    episodes.map((episode) => ({ log, file, episode })),
  );
  if (all.length === 0) return null;
  const ifSeveral = (cell: string): string[] => (results.length > 1 ? [cell] : []);
  const lines = all
    .slice(0, EPISODES_SHOWN)
    .map(({ log, file, episode }) => [
      html`<button onclick=${() => open(log, episode)}>${fixed(episode.startS, 2)} to ${fixed(episode.endS, 2, "s")}</button>`,
      ...ifSeveral(file),
      episode.run,
      html`<span class="decision ${episode.decision}">${episode.decision}</span>`,
      fixed(episode.egoSpeedKph, 0, "km/h"),
      html`<span class="reason">${episode.reason}</span>`,
    ]);
  const more = all.length > EPISODES_SHOWN ? `The first ${EPISODES_SHOWN} are shown.` : "";
  const records = (): object[] =>
    all.map(({ file, episode }) => ({ ...episode, file, arbiter, ...simulated }));
  return html`<div>
    <div class="episodes">${table(["Show", ...ifSeveral("File"), "Run", "Episode", "Own speed", "Reason"], lines)}</div>
    <div class="bar small">${csvDownload(plural(all.length, "episode"), "episodes", version, records)}${more}</div>
  </div>`;
}
