// Pedestrians and cyclists, for the `people` suite, the protocols and the search alike.
import type { Crossing } from "../motion/crossing.js";
import type { ObjectScript, ScriptedEncounter } from "../motion/script.js";
import { CAR_BOX, PEOPLE, type Person } from "../road/road-object.js";
import { fromKph } from "../units.js";
import { steadyLeadEncounter } from "./rear-end.js";

/** When a car that never brakes gets to where someone crosses. */
export const ARRIVAL_S = 6;
export const WALKING_KPH = 5;
export const LEFT = 1;
export const RIGHT = -1;

/** Someone who crosses, in a protocol's units. */
export interface Crosser extends Pick<ObjectScript, "hiddenBeyondM"> {
  person: Person;
  crossingKph: number;
  /** Where they wait, from the car's centre line. */
  fromM: number;
  runUpM: number;
  /** `LEFT` or `RIGHT`: where they come from. */
  side: number;
  /** The impact point, as a share of the car's width from that side. The default is the middle. */
  impactShare?: number;
  /** They get there so long before the car. */
  aheadS?: number;
  /** They never get there, but stop this far from the centre line. */
  stopsAsideM?: number;
  dark?: boolean;
}

/** Who comes, how fast and from how far, on either side. */
type Approach = Omit<Crosser, "side">;

export const WALKER: Approach = { person: "adult", crossingKph: WALKING_KPH, fromM: 4, runUpM: 1 };
export const RUNNER: Approach = { person: "adult", crossingKph: 8, fromM: 6, runUpM: 1.5 };
/** From far enough to be at full speed before any stop. */
export const KERB_WALKER: Approach = { ...WALKER, fromM: 6 };
export const CHILD: Approach = { ...WALKER, person: "child" };

/** A walker comes to rest in a step. */
export const STOPPING_M = 0.6;

/** Euro NCAP's CPNCO: this far from each other, from the child and from the car's side. */
const PARKED_APART_M = 1;
const PARKED_BOX = { widthM: 1.8, lengthM: 4.4 };

export const impactLateralM = (side: number, impactShare: number): number =>
  side * (0.5 - impactShare) * CAR_BOX.widthM + 0;

const bodyOf = (person: Person, dark = false): Partial<ObjectScript> & { name: string } => ({
  name: person,
  ...PEOPLE[person],
  ...(dark && { visibility: "dark" }),
});

export function crosses(speedKph: number, crosser: Crosser): ScriptedEncounter {
  const { person, side, runUpM, impactShare = 0.5, aheadS = 0, stopsAsideM } = crosser;
  const egoSpeedMps = fromKph(speedKph);
  const crossing: Crossing = {
    speedMps: fromKph(crosser.crossingKph),
    runUpM,
    atLateralM: impactLateralM(side, impactShare),
    atS: ARRIVAL_S - aheadS,
    stop: stopsAsideM ? { lateralM: side * stopsAsideM, overM: STOPPING_M } : undefined,
  };
  const script: ObjectScript = {
    ...bodyOf(person, crosser.dark),
    gapM: egoSpeedMps * ARRIVAL_S,
    speeds: [[0, 0]],
    lateralM: side * crosser.fromM,
    hiddenBeyondM: crosser.hiddenBeyondM,
    crossing,
  };
  return { egoSpeedMps, objects: [script] };
}

/** They cross from behind two parked cars, which leave `roomM` beside the car. More room moves them out too. */
export function emerges(
  speedKph: number,
  crosser: Crosser,
  roomM = PARKED_APART_M,
): ScriptedEncounter {
  const fromM = crosser.fromM + roomM - PARKED_APART_M;
  const { egoSpeedMps, objects } = crosses(speedKph, { ...crosser, fromM });
  const parked = [2, 1].map((place, index): ObjectScript => ({
    name: `parked ${index + 1}`,
    ...PARKED_BOX,
    gapM: objects[0].gapM - place * (PARKED_APART_M + PARKED_BOX.lengthM),
    lateralM: crosser.side * (roomM + (CAR_BOX.widthM + PARKED_BOX.widthM) / 2),
    speeds: [[0, 0]],
  }));
  return { egoSpeedMps, objects: [...parked, ...objects] };
}

/** Someone who stands, or goes along the road: towards the car if `alongKph` is negative. */
export interface Traveller {
  person: Person;
  alongKph: number;
  lateralM: number;
  dark?: boolean;
}

export const goesAlong = (
  speedKph: number,
  traveller: Traveller,
  startTtcS: number,
): ScriptedEncounter =>
  steadyLeadEncounter(speedKph, traveller.alongKph, startTtcS, {
    ...bodyOf(traveller.person, traveller.dark),
    lateralM: traveller.lateralM,
  });
