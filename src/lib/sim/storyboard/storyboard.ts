// A scenario whose events wait for conditions, as plain data. Entities, variables and parts are
// referred to by their place in a list, and entity 0 is the car.
import type { CurveName } from "../motion/lane-change.js";
import type { TrueClass } from "../road/road-object.js";
import type { Road } from "./road.js";

export type Value = number | string | boolean;

/** A box about a reference point, which for a vehicle is the middle of its rear axle. */
export interface Shape {
  widthM: number;
  lengthM: number;
  centreAheadM: number;
  centreLeftM: number;
}

/** The most that a vehicle can do. A change of speed that asks for more gets this. */
export interface Performance {
  speedMps: number;
  accelMps2: number;
  decelMps2: number;
}

export interface Entity extends Shape {
  name: string;
  performance?: Performance;
  /** How that held it back at the start. */
  caps?: readonly string[];
  objectClass: TrueClass;
  /** Its reference point at the start: along the road's reference line, and to the left of it. */
  sM: number;
  tM: number;
  speedMps: number;
}

/** A lane by its id, or so many lanes to the left of the one that an entity is in. */
export type LaneChoice = { id: number } | { entity: number; lanesLeft: number };

/** Along an entity's own heading, along the road's reference line, or along the entity's lane. */
export type Axes = "entity" | "road" | "lane";

export interface Gauge {
  axes: Axes;
  /** Between the boxes, and not the reference points. */
  freespace: boolean;
}

/** A change goes at a rate, or takes so many seconds or metres. A time of 0 is a step. */
export interface Pace {
  by: "rate" | "time" | "distance";
  value: number;
}

export interface Teleport {
  kind: "teleport";
  lane: LaneChoice;
  offsetM: number;
  /** From the road's start, or from the entity that the lane is chosen by. */
  aheadM: number;
  axes: Exclude<Axes, "entity">;
  /** It is known to face along the road, even in a lane whose traffic comes the other way. */
  facesForward: boolean;
}

export interface ChangeSpeed {
  kind: "speed";
  /** `plusMps`, added to `times` the speed of `entity` as the action starts. */
  to: { entity: number; times: number; plusMps: number };
  pace: Pace;
}

export interface TakeDistance extends Gauge {
  kind: "distance";
  entity: number;
  side: "ahead" | "behind" | "either";
  /** The distance is `gapM`, plus `gapS` at the speed of whichever follows. */
  gapM: number;
  gapS: number;
}

export interface ChangeLane {
  kind: "lane";
  lane: LaneChoice;
  offsetM: number;
  curve: CurveName;
  /** A rate is the peak lateral speed. */
  pace: Pace;
}

/** `origin` says where it was written, for the message when it turns out to be impossible. */
export type Move = (Teleport | ChangeSpeed | TakeDistance | ChangeLane) & { origin: string };

export type Action = { move: Move; actors: readonly number[] } | { variable: number; value: Value };

export type Relation =
  "equalTo" | "notEqualTo" | "lessThan" | "lessOrEqual" | "greaterThan" | "greaterOrEqual";

export interface Comparison {
  relation: Relation;
  value: Value;
}

export type Direction = "longitudinal" | "lateral" | "straight";

/** Something to measure of an entity. A collision is true or false, and the rest are numbers. */
export type Quantity =
  | { of: "speed" | "standstill" | "travel" }
  | { of: "relativeSpeed" | "collision"; other: number }
  | ({ of: "distance" | "headway"; other: number; direction: Direction } & Gauge);

export type State = "standby" | "running" | "complete";
export type Transition = "start" | "end" | "stop" | "skip";

export type Test =
  | { kind: "constant"; holds: boolean }
  | ({ kind: "time" } & Comparison)
  | ({ kind: "variable"; variable: number } & Comparison)
  | ({ kind: "entities"; entities: number[]; all: boolean; quantity: Quantity } & Comparison)
  | { kind: "state"; part: number; state: State }
  | { kind: "transition"; part: number; transition: Transition };

export interface Condition {
  test: Test;
  edge: "none" | "rising" | "falling" | "risingOrFalling";
  delayS: number;
}

/** It fires when every condition of any one group holds. */
export type Trigger = readonly (readonly Condition[])[];

/** A story, an act, a manoeuvre group, a manoeuvre, an event or an action. */
export interface Part {
  id: number;
  /** With none, it starts with its parent. */
  start?: Trigger;
  stop?: Trigger;
  maxRuns?: number;
  /** What it does about others of its parent's that are running. The default is `parallel`. */
  priority?: "override" | "skip" | "parallel";
  parts?: readonly Part[];
  action?: Action;
}

export interface Storyboard {
  road: Road;
  entities: readonly Entity[];
  /** Their values at the start. */
  variables: readonly Value[];
  parts: readonly Part[];
  /** Once it has fired, nothing more starts. */
  stop: Trigger;
}
