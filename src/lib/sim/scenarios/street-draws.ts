// The encounters of the `faults` and `street` suites. The order of the draws in each is stored data.
import type { Encounter } from "../encounter.js";
import type { ObjectScript, Start } from "../motion/script.js";
import type { Random } from "../random.js";
import { LANE_WIDTH_M, POST } from "../road/road-object.js";
import { fromKph } from "../units.js";
import {
  AHEAD_S,
  behindLead,
  brakingLeadEncounter,
  QUIET_S,
  steadyLeadEncounter,
} from "./rear-end.js";

const S_BEND = { changesAfterS: 4, overM: 30 };
const ROADSIDE_S = 8;

const within = (random: Random, limitM: number): { lateralM: number } => ({
  lateralM: random.between(-limitM, limitM),
});

const weaveOf = (random: Random): Start["weave"] => ({
  amplitudeM: random.sign() * random.between(0.1, 0.25),
  periodS: random.between(3, 6),
});

/** So many objects, one behind another, at rest unless `first` says otherwise. */
function row(
  count: number,
  apartM: number,
  { name, gapM, ...first }: Omit<ObjectScript, "speeds"> & Partial<ObjectScript>,
): ObjectScript[] {
  return Array.from({ length: count }, (_, index) => ({
    speeds: [[0, 0]],
    ...first,
    name: `${name} ${index + 1}`,
    gapM: gapM + index * apartM,
  }));
}

function pastStoppedCars(
  random: Random,
  speedKph: number,
  asideM: number,
  name: string,
): Encounter {
  const egoSpeedMps = fromKph(speedKph);
  const first = { name, gapM: AHEAD_S * egoSpeedMps, lateralM: random.sign() * asideM };
  return { egoSpeedMps, objects: row(8, random.between(7, 20), first) };
}

function following(random: Random, headwayS: number, untilS: number): Encounter {
  const speedMps = fromKph(random.between(30, 130));
  const lead = behindLead(speedMps, headwayS * speedMps, [[0, speedMps]], within(random, 0.8));
  return { ...lead, untilS };
}

export const STREET_DRAWS = {
  slowerLead: (random) =>
    steadyLeadEncounter(random.between(50, 100), 20, AHEAD_S, within(random, 0.8)),
  firmBraking(random) {
    const speedKph = random.between(50, 100);
    const lead = { speedKph, gapM: 1.5 * fromKph(speedKph), decelMps2: 4 };
    return brakingLeadEncounter(lead, within(random, 0.8));
  },
  closeFollowing: (random) => following(random, random.between(1, 2), 12),
  passingWide(random) {
    const lateralM = random.sign() * random.between(3, 3.5);
    return steadyLeadEncounter(random.between(30, 100), 0, AHEAD_S, { name: "parked", lateralM });
  },
  weavePastQueue: (random) => ({
    ...pastStoppedCars(random, random.between(60, 110), 3.3, "queued"),
    weave: weaveOf(random),
  }),
  weaveAtThreat: (random) => ({
    ...steadyLeadEncounter(random.between(30, 80), 0, AHEAD_S, within(random, 0.5)),
    weave: weaveOf(random),
  }),
  sBend(random) {
    const egoSpeedMps = fromKph(random.between(40, 70));
    const curvaturePerM = random.sign() / random.between(200, 400);
    const changesAtM = S_BEND.changesAfterS * egoSpeedMps;
    // They are met before, in and after the change.
    const objects = row(5, 2 * egoSpeedMps, {
      name: "oncoming",
      gapM: 2 * egoSpeedMps * random.between(3, 4),
      lateralM: LANE_WIDTH_M,
      speeds: [[0, -egoSpeedMps]],
    });
    const curvatures = [
      [changesAtM, curvaturePerM],
      [changesAtM + S_BEND.overM, -curvaturePerM],
    ] as const;
    return { egoSpeedMps, objects, curvatures };
  },
  parkedCars: (random) => pastStoppedCars(random, random.between(40, 80), 2.6, "parked"),
  stoppedInTown: (random) =>
    steadyLeadEncounter(random.between(40, 80), 0, AHEAD_S, within(random, 0.7)),
  closingGently(random) {
    const speedMps = fromKph(random.between(30, 60));
    return behindLead(speedMps, 1.5 * speedMps, [[0, speedMps - fromKph(4)]], { leavesS: 6 });
  },
  backingUp: (random) =>
    steadyLeadEncounter(random.between(10, 20), -10, AHEAD_S, within(random, 0.5)),
  roadside(random) {
    const egoSpeedMps = fromKph(random.between(30, 70));
    const apartM = random.between(2, 15);
    const objects = row(Math.ceil((ROADSIDE_S * egoSpeedMps) / apartM), apartM, {
      ...POST,
      name: "post",
      gapM: AHEAD_S * egoSpeedMps,
      lateralM: random.sign() * random.between(2, 4),
      seenShare: random.between(0.3, 0.9),
    });
    const curvaturePerM = random.uniform() < 0.5 ? 0 : random.between(-1, 1) / 150;
    return { egoSpeedMps, objects, curvaturePerM };
  },
  longFollowing: (random) => following(random, 2, QUIET_S),
} satisfies Record<string, (random: Random) => Encounter>;
