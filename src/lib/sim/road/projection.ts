// Where things will be if each object keeps its acceleration until it is at rest, and its lateral
// speed until it reaches the middle of a lane. One that crosses the road goes on.
import { blocks, isBehind, overlaps, type CarBox } from "./contact.js";
import { LANE_WIDTH_M, type RoadObject } from "./road-object.js";
import { timeToContactS } from "./time-to-contact.js";

export function travelM({ speedMps, accelMps2 }: RoadObject, afterS: number): number {
  const movingS = speedMps * accelMps2 < 0 ? Math.min(afterS, -speedMps / accelMps2) : afterS;
  return (speedMps + (accelMps2 * movingS) / 2) * movingS;
}

export function lateralAfterM(object: RoadObject, afterS: number): number {
  const { lateralM, lateralMps } = object;
  if (lateralMps === 0) return lateralM;
  const reachedM = lateralM + lateralMps * afterS;
  if (object.crosses) return reachedM;
  const lane = lateralM / LANE_WIDTH_M;
  return lateralMps > 0
    ? Math.min(reachedM, Math.ceil(lane) * LANE_WIDTH_M)
    : Math.max(reachedM, Math.floor(lane) * LANE_WIDTH_M);
}

/** When a car that keeps its speed would touch the object, from behind or from the side. */
export function projectedContactS(object: RoadObject, carSpeedMps: number, car: CarBox): number {
  const { gapM, lateralMps, speedMps, accelMps2 } = object;
  const lateralM = object.lateralM - car.lateralM;
  if (isBehind(object, gapM, car)) return Infinity;
  const levelS = timeToContactS(gapM, carSpeedMps, speedMps, -accelMps2);
  if (levelS === Infinity || blocks(object, lateralAfterM(object, levelS), car)) return levelS;
  if (lateralM * lateralMps >= 0) return Infinity;

  const clearanceM = Math.abs(lateralM) - (object.acrossM + car.widthM) / 2;
  const acrossS = (clearanceM + 1e-9) / Math.abs(lateralMps);
  const gapThenM = gapM + travelM(object, acrossS) - carSpeedMps * acrossS;
  const touches =
    acrossS > levelS && overlaps(object, gapThenM, lateralAfterM(object, acrossS), car);
  return touches ? acrossS : Infinity;
}
