import { max, range, scaleLinear } from "d3";
import { svg } from "htl";
import { LANE_POINTS_M, type Frame } from "../../lib/evaluate/loop/frames.js";
import { CAR_BOX, LANE_WIDTH_M, TARGET_BOX } from "../../lib/sim/road/road-object.js";
import { COLOURS } from "../colours.js";
import {
  box,
  isPerson,
  objectMark,
  pointsOf,
  shadowOf,
  type Line,
  type Point,
  type View,
} from "./road-objects.js";
import type { Take } from "./take.js";

const HEIGHT = 132;
const AXIS_HEIGHT = 16;
const BEHIND_M = CAR_BOX.lengthM + 2;
const HALF_ROAD_M = 1.5 * LANE_WIDTH_M;
const VERGE_M = 0.8;
/** The view steps between these, so that it does not swim, and looks this long either way to choose. */
const REACHES_M = [25, 50, 100, 150, 250];
const STEADY_CYCLES = 20;
/** A yaw rate at a crawl says nothing of the road. */
const MIN_STEERING_MPS = 2;
/** A sharper turn leaves the view, rather than flatten everything in it. */
const MAX_BEND_M = 30;
/** The names of more objects would run into each other. */
const MAX_NAMED = 6;

/** How far ahead there is something to see: an object or, in a log, a track or a report. */
function farthestM({ objects, explanation, reports }: Frame): number {
  const real = reports.filter(({ ghost }) => !ghost);
  return (
    max(objects, ({ rangeM, lengthM }) => rangeM + lengthM) ??
    (explanation?.track?.rangeM ?? max(real, ({ rangeM }) => rangeM) ?? 0) + TARGET_BOX.lengthM
  );
}

/** A line that leaves the car's bumper. */
const arcOf =
  (curvaturePerM: number): Line =>
  (alongM, offsetM = 0) => {
    if (Math.abs(curvaturePerM) < 1e-6) return [alongM, offsetM];
    const angleRad = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, curvaturePerM * alongM));
    const radiusM = 1 / curvaturePerM - offsetM;
    return [radiusM * Math.sin(angleRad), 1 / curvaturePerM - radiusM * Math.cos(angleRad)];
  };

function lineThrough(points: Point[]): Line {
  const middle = scaleLinear(LANE_POINTS_M, points);
  return (alongM, offsetM = 0) => {
    const [[aheadM, leftM], [rangeM, lateralM]] = [[...middle(alongM + 1)], [...middle(alongM)]];
    return [rangeM - offsetM * (leftM - lateralM), lateralM + offsetM * (aheadM - rangeM)];
  };
}

function viewOf(takes: readonly Take[], index: number, lane: Line, width: number): View {
  const near = takes.flatMap(({ frames }) =>
    frames.slice(
      Math.max(0, Math.min(index, frames.length) - STEADY_CYCLES),
      index + STEADY_CYCLES,
    ),
  );
  const neededM = max(near, farthestM) ?? 0;
  const reachM = REACHES_M.find((each) => each >= neededM) ?? REACHES_M[REACHES_M.length - 1];
  const bendM = Math.max(-MAX_BEND_M, Math.min(MAX_BEND_M, lane(reachM)[1]));
  const sideM = HALF_ROAD_M + VERGE_M;
  return {
    reachM,
    x: scaleLinear([-BEHIND_M, reachM], [0, width]),
    y: scaleLinear([Math.min(0, bendM) - sideM, Math.max(0, bendM) + sideM], [HEIGHT, 0]),
  };
}

function trace({ reachM }: View, line: Line, offsetM: number, fromM: number): Point[] {
  return range(fromM, 1.3 * reachM, reachM / 20).map((alongM) => line(alongM, offsetM));
}

function band(view: View, line: Line, halfM: number, fromM: number): string {
  const edge = (offsetM: number): Point[] => trace(view, line, offsetM, fromM);
  return pointsOf(view, [...edge(halfM), ...edge(-halfM).reverse()]);
}

