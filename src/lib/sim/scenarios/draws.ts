import type { Encounter } from "../encounter.js";
import type { ObjectScript } from "../motion/script.js";
import type { Random } from "../random.js";
import { LANE_WIDTH_M, PLATE_BOX, POST, TARGET_BOX } from "../road/road-object.js";
import { fromKph, OPERATING_KPH } from "../units.js";
import { benignEncounter, benignTimeline } from "./benign-following.js";
import { cutIn, cutInLimitS, cutOut } from "./cutting.js";
import { PEOPLE_DRAWS } from "./people-draws.js";
import {
  AHEAD_S,
  behindLead,
  brakingLeadEncounter,
  emptyRoad,
  steadyLeadEncounter,
} from "./rear-end.js";
import { STREET_DRAWS } from "./street-draws.js";

/** The widest offset in Euro NCAP's extended range. */
const MAX_OFFSET_M = 1.36;
const FOLLOWING_S = 10;
const TRUCK = { name: "truck", widthM: 2.55, lengthM: 12 };
const MOTORCYCLE = { name: "motorcycle", widthM: 0.79, lengthM: 2.08 };
const PARKING_SPACE_M = TARGET_BOX.lengthM + 2;

const offsetM = (random: Random): number => random.between(-MAX_OFFSET_M, MAX_OFFSET_M);

function stoppedOnBend(random: Random, lanesAside: number): Encounter {
  const lateralM = lanesAside * LANE_WIDTH_M;
  return {
    ...steadyLeadEncounter(random.between(30, 80), 0, AHEAD_S, { lateralM }),
    curvaturePerM: random.sign() / random.between(250, 1000),
  };
}

/** A stopped car in the lane, which is `place` in a list of others that stand to both sides. */
function stoppedAmong(
  random: Random,
  { count, place }: { count: number; place: number },
  other: (
    index: number,
    stoppedGapM: number,
  ) => Omit<ObjectScript, "speeds"> & { lateralM: number },
): Encounter {
  const lateralM = random.between(-0.5, 0.5);
  const street = steadyLeadEncounter(random.between(20, 60), 0, AHEAD_S, { lateralM });
  const [stopped] = street.objects;
  const others = Array.from({ length: count }, (_, index): ObjectScript => {
    const one = other(index, stopped.gapM);
    return { ...one, lateralM: one.lateralM * (-1) ** index, speeds: stopped.speeds };
  });
  return { ...street, objects: others.toSpliced(place, 0, stopped) };
}

function nearlyCentred(random: Random, confidence?: number): Encounter {
  const lateralM = random.between(-0.8, 0.8);
  return steadyLeadEncounter(random.between(30, 80), 0, AHEAD_S, { lateralM, confidence });
}

