// The objects in the view from above, and what they hide.
import { extent, greatest, least, type ScaleLinear } from "d3";
import { svg } from "htl";
import type { FrameObject } from "../../lib/evaluate/loop/frames.js";
import { COLOURS } from "../colours.js";

export type Point = [rangeM: number, lateralM: number];

/** A line along the road: the point `alongM` down it, and `offsetM` to the left of it. */
export type Line = (alongM: number, offsetM?: number) => Point;

export interface View {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
  reachM: number;
}

/** In pixels, about the centre. A person's box is too small to see, so a figure stands on it. */
const FIGURES: Partial<Record<FrameObject["objectClass"], string>> = {
  pedestrian:
    "M-1.8-7a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0M0-5V1.5L-3.5 8M0 1.5 3.5 8M-4 0 0-3.5 4 0",
  cyclist:
    "M-9 4a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2 4a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M1-7a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0-3.2 0M5.5 4 4.5-2 1-4.5-3-1.5 0 1V4",
};
const FIGURE_HALF_PX = 9;
/** Far beyond any view. */
const SHADOW_M = 500;

export const isPerson = ({ objectClass }: FrameObject): boolean => objectClass in FIGURES;

export const pointsOf = ({ x, y }: View, points: readonly Point[]): string =>
  points.map(([rangeM, lateralM]) => `${x(rangeM).toFixed(1)},${y(lateralM).toFixed(1)}`).join(" ");

type Placed = Pick<FrameObject, "rangeM" | "lateralM" | "widthM" | "lengthM">;

/** From the middle of its rear, and turned by an angle with this sine. */
function cornersOf({ rangeM, lateralM, widthM, lengthM }: Placed, sin = 0): Point[] {
  const cos = Math.sqrt(1 - sin * sin);
  const corner = (alongM: number, acrossM: number): Point => [
    rangeM + alongM * cos - acrossM * sin,
    lateralM + alongM * sin + acrossM * cos,
  ];
  const halfM = widthM / 2;
  return [corner(0, halfM), corner(lengthM, halfM), corner(lengthM, -halfM), corner(0, -halfM)];
}

/** Turned to follow the lane. */
export function box(view: View, object: Placed, lane: Line): string {
  const slope = lane(object.rangeM + 1)[1] - lane(object.rangeM)[1];
  return pointsOf(view, cornersOf(object, Math.max(-1, Math.min(1, slope))));
}

/** A path round what lies behind a solid object, as the sensors look. Its box is not turned, as they take it. */
export function shadowOf(view: View, object: FrameObject): string {
  if (object.harmless || object.rangeM + object.lengthM <= 0) return "";
  const corners = cornersOf(object).map(([rangeM, lateralM]): Point => [
    Math.max(0.01, rangeM),
    lateralM,
  ]);
  const bearing = ([rangeM, lateralM]: Point): number => Math.atan2(lateralM, rangeM);
  const [right, left] = [least(corners, bearing), greatest(corners, bearing)] as Point[];
  const far = (angleRad: number): Point => [
    SHADOW_M * Math.cos(angleRad),
    SHADOW_M * Math.sin(angleRad),
  ];
  return `M${pointsOf(view, [right, far(bearing(right)), far(bearing(left)), left])}Z`;
}

/** Someone too far to the side for the view is drawn at its edge, with the distance. */
export function objectMark(
  view: View,
  object: FrameObject,
  lane: Line,
  named: boolean,
): SVGElement {
  const { name, rangeM, lateralM, widthM, lengthM, harmless, hidden } = object;
  const figure = FIGURES[object.objectClass];
  const [topPx, bottomPx] = extent(view.y.range()) as [number, number];
  const xPx = view.x(rangeM + lengthM / 2);
  const yPx = Math.max(
    topPx + FIGURE_HALF_PX,
    Math.min(bottomPx - FIGURE_HALF_PX, view.y(lateralM)),
  );
  const aside = figure && yPx !== view.y(lateralM) && `${Math.abs(lateralM).toFixed(0)} m aside`;
  const label = [named && name, aside, figure && hidden && "hidden"].filter(Boolean).join(", ");
  const atRight = xPx > view.x(view.reachM) - (figure ? 80 : 40);
  const abovePx = figure ? yPx - FIGURE_HALF_PX - 4 : view.y(lateralM + widthM / 2) - 6;
  const labelPx = figure && abovePx < 10 ? yPx + FIGURE_HALF_PX + 12 : Math.max(10, abovePx);
  return svg`<g data-mark="object">
    <polygon points=${box(view, object, lane)} fill=${harmless ? "none" : COLOURS.paper} stroke=${figure ? "none" : COLOURS.ink} stroke-linejoin="round" stroke-dasharray=${harmless ? "3 2" : null} />
    ${figure && svg`<path data-mark=${object.objectClass} d=${figure} transform="translate(${xPx} ${yPx})" fill="none" stroke=${COLOURS.ink} stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round" opacity=${hidden ? 0.45 : 1} />`}
    <text x=${xPx} y=${labelPx} text-anchor=${atRight ? "end" : "middle"} fill=${COLOURS.ink}>${label}</text>
  </g>`;
}
