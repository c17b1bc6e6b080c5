import type { Encounter } from "../encounter.js";
import type { Random } from "../random.js";
import { LANE_WIDTH_M, PLATE_BOX } from "../road/road-object.js";
import { fromKph, OPERATING_KPH } from "../units.js";
import { benignEncounter, benignTimeline } from "./benign-following.js";
import { cutIn, cutInLimitS, cutOut } from "./cutting.js";
import { brakingLeadEncounter, emptyRoad, steadyLeadEncounter } from "./rear-end.js";

const AHEAD_S = 5;
/** The widest offset in Euro NCAP's extended range. */
const MAX_OFFSET_M = 1.36;

const side = (random: Random): number => (random.uniform() < 0.5 ? 1 : -1);
const offsetM = (random: Random): number => random.between(-MAX_OFFSET_M, MAX_OFFSET_M);

function stoppedOnBend(random: Random, lanesAside: number): Encounter {
  const lateralM = lanesAside * LANE_WIDTH_M;
  return {
    ...steadyLeadEncounter(random.between(30, 80), 0, AHEAD_S, { lateralM }),
    curvaturePerM: side(random) / random.between(250, 1000),
  };
}

/** Encounters that the seed shapes. The order of the draws in each is stored data. */
export const DRAWS = {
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
    return cutIn({ speedKph, slowerKph, peakLateralMps, ttcS, side: side(random) });
  },
  cutOut(random) {
    const [speedKph, ttcS] = [random.between(30, 70), random.between(2, 3)];
    return cutOut({ speedKph, ttcS, headwayS: 1.5, peakLateralMps: 2, side: side(random) });
  },
  warnFirst(random) {
    const speedKph = random.between(50, 100);
    const gapM = fromKph(speedKph) * random.between(1, 2);
    return brakingLeadEncounter({ speedKph, gapM, decelMps2: random.between(2, 4) });
  },
  passingClose(random) {
    const lateralM = side(random) * random.between(2.3, 3.2);
    return steadyLeadEncounter(random.between(20, 100), 0, AHEAD_S, { name: "parked", lateralM });
  },
  nextLaneBrakes(random) {
    const neighbour = { speedKph: random.between(40, 130), gapM: 25, decelMps2: 6 };
    const lateralM = side(random) * LANE_WIDTH_M;
    return brakingLeadEncounter(neighbour, { name: "neighbour", lateralM });
  },
  plate: (random) => overPlate(random.between(50, 100)),
  bendOwnLane: (random) => stoppedOnBend(random, 0),
  bendNextLane: (random) => stoppedOnBend(random, side(random)),
} satisfies Record<string, (random: Random) => Encounter>;

export function overPlate(speedKph: number): Encounter {
  const plate = { name: "plate", objectClass: "harmless", ...PLATE_BOX, lateralM: 0 } as const;
  return steadyLeadEncounter(speedKph, 0, AHEAD_S, plate);
}
