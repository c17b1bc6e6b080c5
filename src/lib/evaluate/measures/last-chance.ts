// What the truth and the car allow, whatever the arbiter decides.
import type { Encounter } from "../../sim/encounter.js";
import type { CarSettings } from "../../sim/road/car.js";
import type { RoadObject } from "../../sim/road/road-object.js";
import type { ObjectView } from "../../sim/road/view.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { DWELL_CYCLES, toCycles, toSeconds } from "../../sim/units.js";
import { World } from "../../sim/world.js";
import { THREAT_S } from "./early-alerts.js";

/** No run lasts longer. */
export const MAX_RUN_S = 600;
/** The least that a contact is blamed on an arbiter for: from the threat showing to the last chance. */
const REACTION_S = 0.5;
/** The least time in which to notice a threat: the sensors' delay, and more reports than a ghost gives. */
const NOTICING_S = 0.25;

/** What an encounter holds in store for a car with no driver. */
export interface Avoidability {
  /** When a car that never brakes touches something: null if never, and infinite if not in time. */
  contactS: number | null;
  /** The latest time at which a full Brake, held, still avoids contact. Null if none does. */
  lastChanceS: number | null;
  /** Null when a car that never brakes touches nothing. */
  avoidable: boolean | null;
  /** Given when it touches something. */
  threat?: Threat;
}

/** Why a threat did not show in time. A `sudden` one was in view, but not yet heading for the car. */
export type Excuse = "hidden" | "out-of-view" | "sudden";

/** The object that a car that never brakes would hit, and the cycles in which to avoid it. */
export interface Threat {
  objectId: number;
  showedCycle: number;
  lastChanceCycle: number;
  /** Of that contact. */
  closingMps: number;
  /** Given when it showed too late for any arbiter to notice it by the last chance. */
  excuse?: Excuse;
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
  const coastedTo = (cycle: number): World => {
    const coasting = new World(encounter, car);
    coasting.coastTo(cycle, gapsM[cycle]);
    return coasting;
  };
  const index = objects.indexOf(contact.object);
  const likelyCycle = gapsM.length - toCycles(lastChanceTtcS(contact.closingMps, car));
  // For a car that steers, what is in the path depends on when it braked, so no Brake speaks for another.
  const keepsLane = !encounter.weave && !encounter.egoLaneChanges;
  const lastCycle = lastChanceCycle(gapsM.length, likelyCycle, (cycle) => {
    const result = tryBraking(coastedTo(cycle), index, world.timeS);
    return result === "too-late" && !keepsLane ? "fails" : result;
  });
  const showedCycle = showedCycles[index];
  const avoidable = lastCycle - showedCycle >= toCycles(REACTION_S);
  const dueCycle = lastCycle - toCycles(NOTICING_S);
  const excuse =
    showedCycle <= dueCycle
      ? undefined
      : excuseFor(coastedTo(Math.max(0, dueCycle)).look().views[index], sensors);
  return {
    contactS: world.timeS,
    lastChanceS: lastCycle < 0 ? null : toSeconds(lastCycle),
    avoidable,
    threat: {
      objectId: index + 1,
      showedCycle,
      lastChanceCycle: lastCycle,
      closingMps: contact.closingMps,
      excuse,
    },
  };
}

/** Roughly, for an object that keeps its speed. It only says where to start looking. */
const lastChanceTtcS = (
  closingMps: number,
  { deadTimeS, jerkMps3, decelMps2 }: CarSettings,
): number => deadTimeS + (decelMps2 / jerkMps3 + Math.abs(closingMps) / decelMps2) / 2;

/** How a Brake from one cycle ends. `too-late` means that every later one fails as well. */
type BrakeResult = "works" | "fails" | "too-late";

/**
 * A later Brake leaves the car farther on at every moment. So this one is too late if it hits the
 * threat, and that has stayed in the path since `contactS`, when a car that never brakes would hit it.
 */
function tryBraking(world: World, threatIndex: number, contactS: number): BrakeResult {
  const { car, objects, traffic } = world;
  const threat = objects[threatIndex];
  const mayComeIn = ({ gapM, speedMps }: RoadObject): boolean =>
    gapM > 0 ? speedMps < 0 : speedMps !== 0 || world.timeS <= traffic.endS;
  let stayedInPath = true;
  let restCycles = 0;
  while (world.gapM > 0) {
    if (car.speedMps === 0) {
      restCycles++;
      if (restCycles === DWELL_CYCLES || !objects.some(mayComeIn)) return "works";
    }
    world.advance("Brake");
    if (world.timeS >= contactS && !world.isInPath(threat)) stayedInPath = false;
  }
  return world.lead === threat && stayedInPath && world.timeS >= contactS ? "too-late" : "fails";
}

const isInView = (view: ObjectView, { radar, camera }: SensorModel): boolean =>
  radar.sees(view) || camera.sees(view);

const excuseFor = (view: ObjectView, sensors: SensorModel): Excuse =>
  !view.exposed ? "hidden" : isInView(view, sensors) ? "sudden" : "out-of-view";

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
  sensors: SensorModel,
  showedCycles: number[],
): void {
  world.objects.forEach((object, index) => {
    if (showedCycles[index] < cycle || world.timeToContactS(object) > THREAT_S) return;
    if (isInView(world.look().views[index], sensors)) showedCycles[index] = cycle;
  });
}

/**
 * -1 if no Brake works. The first cycle that is too late is found by growing strides from
 * `likelyCycle`, and then by bisection. An earlier Brake may still fail, as by meeting someone
 * who would have crossed behind the car, so from there each cycle is tried.
 */
function lastChanceCycle(
  contactCycle: number,
  likelyCycle: number,
  resultFrom: (cycle: number) => BrakeResult,
): number {
  let [candidate, tooLate] = [-1, contactCycle];
  let works = false;
  for (let cycle = likelyCycle, stride = 1; tooLate - candidate > 1; stride *= 2) {
    if (cycle <= candidate || cycle >= tooLate) cycle = (candidate + tooLate) >> 1;
    const result = resultFrom(cycle);
    if (result === "too-late") {
      tooLate = cycle;
      cycle -= stride;
    } else {
      candidate = cycle;
      works = result === "works";
      cycle += stride;
    }
  }
  while (!works && candidate >= 0) {
    candidate--;
    works = candidate >= 0 && resultFrom(candidate) === "works";
  }
  return candidate;
}
