/** The arbiter is stepped once a cycle, twenty times a second. */
export const CYCLE_S = 0.05;

export type Decision = "NoAction" | "Warn" | "Brake";

export type Sensor = "radar" | "camera";
export const SENSORS: readonly Sensor[] = ["radar", "camera"];

export const OBJECT_CLASSES = ["vehicle", "pedestrian", "cyclist"] as const;
export type ObjectClass = (typeof OBJECT_CLASSES)[number];

/** One object, as one sensor saw it in one cycle. */
export interface TrackReport {
  sensor: Sensor;
  /** Sensors reuse ids, so guardian never reads this. */
  objectId: number;
  /** Bumper to bumper, along the car's heading. */
  rangeM: number;
  /** Negative when closing. */
  rangeRateMps: number;
  /** From 0 to 1. */
  confidence: number;
  /** The object's centre from the car's centre line, left positive. Absent: it is in path. */
  lateralM?: number;
  /** Across the car's heading, so a cyclist who crosses is as wide as a bicycle is long. */
  widthM?: number;
  /** How old the measurement is. */
  ageS?: number;
  /** The sensor's own claims of its error. */
  rangeSdM?: number;
  rateSdMps?: number;
  /** Absent: not known. It may be wrong, so guardian never reads it. */
  objectClass?: ObjectClass;
}

/** The car's own motion. */
export interface EgoState {
  speedMps: number;
  /** Negative when braking. Estimated from the speed when left out. */
  accelMps2?: number;
  /** Left positive. */
  yawRateRadps?: number;
}

/** Each sensor's own claim. Absent: unknown. */
export interface SensorStatus {
  radar?: "ok" | "blind";
  camera?: "ok" | "blind";
}

/** A bare decision, or one with more to it. */
export type Answer =
  | Decision
  | {
      decision: Decision;
      /** With Brake only, and above 0. Without it, Brake is all that the car has. */
      decelMps2?: number;
      reason?: string;
    };

export interface Arbiter<Given extends Answer = Decision> {
  /** Runs that give no ego state are not applicable to it. */
  needsEgo?: boolean;
  /** Asks for every report. Otherwise it gets those within 1.8 m of the centre line. */
  allLanes?: boolean;
  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): Given;
}

/** NoAction is 0, Warn 1 and Brake 2. */
export function severity(decision: Decision): number {
  return decision === "NoAction" ? 0 : decision === "Warn" ? 1 : 2;
}
