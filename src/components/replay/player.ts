import { greatest, pointer, scaleLinear, timer, type Timer } from "d3";
import { html } from "htl";
import type { Frame } from "../../lib/evaluate/loop/frames.js";
import { fixed } from "../../lib/report/format.js";
import { describeDecision, reasonsIn, trueEgoIn } from "../../lib/report/trace-report.js";
import { CYCLE_S, toCycles, toKph } from "../../lib/sim/units.js";
import { CHART_MARGINS, chartLegend, charts } from "./charts.js";
import { frameAt, road } from "./road.js";
import type { Take } from "./take.js";

interface Options {
  width: number;
  /** The cycle to open at. The default is the first alert. */
  cycle?: number;
  /** Called when the reader has moved to a cycle and left it there. */
  onSettle?: (cycle: number) => void;
}

function reasonLine({ arbiter, frames }: Take, index: number): HTMLElement {
  const frame = frames.at(index);
  if (!frame) return html`<div class="reasons">${arbiter}: its run has ended</div>`;
  const reasons = reasonsIn(frame).join("; ") || "it gives no reason";
  return html`<div class="reasons"><span class="decision ${frame.decision}">${describeDecision(frame)}</span> ${arbiter}: ${reasons}</div>`;
}

function caption({ run }: Take, frame: Frame): string {
  const { truth, explanation, faults = [] } = frame;
  const ego = trueEgoIn(frame);
  const track = explanation?.track;
  const parts = [
    ego && `own speed ${fixed(toKph(ego.speedMps), 0, "km/h")}`,
    truth && `gap ${fixed(truth.rangeM, 1, "m")}`,
    track && `track ${track.id} at ${fixed(track.rangeM, 1, "m")}`,
    ...faults.map((fault) => `fault: ${fault}`),
    run && !run.finish && "open loop: the car ignores Brake",
    !run && "lanes are assumed",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The replay view: a scrubber, each arbiter's road and reason, and the charts with a cursor across them. */
export function player(takes: Take[], { width, cycle, onSettle }: Options): HTMLElement {
  const own = takes[0].frames;
  const { frames } = greatest(takes, (take) => take.frames.length) as Take;
  const last = frames.length - 1;
  const domain: [number, number] = [frames[0].timeS, frames[last].timeS + CYCLE_S];
  const x = scaleLinear(domain, [CHART_MARGINS.marginLeft, width - CHART_MARGINS.marginRight]);

  const scrubber = html<HTMLInputElement>`<input type="range" min="0" max=${last} aria-label="Cycle">`;
  const button = html`<button>Play</button>`;
  const clock = html`<span class="figure clock"></span>`;
  const scenes = html`<div></div>`;
  const cursor = html`<div class="cursor"></div>`;
  const timeline = html`<div class="timeline">${charts(takes, domain, width)}${cursor}</div>`;
  const current = (): Frame => frames[scrubber.valueAsNumber];
  let playing: Timer | undefined;

  // Each arbiter has a view of its own, since its car soon parts from the other's.
  const scene = (take: Take, index: number): HTMLElement =>
    html`<div class="scene">${road(take, index, width, takes)}
      <div class="small">${caption(take, frameAt(take, index))}</div>${reasonLine(take, index)}</div>`;

  function show(index: number): void {
    scrubber.valueAsNumber = index;
    const { timeS, cycle } = current();
    clock.textContent = `${fixed(timeS, 2, "s")}, cycle ${cycle}`;
    cursor.style.left = `${x(timeS)}px`;
    scenes.replaceChildren(...takes.map((take) => scene(take, scrubber.valueAsNumber)));
  }

  function settle(): void {
    playing?.stop();
    playing = undefined;
    button.textContent = "Play";
    if (timeline.isConnected) onSettle?.(current().cycle);
  }

  function play(): void {
    const from = scrubber.valueAsNumber === last ? 0 : scrubber.valueAsNumber;
    button.textContent = "Pause";
    playing = timer((elapsedMs) => {
      show(from + toCycles(elapsedMs / 1000));
      if (scrubber.valueAsNumber === last || !timeline.isConnected) settle();
    });
  }

  button.onclick = () => (playing ? settle() : play());
  scrubber.oninput = () => show(scrubber.valueAsNumber);
  scrubber.onchange = scrubber.onpointerdown = settle;
  timeline.onclick = (event) => {
    const timeS = x.invert(pointer(event, timeline)[0]);
    show(
      Math.max(
        0,
        frames.findLastIndex((frame) => frame.timeS <= timeS),
      ),
    );
    settle();
  };

  const opening = frames.findIndex((frame, i) =>
    cycle === undefined ? (own.at(i) ?? frame).decision !== "NoAction" : frame.cycle >= cycle,
  );
  show(opening >= 0 ? opening : cycle === undefined ? 0 : last);
  return html`<div>
    <div class="player"><div class="bar">${button}${scrubber}${clock}</div>${scenes}</div>
    ${chartLegend(takes)}${timeline}
  </div>`;
}
