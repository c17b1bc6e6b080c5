import type { ObjectClass } from "../../guardian/types.js";

export interface Box {
  widthM: number;
  lengthM: number;
}

export const CAR_BOX: Box = { widthM: 1.815, lengthM: 4.358 };
/** Euro NCAP's vehicle target. */
export const TARGET_BOX: Box = { widthM: 1.712, lengthM: 4.023 };
/** FMVSS 127's steel trench plate. */
export const PLATE_BOX: Box = { widthM: 2.4, lengthM: 3.7 };
export const POST = { objectClass: "harmless", widthM: 0.3, lengthM: 0.3 } as const;
export const LANE_WIDTH_M = 3.5;

/** Euro NCAP's targets, as Vector's scenario files give them. */
export const PEOPLE = {
  adult: { objectClass: "pedestrian", widthM: 0.5, lengthM: 0.6, visibility: "person" },
  child: { objectClass: "pedestrian", widthM: 0.298, lengthM: 0.711, visibility: "person" },
  cyclist: { objectClass: "cyclist", widthM: 0.5, lengthM: 1.89, visibility: "person" },
} as const;
export type Person = keyof typeof PEOPLE;

/** What the sensors claim for a real object, unless its scenario says otherwise. */
export const LEAD_CONFIDENCE = 0.95;

/** `harmless` is a plate or a sign, which the car passes over or under. `other` has no class to report. */
export type TrueClass = ObjectClass | "harmless" | "other";

/** Which of a sensor's reaches holds for it. */
export type Visibility = "full" | "person" | "dark";

/** What an object is. By default it is Euro NCAP's target, facing along the road. */
export interface ObjectDescription extends Partial<Box> {
  name: string;
  objectClass?: TrueClass;
  visibility?: Visibility;
  /** Farther to the side than this it cannot be seen, as if behind a wall. */
  hiddenBeyondM?: number;
  confidence?: number;
  /** Of the cycles in which it is in view. A weak reflector is missed in the rest. */
  seenShare?: number;
}

/** An object's state, in the coordinates of the car's lane. Its traffic moves it. */
export class RoadObject {
  readonly name: string;
  readonly objectClass: TrueClass;
  readonly visibility: Visibility;
  readonly hiddenBeyondM: number;
  /** How much of the road its box takes up. */
  readonly alongM: number;
  readonly acrossM: number;
  readonly seenShare: number;

  present = true;
  /** Until it has been, it is a follower: no lead, and nothing that a Brake could avoid. */
  hasBeenAhead = false;
  /** A follower that hits the car leaves the road, since it would otherwise drive through it. */
  hitFromBehind = false;
  // A number that starts whole is stored as one, and its first fraction undoes compiled code.
  /** From the car's front to the object's near end. Negative once they are level. */
  gapM = NaN;
  /** Of its centre, from the middle of the lane, left positive. */
  lateralM = NaN;
  speedMps = NaN;
  lateralMps = NaN;
  accelMps2 = NaN;
  /** What the sensors will claim for it. */
  confidence = LEAD_CONFIDENCE;

  /** @param crosses It faces across the road, and keeps to no lane. A lane change does not turn a box. */
  constructor(
    description: ObjectDescription,
    readonly crosses = false,
  ) {
    const { widthM = TARGET_BOX.widthM, lengthM = TARGET_BOX.lengthM } = description;
    this.name = description.name;
    this.objectClass = description.objectClass ?? "vehicle";
    this.visibility = description.visibility ?? "full";
    this.hiddenBeyondM = description.hiddenBeyondM ?? Infinity;
    this.confidence = description.confidence ?? LEAD_CONFIDENCE;
    this.seenShare = description.seenShare ?? 1;
    this.alongM = crosses ? widthM : lengthM;
    this.acrossM = crosses ? lengthM : widthM;
    this.gapM = this.lateralM = this.speedMps = this.lateralMps = this.accelMps2 = 0;
  }
}
