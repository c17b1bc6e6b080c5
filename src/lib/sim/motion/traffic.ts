import type { Car } from "../road/car.js";
import type { RoadObject } from "../road/road-object.js";

/** The objects of one run, and whatever moves them. It is made standing at tick 0. */
export interface Traffic {
  readonly objects: readonly RoadObject[];
  /** Whether lateral positions are part of the encounter, so that any sensors report them. */
  readonly lateral: boolean;
  /** When its scripts end. Infinite while that is not yet known. */
  readonly endS: number;
  /** Where the objects have not done as they were told, in sentences. */
  readonly remarks?: readonly string[];
  /** Moves the objects on to `tick`. The car has already taken its step. */
  moveTo(tick: number, car: Car): void;
  /** Only traffic that takes no notice of the car can leave out the ticks before `tick`. */
  skipTo?(tick: number, gapsM: readonly number[]): void;
}
