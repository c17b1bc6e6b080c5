// What the truth and the car allow, whatever the arbiter decides.
import type { Encounter } from "../../sim/encounter.js";
import type { CarSettings } from "../../sim/road/car.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { toCycles, toSeconds } from "../../sim/units.js";
import { World } from "../../sim/world.js";
import { THREAT_S } from "./early-alerts.js";

/** No run lasts longer. */
export const MAX_RUN_S = 600;
/** The least that a contact is blamed on an arbiter for: from the threat showing to the last chance. */
const REACTION_S = 0.5;

/** What an encounter holds in store for a car with no driver. */
export interface Avoidability {
  /** When a car that never brakes touches something: null if never, and infinite if not in time. */
  contactS: number | null;
  /** The latest time at which a full Brake, held, still avoids contact. Null if none does. */
  lastChanceS: number | null;
  /** Null when a car that never brakes touches nothing. */
  avoidable: boolean | null;
  /** Given when the contact is avoidable. */
  threat?: Threat;
}

/** The object that a car that never brakes would hit, and the cycles in which to avoid it. */
export interface Threat {
  objectId: number;
  showedCycle: number;
  lastChanceCycle: number;
}

export const NOTHING_TO_AVOID: Avoidability = {
  contactS: null,
  lastChanceS: null,
  avoidable: null,
};

/** @param sensors Say what is in view. They are the preset's own, so that seeing less is no excuse. */
export function avoidabilityOf(
  encounter: Encounter,
  car: CarSettings,
  sensors: SensorModel,
): Avoidability {
  const world = new World(encounter, car);
  const { objects } = world;
  const showedCycles = objects.map(() => Infinity);
  /** Each object's gap, in each cycle with no braking. */
  const gapsM: number[][] = [];
  while (!isOver(world)) {
    noteThreats(world, gapsM.length, sensors, showedCycles);
    gapsM.push(objects.map(({ gapM }) => gapM));
    world.advance("NoAction");
  }
  const { contact, lead } = world;
  if (!contact) {
    const stillClosing = lead !== undefined && world.approaches(lead);
    return stillClosing ? { ...NOTHING_TO_AVOID, contactS: Infinity } : NOTHING_TO_AVOID;
  }
  const lastCycle = latestCycleThatWorks(gapsM.length, (cycle) => {
    const braking = new World(encounter, car);
    braking.coastTo(cycle, gapsM[cycle]);
    while (braking.gapM > 0 && braking.car.speedMps > 0) braking.advance("Brake");
    return braking.gapM > 0;
  });
  const index = objects.indexOf(contact.object);
  const showedCycle = showedCycles[index];
  const avoidable = lastCycle - showedCycle >= toCycles(REACTION_S);
  return {
    contactS: world.timeS,
    lastChanceS: lastCycle < 0 ? null : toSeconds(lastCycle),
    avoidable,
    threat: avoidable
      ? { objectId: index + 1, showedCycle, lastChanceCycle: lastCycle }
      : undefined,
  };
}

/** Contact has come, or can no longer come. */
export function isOver(world: World): boolean {
  const { gapM, timeS, traffic, objects } = world;
  if (gapM <= 0 || timeS >= MAX_RUN_S) return true;
  return timeS >= traffic.endS && !objects.some((object) => world.approaches(object));
}

/** Notes the first cycle in which each object is in view, and projected to be hit within 5 s. */
function noteThreats(
  world: World,
  cycle: number,
  { radar, camera }: SensorModel,
  showedCycles: number[],
): void {
  world.objects.forEach((object, index) => {
    if (showedCycles[index] < cycle || world.timeToContactS(object) > THREAT_S) return;
    const view = world.look().views[index];
    if (radar.sees(view) || camera.sees(view)) showedCycles[index] = cycle;
  });
}

/**
 * Steps back from contact until a Brake works, and then bisects; -1 if none does. It starts from
 * the late end because an early Brake can fail too, by keeping the car beside a later cut-in.
 */
function latestCycleThatWorks(contactCycle: number, works: (cycle: number) => boolean): number {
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
