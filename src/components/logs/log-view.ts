import * as Inputs from "@observablehq/inputs";
import { html } from "htl";
import { resize } from "observablehq:stdlib";
import type { Episode } from "../../lib/logs/episodes.js";
import { isDbcName, mayBeCanLog } from "../../lib/logs/formats/file-names.js";
import type { Mapping } from "../../lib/logs/mapping/mapping.js";
import { message } from "../elements.js";
import { player } from "../replay/player.js";
import { episodeChooser } from "./episodes.js";
import type { Excerpt, Place } from "./excerpt.js";
import { fillFromWorker } from "./fill-from-worker.js";
import { failureList, summaryOf } from "./survey-view.js";
import type { LogJob, Survey } from "./worker.js";

const LEAD_IN_S = 8;

/** Unless the mapping names its own, the DBC files that were dropped are meant. */
function withDroppedDbcs(job: LogJob): LogJob {
  const paths = job.files.map(({ path }) => path);
  const dbc = paths.filter(isDbcName);
  const isNeeded = !job.mapping.dbc && dbc.length > 0 && paths.some(mayBeCanLog);
  return isNeeded ? { ...job, mapping: { ...job.mapping, dbc } } : job;
}

/** What an arbiter makes of some logs: the summary, the episodes, and any stretch played. */
export function logView(
  given: LogJob,
  useMapping: (mapping: Mapping) => void,
  closed: Promise<void>,
): HTMLElement {
  const job = withDroppedDbcs(given);
  const view = html`<div></div>`;
  const stage = html`<div></div>`;
  let worker = fillFromWorker(view, job, report);
  void closed.then(() => worker.terminate());

  function report(survey: Survey): HTMLElement {
    const { results, failures, runs } = survey;
    return html`<div>
      ${failureList(failures, useMapping)}
      ${results.length > 0 ? summaryOf(job, survey) : null}
      ${runs.length > 0 ? explorer(survey) : null}
    </div>`;
  }

  function explorer({ results, runs }: Survey): HTMLElement {
    const nameOf = ({ log, run }: Place): string =>
      [results.length > 1 && results[log].file, run].filter(Boolean).join(", ") || "the only one";
    const run = Inputs.select(runs, { label: "Run", format: nameOf });
    const from = Inputs.number([-Infinity, Infinity], { label: "From (s)", step: "any" });

    function show(place: Place, openAtS?: number): void {
      const start = runs.find(({ log, run }) => log === place.log && run === place.run);
      run.value = start ?? run.value;
      from.value = Math.max(place.fromS, start?.fromS ?? -Infinity);
      worker.terminate();
      const task = { ...job, excerpt: { place, parts: results[place.log].parts } };
      worker = fillFromWorker(stage, task, (excerpt: Excerpt) => draw(excerpt, openAtS));
    }
    const open = (log: number, { run, startS }: Episode): void =>
      show({ log, run, fromS: Math.floor(startS - LEAD_IN_S) }, startS);

    run.oninput = () => show(run.value);
    from.onchange = () => show({ ...run.value, fromS: from.value });
    const { menu, list } = episodeChooser(job, results, open);
    if (!menu) show(runs[0]);
    return html`<div>${menu}<div class="columns">${run}${from}</div>${stage}${list}</div>`;
  }

  function draw({ frames, reportsKept }: Excerpt, openAtS: number | undefined): HTMLElement {
    if (frames.length === 0) return message("The run has ended by then.");
    let cycle = frames.find(({ timeS }) => timeS === openAtS)?.cycle;
    const thinned = `This stretch is crowded, so only the ${reportsKept} most urgent reports of each cycle are drawn, those in path first. That changes no decision.`;
    return html`<div>
      ${resize((width) => player([{ arbiter: job.arbiter, frames }], { width, cycle, onSettle: (at) => (cycle = at) }))}
      ${reportsKept === null ? null : html`<p class="small">${thinned}</p>`}
    </div>`;
  }

  return view;
}
