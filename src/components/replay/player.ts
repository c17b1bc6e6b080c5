import { greatest, max, pointer, scaleLinear, timer, type Timer } from "d3";
import { html } from "htl";
import type { Frame } from "../../lib/evaluate/frame.js";
import { fixed } from "../../lib/report/format.js";
import { CYCLE_S, toCycles } from "../../lib/sim/units.js";
import { LANE_MARGINS, laneLegend, lanes, type Take } from "./lanes.js";
import { leadRangeM, road } from "./road.js";

const MIN_ROAD_M = 20;

interface Options {
  width: number;
  /** The cycle to open at. The default is the first alert. */
  cycle?: number;
  /** Called when the reader has moved to a cycle and left it there. */
  onSettle?: (cycle: number) => void;
}

function reasonLine({ arbiter, frames }: Take, index: number): HTMLElement {
  const frame = frames.at(index);
  if (!frame) return html`<div>${arbiter}: its run has ended</div>`;
  const { decision, explanation } = frame;
  const faults = Object.entries(explanation?.channels ?? {}).filter(
    ([, health]) => health !== "ok",
  );
  const reason = [
    explanation?.reason ?? "it gives no reason",
    ...faults.map(([sensor, health]) => `the ${sensor} looks ${health}`),
  ];
  return html`<div><span class="decision ${decision}">${decision}</span> ${arbiter}: ${reason.join("; ")}</div>`;
}

/** The replay view: a scrubber, the road, the reason, and the charts with a cursor across them. */
export function player(takes: Take[], { width, cycle, onSettle }: Options): HTMLElement {
  const own = takes[0].frames;
  const { frames } = greatest(takes, (take) => take.frames.length) as Take;
  const last = frames.length - 1;
  const domain: [number, number] = [frames[0].timeS, frames[last].timeS + CYCLE_S];
  const x = scaleLinear(domain, [LANE_MARGINS.marginLeft, width - LANE_MARGINS.marginRight]);
  const farthestM = Math.max(MIN_ROAD_M, max(own, leadRangeM) ?? 0);

  const scrubber = html<HTMLInputElement>`<input type="range" min="0" max=${last} aria-label="Cycle">`;
  const button = html`<button>Play</button>`;
  const clock = html`<span class="figure clock"></span>`;
  const scene = html`<div></div>`;
  const reasons = html`<div class="reasons"></div>`;
  const cursor = html`<div class="cursor"></div>`;
  const charts = html`<div class="lanes">${lanes(takes, domain, width)}${cursor}</div>`;
  const current = (): Frame => frames[scrubber.valueAsNumber];
  let playing: Timer | undefined;

  function show(index: number): void {
    scrubber.valueAsNumber = index;
    const { timeS, cycle } = current();
    clock.textContent = `${fixed(timeS, 2, "s")}, cycle ${cycle}`;
    cursor.style.left = `${x(timeS)}px`;
    scene.replaceChildren(
      road(own[Math.min(scrubber.valueAsNumber, own.length - 1)], farthestM, width),
    );
    reasons.replaceChildren(...takes.map((take) => reasonLine(take, scrubber.valueAsNumber)));
  }

  function settle(): void {
    playing?.stop();
    playing = undefined;
    button.textContent = "Play";
    if (charts.isConnected) onSettle?.(current().cycle);
  }

  function play(): void {
    const from = scrubber.valueAsNumber === last ? 0 : scrubber.valueAsNumber;
    button.textContent = "Pause";
    playing = timer((elapsedMs) => {
      show(from + toCycles(elapsedMs / 1000));
      if (scrubber.valueAsNumber === last || !charts.isConnected) settle();
    });
  }

  button.onclick = () => (playing ? settle() : play());
  scrubber.oninput = () => show(scrubber.valueAsNumber);
  scrubber.onchange = scrubber.onpointerdown = settle;
  charts.onclick = (event) => {
    const timeS = x.invert(pointer(event, charts)[0]);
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
    <div class="player"><div class="bar">${button}${scrubber}${clock}</div>${scene}${reasons}</div>
    ${laneLegend(takes)}${charts}
  </div>`;
}
