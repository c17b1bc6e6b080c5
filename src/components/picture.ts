import { html } from "htl";
import type { Frame } from "../lib/evaluate/loop/frames.js";
import { fixed } from "../lib/report/format.js";
import { describeDecision } from "../lib/report/trace-report.js";
import type { Picture } from "../lib/studies/picture.js";
import { replayLink } from "./links.js";
import { road } from "./replay/road.js";

const GAP_PX = 12;
const MIN_STILL_PX = 230;

/** Stills of one run, side by side. A narrow page has room for the last alone. */
export function picture(
  { scenario, seed, outcome, frames }: Picture,
  arbiter: string,
  width: number,
): HTMLElement {
  const shown = frames.slice(-Math.max(1, Math.floor(width / MIN_STILL_PX)));
  const stillPx = Math.floor((width + GAP_PX) / shown.length) - GAP_PX;
  const take = { arbiter, frames: shown, curvaturePerM: 0 };
  const still = (frame: Frame, index: number): HTMLElement =>
    html`<div>${road(take, index, stillPx)}
      <span class="decision ${frame.decision}">${describeDecision(frame)}</span> at ${fixed(frame.timeS, 2, "s")}
    </div>`;
  return html`<figure class="picture">
    <div style=${{ gap: `${GAP_PX}px` }}>${shown.map(still)}</div>
    <figcaption class="small">One run of ${arbiter}, with road sensors: the lead changes lanes, and uncovers a stopped car. Dots are the radar's reports, and triangles the camera's. ${outcome}. ${replayLink({ scenario, seed, arbiter }, "Replay this run", [outcome])}.</figcaption>
  </figure>`;
}
