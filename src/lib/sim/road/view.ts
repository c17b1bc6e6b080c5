import type { RoadObject } from "./road-object.js";

/** An object as it really is in one cycle, seen from the car's front bumper. */
export interface ObjectView {
  readonly object: RoadObject;
  /** Whether it is on the road, and whether it is also in line of sight. */
  present: boolean;
  exposed: boolean;
  /** Along the car's heading. */
  rangeM: number;
  closingMps: number;
  lateralM: number;
  confidence: number;
}

/** The truth of one cycle. It is never changed afterwards, so it can be kept and shown again. */
export interface Scene {
  /** The same objects in the same order, in every cycle of a run. */
  readonly views: readonly ObjectView[];
  /** The nearest in the car's path. */
  readonly lead: ObjectView | undefined;
  /** On a route: where the middle of the lane is, so far along it. */
  readonly laneAhead?: (aheadM: number) => [rangeM: number, lateralM: number];
}

export const EMPTY_SCENE: Scene = { views: [], lead: undefined };

/** As on a straight road. */
export function viewOf(object: RoadObject, rangeM: number, closingMps: number): ObjectView {
  const { present, lateralM, confidence } = object;
  const exposed = present && Math.abs(lateralM) <= object.hiddenBeyondM;
  return { object, present, exposed, rangeM, closingMps, lateralM, confidence };
}

/** From the lane's coordinates to the car's, which on a bend turn with it. */
export function turnWithBend(view: ObjectView, curvaturePerM: number): void {
  const { lateralM, lateralMps } = view.object;
  const angleRad = curvaturePerM * view.rangeM;
  const sin = Math.sin(angleRad);
  const cos = Math.cos(angleRad);
  const radiusM = 1 / curvaturePerM - lateralM;
  view.exposed &&= Math.abs(angleRad) < Math.PI;
  view.rangeM = radiusM * sin;
  view.lateralM = 1 / curvaturePerM - radiusM * cos;
  view.closingMps = view.closingMps * curvaturePerM * radiusM * cos + lateralMps * sin;
}

/** Takes out of sight each object that a nearer one hides. */
export function hideBehindOthers(views: readonly ObjectView[]): void {
  for (const far of views) {
    for (let i = 0; i < views.length && far.exposed === true; i++)
      if (views[i].rangeM < far.rangeM && hides(views[i], far)) far.exposed = false;
  }
}

/** Whether the line from the sensors to the centre of `far` passes through `near`, which is the nearer. */
function hides(near: ObjectView, far: ObjectView): boolean {
  const { objectClass, alongM, acrossM } = near.object;
  if (near.present === false || objectClass === "harmless") return false;
  const centreM = far.rangeM + far.object.alongM / 2;
  const nearEndM = near.rangeM + alongM;
  if (nearEndM <= 0 || centreM <= 0) return false;
  const slope = far.lateralM / centreM;
  const entersM = slope * Math.max(0, near.rangeM) - near.lateralM;
  const leavesM = slope * Math.min(centreM, nearEndM) - near.lateralM;
  return Math.min(entersM, leavesM) < acrossM / 2 && Math.max(entersM, leavesM) > -acrossM / 2;
}