/** Encounters that the seed shapes. The order of the draws in each is stored data. */
export const DRAWS = {
  ...STREET_DRAWS,
  ...PEOPLE_DRAWS,
  benign: benignEncounter,
  benignTimeline,
  emptyRoad: (random) => emptyRoad(random.between(OPERATING_KPH.min, OPERATING_KPH.max)),
  overlap(random) {
    const speedKph = random.between(10, 100);
    const leadKph = random.uniform() < 0.5 && speedKph > 30 ? 20 : 0;
    return steadyLeadEncounter(speedKph, leadKph, AHEAD_S, { lateralM: offsetM(random) });
  },
  brakingLead(random) {
    const speedKph = random.between(30, 130);
    const lead = { speedKph, gapM: fromKph(speedKph), decelMps2: 4 };
    return brakingLeadEncounter(lead, { lateralM: offsetM(random) });
  },
  cutIn(random) {
    const [speedKph, slowerKph] = [random.between(40, 120), random.between(10, 35)];
    const peakLateralMps = random.between(0.7, 2);
    const ttcS = cutInLimitS(fromKph(slowerKph)) + random.uniform();
    return cutIn({ speedKph, slowerKph, peakLateralMps, ttcS, side: random.sign() });
  },
  cutOut(random) {
    const [speedKph, ttcS] = [random.between(30, 70), random.between(2, 3)];
    return cutOut({ speedKph, ttcS, headwayS: 1.5, peakLateralMps: 2, side: random.sign() });
  },
  warnFirst(random) {
    const speedKph = random.between(50, 100);
    const gapM = fromKph(speedKph) * random.between(1, 2);
    return brakingLeadEncounter({ speedKph, gapM, decelMps2: random.between(2, 4) });
  },
  passingClose(random) {
    const lateralM = random.sign() * random.between(2.3, 3.2);
    return steadyLeadEncounter(random.between(20, 100), 0, AHEAD_S, { name: "parked", lateralM });
  },
  nextLaneBrakes(random) {
    const neighbour = { speedKph: random.between(40, 130), gapM: 25, decelMps2: 6 };
    const lateralM = random.sign() * LANE_WIDTH_M;
    return brakingLeadEncounter(neighbour, { name: "neighbour", lateralM });
  },
  plate: (random) => overPlate(random.between(50, 100)),
  bendOwnLane: (random) => stoppedOnBend(random, 0),
  bendNextLane: (random) => stoppedOnBend(random, random.sign()),
  wideLead(random) {
    const lateralM = random.sign() * random.between(1.6, 1.85);
    return steadyLeadEncounter(random.between(20, 70), 0, AHEAD_S, { ...TRUCK, lateralM });
  },
  narrowNeighbour(random) {
    const lateralM = random.sign() * random.between(1.7, 2);
    return steadyLeadEncounter(random.between(20, 70), 0, AHEAD_S, { ...MOTORCYCLE, lateralM });
  },
  crowded: (random) =>
    stoppedAmong(random, { count: 12, place: 12 }, (index, stoppedGapM) => ({
      name: `parked ${index + 1}`,
      gapM: stoppedGapM + (Math.floor(index / 2) - 2) * PARKING_SPACE_M,
      lateralM: random.between(3, 4),
    })),
  anyOrder: (random) =>
    stoppedAmong(random, { count: 20, place: random.integer(0, 20) }, (index, stoppedGapM) => ({
      ...POST,
      name: `post ${index + 1}`,
      gapM: stoppedGapM + index * 3,
      lateralM: random.between(4, 8),
    })),
  nearlyCentred: (random) => nearlyCentred(random),
  faintLead: (random) => nearlyCentred(random, random.between(0.55, 0.9)),
  faintEcho(random) {
    const [speedKph, confidence] = [random.between(50, 100), random.between(0.1, 0.29)];
    const echo = { name: "echo", objectClass: "harmless", confidence } as const;
    return steadyLeadEncounter(speedKph, speedKph - 30, AHEAD_S, echo);
  },
  following(random) {
    const speedMps = fromKph(random.between(30, 130));
    return { ...behindLead(speedMps, 2 * speedMps, [[0, speedMps]]), untilS: FOLLOWING_S };
  },
  narrowLead(random) {
    const lateralM = random.between(-0.5, 0.5);
    return steadyLeadEncounter(random.between(20, 70), 0, AHEAD_S, { ...MOTORCYCLE, lateralM });
  },
  tightBend: (random) => ({
    ...steadyLeadEncounter(random.between(20, 50), 0, AHEAD_S),
    curvaturePerM: random.sign() / random.between(60, 150),
  }),
  waiting: (random) => ({ ...behindLead(0, random.between(2, 8), [[0, 0]]), untilS: FOLLOWING_S }),
  topSpeed(random) {
    const speedKph = random.between(130, OPERATING_KPH.max);
    return steadyLeadEncounter(speedKph, speedKph - random.between(30, 70), AHEAD_S);
  },
  secondThreat(random) {
    const first = steadyLeadEncounter(100, 60, AHEAD_S, { leavesS: 10 });
    const second = { name: "stopped", gapM: 80, appearsS: random.between(75, 90) };
    return { ...first, objects: [...first.objects, { ...second, speeds: [[0, 0]] }] };
  },
} satisfies Record<string, (random: Random) => Encounter>;

export function overPlate(speedKph: number): Encounter {
  const plate = { name: "plate", objectClass: "harmless", ...PLATE_BOX, lateralM: 0 } as const;
  return steadyLeadEncounter(speedKph, 0, AHEAD_S, plate);
}
