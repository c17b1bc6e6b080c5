// The one meaning of an early alert, in either loop.
import type { Decision } from "../../guardian/types.js";
import { Car } from "../../sim/road/car.js";
import { isBehind, overlaps } from "../../sim/road/contact.js";
import { lateralAfterM, travelM } from "../../sim/road/projection.js";
import { DWELL_CYCLES, TICK_S, TICKS_PER_CYCLE } from "../../sim/units.js";
import type { World } from "../../sim/world.js";

/** Contact that is farther off than this is no threat, and needs no Warn. */
export const THREAT_S = 5;
/** A Brake is never early with contact this near. */
const IMMINENT_S = 2.5;
/** Nor if one this much later would fail. */
const WAIT_S = 1.5;

/** @param world Left out in an open loop, where the car never brakes and so can always wait. */
export function isEarly(decision: Decision, timeToContactS: number, world?: World): boolean {
  if (decision !== "Brake") return decision === "Warn" && timeToContactS > THREAT_S;
  if (timeToContactS <= IMMINENT_S) return false;
  return !world || timeToContactS === Infinity || canWaitToBrake(world);
}

/** By each object's projected motion, so that one that later relents is not held against a Brake. */
function canWaitToBrake({ car: { speedMps, settings }, objects, carBox }: World): boolean {
  const car = new Car(speedMps, settings);
  const others = objects.filter((one) => one.hasBeenAhead || !isBehind(one, one.gapM, carBox));
  const waitTicks = Math.round(WAIT_S / TICK_S);
  for (let ticks = 1, restTicks = 0; restTicks < DWELL_CYCLES * TICKS_PER_CYCLE; ticks++) {
    if (car.speedMps === 0) restTicks++;
    if (ticks > waitTicks) car.obey("Brake");
    car.tick();
    for (const object of others) {
      const gapM = object.gapM + travelM(object, ticks * TICK_S) - car.travelledM;
      if (overlaps(object, gapM, lateralAfterM(object, ticks * TICK_S), carBox)) return false;
    }
  }
  return true;
}
