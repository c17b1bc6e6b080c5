// What the truth and the car allow, whatever the arbiter: the last chance, and what is early.
import { withinHalfLane } from "../../arbiters/asking.js";
import { Car, TICK_S, type CarSettings } from "../../sim/road/car.js";
import type { Encounter } from "../../sim/motion/script.js";
import { lateralAfterM, overlaps, travelM } from "../../sim/road/projection.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { toCycles, toSeconds } from "../../sim/units.js";
import { World } from "../../sim/world.js";
import { THREAT_S } from "./monitors.js";

/** No run lasts longer. */
export const MAX_RUN_S = 600;
/** The least that a contact is blamed on an arbiter for: from the threat showing to the last chance. */
const REACTION_S = 0.5;
const EARLY_CONTACT_S = 2.5;
const EARLY_WAIT_S = 1.5;

/** What an encounter holds in store for a car with no driver. */
export interface Avoidability {
  /** When a car that never brakes touches something: null if never, and infinite if not in time. */
  contactS: number | null;
  /** The latest time at which a full Brake, held, still avoids contact. Null if none does. */
  lastChanceS: number | null;
  /** Null when a car that never brakes touches nothing. */
  avoidable: boolean | null;
}

/** How much of the world an arbiter is shown. */
export interface Sight {
  sensors: SensorModel;
  allLanes: boolean;
}

export function avoidabilityOf(encounter: Encounter, car: CarSettings, sight: Sight): Avoidability {
  const world = new World(encounter, car);
  const { objects } = world.traffic;
  const showedCycles = objects.map(() => Infinity);
  let cycle = 0;
  for (; !isOver(world); cycle++) {
    noteThreats(world, cycle, sight, showedCycles);
    world.advance("NoAction");
  }
  if (!world.lead || world.gapM > 0) {
    const stillClosing = world.lead !== undefined && world.approaches(world.lead);
    return { contactS: stillClosing ? Infinity : null, lastChanceS: null, avoidable: null };
  }
  const lastCycle = lastChanceCycle(encounter, car, cycle);
  const showedCycle = showedCycles[objects.indexOf(world.lead)];
  return {
    contactS: world.timeS,
    lastChanceS: lastCycle < 0 ? null : toSeconds(lastCycle),
    avoidable: lastCycle - showedCycle >= toCycles(REACTION_S),
  };
}

/** Contact has come, or can no longer come. */
export function isOver(world: World): boolean {
  const { gapM, timeS, traffic } = world;
  if (gapM <= 0 || timeS >= MAX_RUN_S) return true;
  return timeS >= traffic.endS && !traffic.objects.some((object) => world.approaches(object));
}

/** Notes the first cycle in which each object is in view, and projected to be hit within 5 s. */
function noteThreats(world: World, cycle: number, sight: Sight, showedCycles: number[]): void {
  const { radar, camera } = sight.sensors;
  world.traffic.objects.forEach((object, index) => {
    if (showedCycles[index] < cycle || world.timeToContactS(object) > THREAT_S) return;
    world.look();
    const { target } = object;
    const seen = [radar, camera].some((one) => cycle < one.blindCycle && one.sees(target));
    if (seen && (sight.allLanes || withinHalfLane(target))) showedCycles[index] = cycle;
  });
}

/**
 * Steps back from contact until a Brake works, and then bisects; -1 if none does. It starts from
 * the late end because an early Brake can fail too, by keeping the car beside a later cut-in.
 */
function lastChanceCycle(encounter: Encounter, car: CarSettings, contactCycle: number): number {
  const works = (cycle: number): boolean => avoidsFrom(cycle, new World(encounter, car));
  let [good, late] = [contactCycle, contactCycle];
  for (let stride = 8; good === late; stride *= 2) {
    if (late === 0) return -1;
    good = Math.max(0, late - stride);
    if (!works(good)) late = good;
  }
  while (late - good > 1) {
    const middle = (good + late) >> 1;
    if (works(middle)) good = middle;
    else late = middle;
  }
  return good;
}

function avoidsFrom(brakeCycle: number, world: World): boolean {
  for (let cycle = 0; world.gapM > 0 && world.car.speedMps > 0; cycle++) {
    world.advance(cycle < brakeCycle ? "NoAction" : "Brake");
  }
  return world.gapM > 0;
}

/** Whether a Brake that begins now is for nothing, or could well have waited. */
export function isEarlyBrake(world: World, timeToContactS: number, settings: CarSettings): boolean {
  if (timeToContactS <= EARLY_CONTACT_S) return false;
  if (timeToContactS === Infinity) return true;
  const car = new Car(world.car.speedMps, settings);
  const waitTicks = Math.round(EARLY_WAIT_S / TICK_S);
  for (let ticks = 1; car.speedMps > 0; ticks++) {
    car.tick(ticks > waitTicks ? "Brake" : "NoAction");
    for (const object of world.traffic.objects) {
      const gapM = object.gapM + travelM(object, ticks * TICK_S) - car.travelledM;
      if (overlaps(object, gapM, lateralAfterM(object, ticks * TICK_S), world.carBox)) return false;
    }
  }
  return true;
}
