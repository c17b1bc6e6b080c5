import type { Car } from "./car.js";
import { TARGET_BOX, type ObjectScript } from "../motion/script.js";
import { LEAD_CONFIDENCE, type Target } from "./view.js";

/** A box on the road. Its traffic moves it, and the world works out how it looks from the car. */
export class RoadObject {
  readonly name: string;
  readonly widthM: number;
  readonly lengthM: number;
  readonly harmless: boolean;

  present = true;
  /** From the car's front to the object's rear, along the car's lane. Negative once level. */
  gapM = 0;
  /** From the middle of the car's lane, left positive. */
  lateralM = 0;
  /** Along the car's lane. */
  speedMps = 0;
  accelMps2 = 0;
  lateralMps = 0;

  readonly target: Target;

  constructor(body: Pick<ObjectScript, "name" | "widthM" | "lengthM" | "harmless">) {
    const { name, widthM = TARGET_BOX.widthM, lengthM = TARGET_BOX.lengthM } = body;
    this.name = name;
    this.widthM = widthM;
    this.lengthM = lengthM;
    this.harmless = body.harmless ?? false;
    this.target = {
      exposed: false,
      rangeM: NaN,
      closingMps: NaN,
      lateralM: NaN,
      widthM,
      lengthM,
      harmless: this.harmless,
      confidence: LEAD_CONFIDENCE,
    };
  }
}

/** The objects of one run, and whatever moves them. It is made standing at time 0. */
export interface Traffic {
  readonly objects: readonly RoadObject[];
  /** Whether lateral positions are part of the encounter, so that any sensors report them. */
  readonly lateral: boolean;
  /** When its scripts end. Infinite while that is not yet known. */
  readonly endS: number;
  /** Moves the objects on to `timeS`. The car has already moved, by `carMovedM`. */
  moveTo(timeS: number, carMovedM: number, car: Car): void;
}
