import type { Box, ObjectDescription } from "../road/road-object.js";
import { CrossingPath, type Crossing } from "./crossing.js";
import { LaneChange } from "./lane-change.js";
import { distanceAt, type SpeedProfile } from "./speed-profile.js";

/** Half a cosine, from wherever the object is. */
export interface ScriptedLaneChange {
  startS: number;
  toLateralM: number;
  peakLateralMps: number;
}

/** An object, and what it does whatever the car does. */
export interface ObjectScript extends ObjectDescription {
  /** Bumper to bumper along the car's lane, when it appears. */
  gapM: number;
  speeds: SpeedProfile;
  /** From the middle of the car's lane, left positive. */
  lateralM?: number;
  /** In time order, each over before the next. */
  laneChanges?: readonly ScriptedLaneChange[];
  /** In place of lane changes, from `lateralM`. */
  crossing?: Crossing;
  appearsS?: number;
  leavesS?: number;
}

/** The car, at a steady speed, and the road that it takes. */
export interface Start {
  egoSpeedMps: number;
  egoBox?: Box;
  /** Of the car's lane, left positive. */
  curvaturePerM?: number;
  /** In place of that: `[atM, curvaturePerM]` along the road, linear between and level beyond. */
  curvatures?: readonly (readonly [atM: number, curvaturePerM: number])[];
  /** The car's own way across the road, timed at its first speed. It weaves to the left first. */
  weave?: { amplitudeM: number; periodS: number };
  egoLaneChanges?: readonly ScriptedLaneChange[];
}

export interface ScriptedEncounter extends Start {
  objects: readonly ObjectScript[];
  /** The scripts count as running until at least this time. */
  untilS?: number;
}

export interface TimedLaneChange {
  way: LaneChange;
  startS: number;
  endS: number;
  peakLateralMps: number;
}

export function laneChangesOf({
  lateralM = 0,
  laneChanges = [],
}: Partial<ObjectScript>): TimedLaneChange[] {
  const timed: TimedLaneChange[] = [];
  for (const { startS, toLateralM, peakLateralMps } of laneChanges) {
    const way = new LaneChange(timed.at(-1)?.way.toM ?? lateralM, toLateralM);
    timed.push({ way, startS, endS: startS + way.durationS(peakLateralMps), peakLateralMps });
  }
  return timed;
}

export const crossingPathOf = ({
  lateralM = 0,
  crossing,
}: ObjectScript): CrossingPath | undefined => crossing && new CrossingPath(lateralM, crossing);

/** When the object has done all that it is going to do. */
export function scriptEndS(script: ObjectScript): number {
  const { speeds, appearsS = 0, leavesS } = script;
  const acrossS = (crossingPathOf(script) ?? laneChangesOf(script).at(-1))?.endS ?? 0;
  return leavesS ?? Math.max(speeds[speeds.length - 1][0], appearsS, acrossS);
}

/** The gap at `timeS` on a straight road, for a car that never brakes. Negative once it is past. */
export function unbrakedGapM(script: ObjectScript, egoSpeedMps: number, timeS: number): number {
  const { gapM, speeds, appearsS = 0 } = script;
  const travelM = distanceAt(speeds, timeS) - distanceAt(speeds, appearsS);
  return gapM + travelM - egoSpeedMps * (timeS - appearsS);
}
