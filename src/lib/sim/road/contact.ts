// How an object's box lies against the car's. Each takes a place, so that it serves a projected one.
import type { Box, RoadObject } from "./road-object.js";

/** The car's box, and its centre from the middle of the lane that it started in. */
export interface CarBox extends Box {
  lateralM: number;
}

export type CarSide = "front" | "rear" | "left" | "right";

/** Whether an object at this offset is across the car's lane of travel, and would harm it. */
export const blocks = (object: RoadObject, lateralM: number, car: CarBox): boolean =>
  object.present === true &&
  object.objectClass !== "harmless" &&
  Math.abs(lateralM - car.lateralM) < (object.acrossM + car.widthM) / 2;

/** Whether the whole of the car is past an object at this gap. */
export const isBehind = (object: RoadObject, gapM: number, car: Box): boolean =>
  gapM <= -(object.alongM + car.lengthM);

export const overlaps = (
  object: RoadObject,
  gapM: number,
  lateralM: number,
  car: CarBox,
): boolean => gapM <= 0 && !isBehind(object, gapM, car) && blocks(object, lateralM, car);

/** The side of the car through which an overlapping object came: the one that it crossed last. */
export function sideTouched(object: RoadObject, closingMps: number, car: CarBox): CarSide {
  const { gapM, lateralMps } = object;
  const lateralM = object.lateralM - car.lateralM;
  const endDepthM = closingMps >= 0 ? -gapM : gapM + object.alongM + car.lengthM;
  const sideDepthM = (object.acrossM + car.widthM) / 2 - Math.abs(lateralM);
  // Each depth over its speed is the time since that side was crossed.
  if (sideDepthM * Math.abs(closingMps) < endDepthM * Math.abs(lateralMps)) {
    return lateralM > 0 ? "left" : "right";
  }
  return closingMps >= 0 ? "front" : "rear";
}