function lanes(view: View, lane: Line): SVGElement {
  const line = (offsetM: number): string =>
    pointsOf(view, trace(view, lane, offsetM, -2 * BEHIND_M));
  return svg`<g data-mark="lanes">
    <polygon points=${band(view, lane, HALF_ROAD_M, -2 * BEHIND_M)} fill=${COLOURS.ink} fill-opacity="0.08" />
    ${[-0.5, 0.5].map((lane) => svg`<polyline points=${line(lane * LANE_WIDTH_M)} fill="none" stroke=${COLOURS.muted} stroke-opacity="0.6" stroke-dasharray="10 10" />`)}
  </g>`;
}

function reportMark(
  { x, y }: View,
  { sensor, rangeM, lateralM = 0, ghost }: Frame["reports"][0],
): SVGElement {
  const shape = ghost
    ? "M-4-4 4 4M-4 4 4-4"
    : sensor === "radar"
      ? "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"
      : "M0-4 4 3.5H-4Z";
  return svg`<path data-mark="report" d=${shape} transform="translate(${x(rangeM)} ${y(lateralM)})" fill=${COLOURS[sensor]} stroke=${COLOURS[sensor]} stroke-width=${ghost ? 2 : 0} />`;
}

function judgement(view: View, { explanation }: Frame): SVGElement | null {
  if (!explanation) return null;
  const { track, pathCurvaturePerM = 0 } = explanation;
  return svg`<g>
    <polygon data-mark="predicted path" points=${band(view, arcOf(pathCurvaturePerM), CAR_BOX.widthM / 2, 0)} fill=${COLOURS.featured} fill-opacity="0.16" />
    ${track && svg`<circle data-mark="deciding track" cx=${view.x(track.rangeM)} cy=${view.y(track.lateralM ?? 0)} r="11" fill="none" stroke=${COLOURS.featured} stroke-width="2.5" stroke-dasharray=${track.coasting ? "3 3" : null} />`}
  </g>`;
}

/** A log does not say where its lanes are, so they are drawn along the way that the car is turning. */
function laneIn({ curvaturePerM }: Take, { ego, lane }: Frame): Line {
  if (lane) return lineThrough(lane);
  const steering = ego && ego.speedMps > MIN_STEERING_MPS;
  return arcOf(curvaturePerM ?? (steering ? (ego.yawRateRadps ?? 0) / ego.speedMps : 0));
}

/** A run that has ended stays as it ended. */
export const frameAt = ({ frames }: Take, index: number): Frame =>
  frames[Math.min(index, frames.length - 1)];

/** One cycle from above, with the car at the left and driving right, at a scale that suits `all`. */
export function road(take: Take, index: number, width: number, all = [take]): SVGElement {
  const frame = frameAt(take, index);
  const lane = laneIn(take, frame);
  const view = viewOf(all, index, lane, width);
  const car = { ...CAR_BOX, rangeM: -CAR_BOX.lengthM, lateralM: 0 };
  // People come so near to other objects that only they are named.
  const people = frame.objects.filter(isPerson);
  const nameable = people.length > 0 ? people : frame.objects;
  const named = nameable.length <= MAX_NAMED ? nameable : [];
  const ticks = view.x
    .ticks(width / 110)
    .filter((rangeM) => rangeM >= 0 && view.x(rangeM) < width - 20);
  return svg`<svg class="road" width=${width} height=${HEIGHT + AXIS_HEIGHT} role="img" aria-label="The road from above, under ${take.arbiter}" font-size="11">
    <svg height=${HEIGHT}>
      ${lanes(view, lane)}
      ${frame.objects.length > 1 ? svg`<path data-mark="hidden from view" d=${frame.objects.map((object) => shadowOf(view, object)).join("")} fill=${COLOURS.shadow} />` : null}
      ${frame.objects.map((object) => objectMark(view, object, lane, named.includes(object)))}
      <polygon data-mark="car" points=${box(view, car, arcOf(0))} fill=${COLOURS[frame.decision]} stroke=${COLOURS.ink} stroke-linejoin="round" />
      ${judgement(view, frame)}
      ${frame.reports.map((report) => reportMark(view, report))}
    </svg>
    ${ticks.map((rangeM) => svg`<text x=${view.x(rangeM)} y=${HEIGHT + 12} text-anchor="middle" fill=${COLOURS.muted}>${rangeM} m</text>`)}
  </svg>`;
}
