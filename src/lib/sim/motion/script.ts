import type { Storyboard } from "../storyboard/storyboard.js";
import type { Timeline } from "./timeline.js";

/** `[timeS, speedMps]` breakpoints, in time order. Linear between them and level beyond them. */
export type SpeedProfile = readonly (readonly [timeS: number, speedMps: number])[];

export interface Box {
  widthM: number;
  lengthM: number;
}

export const CAR_BOX: Box = { widthM: 1.815, lengthM: 4.358 };
/** Euro NCAP's vehicle target. */
export const TARGET_BOX: Box = { widthM: 1.712, lengthM: 4.023 };
/** FMVSS 127's steel trench plate. */
export const PLATE_BOX: Box = { widthM: 2.4, lengthM: 3.7 };
export const LANE_WIDTH_M = 3.5;

/** Half a cosine, from wherever the object is. */
export interface LaneChange {
  startS: number;
  toLateralM: number;
  peakLateralMps: number;
}

/** An object, and what it does whatever the car does. */
export interface ObjectScript extends Partial<Box> {
  name: string;
  /** Bumper to bumper along the car's lane, when it appears. */
  gapM: number;
  speeds: SpeedProfile;
  /** From the middle of the car's lane, left positive. */
  lateralM?: number;
  /** In time order, each over before the next. */
  laneChanges?: readonly LaneChange[];
  appearsS?: number;
  leavesS?: number;
  /** A plate or a sign: the car passes over or under it. */
  harmless?: boolean;
}

/** The car, at a steady speed in the middle of its lane. */
export interface Start {
  egoSpeedMps: number;
  egoBox?: Box;
  /** Of the car's lane, left positive. */
  curvaturePerM?: number;
}

export interface ScriptedEncounter extends Start {
  objects: readonly ObjectScript[];
  /** The scripts count as running until at least this time. */
  untilS?: number;
}

/** One lead, given cycle by cycle as seen from the car, whose own speed is then left at 0. */
export interface TimelineEncounter extends Start {
  timeline: Timeline;
}

/** Objects whose moves wait for conditions, which may depend on the car. */
export interface StoryboardEncounter extends Start {
  storyboard: Storyboard;
}

/** Everything on the road in one run, as plain data. */
export type Encounter = ScriptedEncounter | TimelineEncounter | StoryboardEncounter;

/** The distance covered from time 0, exactly. */
export function distanceAt(profile: SpeedProfile, timeS: number): number {
  let distanceM = 0;
  let fromS = 0;
  let fromMps = profile[0][1];
  for (const [toS, toMps] of profile) {
    if (toS > timeS) {
      const thenMps = fromMps + ((toMps - fromMps) * (timeS - fromS)) / (toS - fromS);
      return distanceM + ((fromMps + thenMps) / 2) * (timeS - fromS);
    }
    distanceM += ((fromMps + toMps) / 2) * (toS - fromS);
    fromS = toS;
    fromMps = toMps;
  }
  return distanceM + fromMps * (timeS - fromS);
}

export const laneChangeS = (distanceM: number, peakLateralMps: number): number =>
  (Math.PI * Math.abs(distanceM)) / (2 * peakLateralMps);

/** When each of an object's lane changes is over. */
export function laneChangeEndsS({ lateralM = 0, laneChanges = [] }: ObjectScript): number[] {
  return laneChanges.map(({ startS, toLateralM, peakLateralMps }, index) => {
    const fromM = index === 0 ? lateralM : laneChanges[index - 1].toLateralM;
    return startS + laneChangeS(toLateralM - fromM, peakLateralMps);
  });
}

/** When the object has done all that it is going to do. */
export function scriptEndS(script: ObjectScript): number {
  const { speeds, appearsS = 0, leavesS } = script;
  return leavesS ?? Math.max(speeds[speeds.length - 1][0], appearsS, ...laneChangeEndsS(script));
}

/** The gap at `timeS` on a straight road, for a car that never brakes. Negative once it is past. */
export function unbrakedGapM(script: ObjectScript, egoSpeedMps: number, timeS: number): number {
  const { gapM, speeds, appearsS = 0 } = script;
  const travelM = distanceAt(speeds, timeS) - distanceAt(speeds, appearsS);
  return gapM + travelM - egoSpeedMps * (timeS - appearsS);
}
