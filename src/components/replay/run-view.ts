import { html } from "htl";
import { benchFor } from "../../lib/evaluate/bench.js";
import { PREVIEW_LABEL } from "../../lib/evaluate/scope.js";
import { trace, type Trace } from "../../lib/evaluate/trace.js";
import { logOf } from "../../lib/logs/write-log.js";
import { caveatsIn, headingOf } from "../../lib/report/heading.js";
import { describeTrace } from "../../lib/report/trace-report.js";
import { encounterOf } from "../../lib/sim/scenarios/scenario.js";
import { describeMeasured, MEASURES } from "../../lib/studies/distribution.js";
import type { Version } from "../../lib/studies/provenance.js";
import { setParameters } from "../address.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import { downloadButton, message, table } from "../elements.js";
import { describeChanges } from "../setting-words.js";
import { commandFor, describeVersion, jsonDownload, reproduce } from "../sources.js";
import { player } from "./player.js";
import { stateInUrl, type ReplayState } from "./state.js";
import type { Take } from "./take.js";

interface Replay extends ReplayState {
  takes: (Take & Trace & Pick<ReplayState, "settings">)[];
  /** The preset in use. */
  sensors: string;
  /** What the scenario changes for itself. */
  caveat: string | null;
}

async function replayOf(own: ArbiterSource | null): Promise<Replay> {
  const state = await stateInUrl();
  const { scenario, seed, arbiters, preset } = state;
  const { curvaturePerM = 0 } = encounterOf(scenario, seed);
  // The settings' arbiter part is the first's that can take it, so a tuning can face another arbiter.
  const factories = await Promise.all(arbiters.map((name) => factoryNamed(name, own)));
  const given = Object.keys(state.settings.arbiter ?? {});
  const tuned =
    factories.find(({ parameters = {} }) => given.every((name) => name in parameters)) ??
    factories.find((factory) => "tuned" in factory);
  const takes = factories.map((factory) => {
    const settings = factory === tuned ? state.settings : { ...state.settings, arbiter: {} };
    const traced = trace(scenario, seed, benchFor(factory, settings, preset));
    return { arbiter: factory.name, settings, curvaturePerM, ...traced };
  });
  const heading = headingOf({ name: arbiters[0], settings: {}, preset }, [scenario]);
  const unused =
    !tuned && given.length > 0 ? [`No arbiter here takes the link's ${given.join(", ")}.`] : [];
  const caveat = [...caveatsIn(heading), ...unused].join(" ");
  return { ...state, takes, sensors: heading.sensors, caveat };
}

/** The run that the page's address names, or what is wrong with the address. */
export const replayInUrl = (own: ArbiterSource | null): Promise<Replay | { fault: unknown }> =>
  replayOf(own).catch((fault: unknown) => ({ fault }));

export function runAnswer(replay: Replay | { fault: unknown }): HTMLElement {
  if ("fault" in replay)
    return html`<div>${message(replay.fault)}<a href="?">Start afresh</a></div>`;
  const { scenario, seed, sensors, caveat, takes } = replay;
  return html`<div class="answer">
    <span class="small">${scenario.title}. Seed ${seed}, with ${sensors} sensors: a ${PREVIEW_LABEL}. ${caveat}</span>
    ${takes.map((take) => {
      const [ending, ...more] = describeTrace(take);
      return html`<p><b>${take.arbiter}.</b> ${ending} <span class="small">${describeChanges(take.settings)} ${more.join(" ")}</span></p>`;
    })}
  </div>`;
}

/** For an open loop, the figures that the timing page draws. */
export function runTiming(replay: Replay | { fault: unknown }): HTMLElement[] {
  return ("fault" in replay ? [] : replay.takes)
    .filter(({ run }) => !run.finish)
    .map(({ arbiter, run }) => {
      const figures = Object.values(MEASURES).map((measure) =>
        describeMeasured(measure, measure.read(run)),
      );
      return html`<p class="small timing"><b>${arbiter}.</b> ${figures.join(" ")}</p>`;
    });
}

function evidence({ evidence }: Trace): HTMLElement | null {
  if (!evidence) return null;
  const rows = evidence.transitions.map(({ cycle, change, message }) => [message, change, cycle]);
  return html`<details><summary>The evaluator's evidence</summary>${table(["What", "Change", "Cycle"], rows)}</details>`;
}

function sources(replay: Replay, version: Version): HTMLElement {
  const { scenario, seed, preset, sensors, arbiters, takes } = replay;
  const words = ["trace", ...(scenario.words ?? ["--scenario", scenario.name]), "--seed", seed];
  const stamp = { ...version, arbiter: arbiters, sensors, seed };
  // A log has no place for its source but the name of its run.
  const run = `${arbiters[0]} ${scenario.name} seed ${seed} ${sensors} sensors ${describeVersion(version)}`;
  return html`<div>
    ${reproduce(takes.map((take) => commandFor(version, words, { ...take, preset })))}
    <div class="bar">
      ${jsonDownload("every cycle", "trace", stamp, () => ({ scenario: scenario.name, takes }))}
      ${downloadButton("Download as a log (CSV)", "log.csv", () => logOf(takes[0].frames, run))}
    </div>
  </div>`;
}

export function runView(
  replay: Replay | { fault: unknown },
  version: Version,
  width: number,
): HTMLElement | "" {
  if ("fault" in replay) return "";
  const { takes } = replay;
  // Kept in the replay too, which is drawn afresh at each new width.
  const onSettle = (cycle: number): void => setParameters({ cycle: (replay.cycle = cycle) });
  return html`<div>
    ${player(takes, { width, cycle: replay.cycle, onSettle })}
    ${evidence(takes[0])}
    ${sources(replay, version)}
  </div>`;
}
