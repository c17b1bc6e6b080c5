import * as Inputs from "@observablehq/inputs";
import { html } from "htl";
import type { Frame } from "../../lib/evaluate/frame.js";
import { csvOf } from "../../lib/files/csv-writer.js";
import type { Episode } from "../../lib/logs/episodes.js";
import { summarise } from "../../lib/logs/summary.js";
import { fixed, plural } from "../../lib/report/format.js";
import { describeDriving, describeReading } from "../../lib/report/log-summary.js";
import { downloadButton, message, table } from "../elements.js";
import { player } from "../replay/player.js";
import type { LogAnswer, LogJob, LogTask, Place, Survey } from "./worker.js";

const EPISODES_SHOWN = 500;
const LEAD_IN_S = 8;

/** Runs a task off the page's thread, with a progress bar in `slot`, and then fills the slot. */
function fillFromWorker<Done>(
  slot: HTMLElement,
  task: LogTask,
  draw: (done: Done) => Node,
): Worker {
  const worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
  const progress = html<HTMLProgressElement>`<progress aria-label="Reading the log"></progress>`;
  const finish = (content: Node): void => {
    worker.terminate();
    slot.replaceChildren(content);
  };
  worker.onerror = (event) =>
    finish(message(event.message || "the log's worker could not be loaded"));
  worker.onmessage = ({ data }: MessageEvent<LogAnswer>) => {
    if ("progress" in data) progress.value = data.progress;
    else finish("error" in data ? message(data.error) : draw(data.done as Done));
  };
  slot.replaceChildren(progress);
  worker.postMessage(task);
  return worker;
}

function episodeTable(episodes: readonly Episode[], open: (episode: Episode) => void): HTMLElement {
  const rows = episodes
    .slice(0, EPISODES_SHOWN)
    .map((episode) => [
      html`<button onclick=${() => open(episode)}>${fixed(episode.startS, 2)} to ${fixed(episode.endS, 2, "s")}</button>`,
      episode.run,
      html`<span class="decision ${episode.decision}">${episode.decision}</span>`,
      fixed(episode.egoSpeedKph, 0, "km/h"),
      episode.reason,
    ]);
  const more = episodes.length > EPISODES_SHOWN ? `The first ${EPISODES_SHOWN} are shown.` : "";
  return html`<div>
    <div class="episodes">${table(["Show", "Run", "Episode", "Own speed", "Reason"], rows)}</div>
    <div class="bar small">${downloadButton(`Download ${plural(episodes.length, "episode")} (CSV)`, "episodes.csv", () => csvOf(episodes))}${more}</div>
  </div>`;
}

/** What an arbiter makes of a log: the summary, the episodes, and a replay of any stretch. */
export function logView(job: LogJob, closed: Promise<void>): HTMLElement {
  const view = html`<div></div>`;
  const replay = html`<div></div>`;
  let worker = fillFromWorker(view, job, report);
  void closed.then(() => worker.terminate());

  function report({ result, runs }: Survey): HTMLElement {
    const { file, episodes, warnings } = result;
    const summary = html`<div>
      ${warnings.map((warning) => message(`Warning: ${warning}`))}
      <p class="answer"><b>${job.arbiter} on ${file}.</b> ${describeDriving(summarise([result])).join(" ")}</p>
      <p class="small">${describeReading([result]).join(" ")}</p>
    </div>`;
    if (runs.length === 0) return summary;

    const run = Inputs.select(runs, {
      label: "Run",
      format: (place: Place) => place.run || "the only one",
    });
    const from = Inputs.number([-Infinity, Infinity], { label: "From (s)", step: "any" });
    const show = (place: Place): void => {
      run.value = runs.find((start) => start.run === place.run) ?? run.value;
      from.value =
        run.value.run === place.run ? Math.max(place.fromS, run.value.fromS) : place.fromS;
      worker.terminate();
      worker = fillFromWorker(replay, { ...job, place }, (frames: Frame[]) =>
        frames.length > 0
          ? player([{ arbiter: job.arbiter, frames }], { width: view.clientWidth })
          : message("The run has ended by then."),
      );
    };
    const open = ({ run, startS }: Episode): void =>
      show({ run, fromS: Math.floor(startS - LEAD_IN_S) });
    run.oninput = () => show(run.value);
    from.onchange = () => show({ run: run.value.run, fromS: from.value });
    if (episodes.length > 0) open(episodes[0]);
    else show(runs[0]);
    return html`<div>${summary}${episodes.length > 0 ? episodeTable(episodes, open) : null}
      <div class="columns">${run}${from}</div>${replay}</div>`;
  }

  return view;
}
