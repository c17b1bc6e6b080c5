/** The arbiter is stepped once a cycle, twenty times a second. */
export const CYCLE_S = 0.05;

export type Decision = "NoAction" | "Warn" | "Brake";

export type Sensor = "radar" | "camera";

/** One object in the car's path, as one sensor saw it in one cycle. */
export interface TrackReport {
  sensor: Sensor;
  /** Sensors reuse ids, so guardian never reads this. */
  objectId: number;
  /** Bumper to bumper. */
  rangeM: number;
  /** Negative when closing. */
  rangeRateMps: number;
  /** From 0 to 1. */
  confidence: number;
}

/** The car's own motion. */
export interface EgoState {
  speedMps: number;
  /** Negative when braking. Estimated from the speed when left out. */
  accelMps2?: number;
}

export interface Arbiter {
  step(reports: readonly TrackReport[], ego?: EgoState): Decision;
}

/** NoAction is 0, Warn 1 and Brake 2. */
export function severity(decision: Decision): number {
  return decision === "NoAction" ? 0 : decision === "Warn" ? 1 : 2;
}
