import { html } from "htl";
import { benchFor } from "../../lib/evaluate/bench.js";
import { caveatFor } from "../../lib/report/heading.js";
import { PREVIEW_LABEL } from "../../lib/evaluate/scope.js";
import { trace, type Trace } from "../../lib/evaluate/trace.js";
import { toJson } from "../../lib/files/json.js";
import { logOf } from "../../lib/logs/write-log.js";
import { describeTrace } from "../../lib/report/trace-report.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import { downloadButton, message, table } from "../elements.js";
import { setParameters } from "../links.js";
import { stateInUrl, type ReplayState } from "./address.js";
import { player } from "./player.js";

interface Replay extends ReplayState {
  takes: (Trace & { arbiter: string })[];
}

async function replayInUrl(own: ArbiterSource | null): Promise<Replay> {
  const state = await stateInUrl();
  const { scenario, seed, settings } = state;
  const takes = state.arbiters.map(async (arbiter) => {
    const bench = benchFor(await factoryNamed(arbiter, own, settings), {
      ...settings,
      arbiter: {},
    });
    return { arbiter, ...trace(scenario, seed, bench) };
  });
  return { ...state, takes: await Promise.all(takes) };
}

function summary({ scenario, seed, settings, takes }: Replay): HTMLElement {
  const tuned = Object.entries(settings.arbiter ?? {}).map((setting) => setting.join(" "));
  const notes = [
    tuned.length > 0 ? `guardian has other settings: ${tuned.join(", ")}.` : null,
    caveatFor({ ...settings, sensors: { ...settings.sensors, ...scenario.sensors } }),
  ];
  return html`<div class="answer">
    <p>${scenario.title}. Seed ${seed}, a ${PREVIEW_LABEL}. ${notes.filter(Boolean).join(" ")}</p>
    ${takes.map((take) => html`<p><b>${take.arbiter}.</b> ${describeTrace(take).join(" ")}</p>`)}
  </div>`;
}

function evidence({ evidence }: Trace): HTMLElement | null {
  if (!evidence) return null;
  const rows = evidence.transitions.map(({ cycle, change, message }) => [message, change, cycle]);
  return html`<details><summary>The evaluator's evidence</summary>${table(["What", "Change", "Cycle"], rows)}</details>`;
}

/** The run that the page's address names, or a message that says what is wrong with the address. */
export async function runView(own: ArbiterSource | null, width: number): Promise<HTMLElement> {
  let replay: Replay;
  try {
    replay = await replayInUrl(own);
  } catch (error) {
    return html`<div>${message(error)}<a href="?">Start afresh</a></div>`;
  }
  const { scenario, seed, takes, cycle } = replay;
  const asJson = (): string =>
    toJson({ label: PREVIEW_LABEL, scenario: scenario.name, seed, takes });
  return html`<div>
    ${summary(replay)}
    ${player(takes, { width, cycle, onSettle: (cycle) => setParameters({ cycle }) })}
    ${evidence(takes[0])}
    <div class="bar">
      ${downloadButton("Download every cycle (JSON)", "trace.json", asJson)}
      ${downloadButton("Download as a log (CSV)", "log.csv", () => logOf(takes[0].frames, String(seed)))}
    </div>
  </div>`;
}
