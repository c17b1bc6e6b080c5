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

/** What the sensors claim for a real object, unless its scenario says otherwise. */
export const LEAD_CONFIDENCE = 0.95;

/** `harmless` is a plate or a sign, which the car passes over or under. */
export type ObjectClass = "vehicle" | "harmless";

/** What an object is. By default it is Euro NCAP's target, facing along the road. */
export interface ObjectDescription extends Partial<Box> {
  name: string;
  objectClass?: ObjectClass;
  /** Of its box, to the left of the road's direction. A lane change does not turn it. */
  headingRad?: number;
  confidence?: number;
  /** Of the cycles in which it is in view. A weak reflector is missed in the rest. */
  seenShare?: number;
}

/** An object's state, in the coordinates of the car's lane. Its traffic moves it. */
export class RoadObject {
  readonly name: string;
  readonly objectClass: ObjectClass;
  readonly headingRad: number;
  /** How much of the road its box takes up, at its heading. */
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

  constructor(description: ObjectDescription) {
    const { widthM = TARGET_BOX.widthM, lengthM = TARGET_BOX.lengthM } = description;
    const { name, objectClass = "vehicle", headingRad = 0 } = description;
    const cos = Math.abs(Math.cos(headingRad));
    const sin = Math.abs(Math.sin(headingRad));
    this.name = name;
    this.objectClass = objectClass;
    this.headingRad = headingRad;
    this.confidence = description.confidence ?? LEAD_CONFIDENCE;
    this.seenShare = description.seenShare ?? 1;
    this.alongM = lengthM * cos + widthM * sin;
    this.acrossM = lengthM * sin + widthM * cos;
    this.gapM = this.lateralM = this.speedMps = this.lateralMps = this.accelMps2 = 0;
  }
}
