// The encounters of the `people` suite. The order of the draws in each is stored data.
import type { Encounter } from "../encounter.js";
import type { Random } from "../random.js";
import {
  CHILD,
  crosses,
  emerges,
  goesAlong,
  impactLateralM,
  KERB_WALKER,
  RIGHT,
  RUNNER,
  WALKER,
  WALKING_KPH,
  type Traveller,
} from "./people.js";
import { AHEAD_S } from "./rear-end.js";

const half = (random: Random): boolean => random.uniform() < 0.5;
/** As a share of the car's width. */
const nearTheMiddle = (random: Random): number => random.between(0.25, 0.75);
const inLaneM = (random: Random): number => impactLateralM(RIGHT, nearTheMiddle(random));
const cyclist = (random: Random): Omit<Traveller, "lateralM"> => ({
  person: "cyclist",
  alongKph: random.between(15, 20),
});

const walksAcross = (random: Random): Encounter =>
  crosses(random.between(10, 60), {
    ...WALKER,
    side: random.sign(),
    impactShare: nearTheMiddle(random),
    dark: half(random),
  });

const ridesAcross = (random: Random): Encounter =>
  crosses(random.between(20, 60), {
    person: "cyclist",
    crossingKph: random.between(10, 20),
    fromM: 22,
    runUpM: 5,
    side: random.sign(),
  });

function inTheLane(random: Random): Encounter {
  const speedKph = random.between(20, 65);
  const alongKph = half(random) ? 0 : WALKING_KPH;
  const traveller: Traveller = {
    person: "adult",
    alongKph,
    lateralM: inLaneM(random),
    dark: half(random),
  };
  return goesAlong(speedKph, traveller, AHEAD_S);
}

const ridesAhead = (random: Random): Encounter =>
  goesAlong(random.between(30, 80), { ...cyclist(random), lateralM: inLaneM(random) }, AHEAD_S);

const IN_PLAIN_VIEW = [walksAcross, ridesAcross, inTheLane, ridesAhead];

export const PEOPLE_DRAWS = {
  walksAcross,
  runsAcross: (random) =>
    crosses(random.between(10, 60), { ...RUNNER, side: random.sign(), dark: half(random) }),
  hiddenChild: (random) => emerges(random.between(10, 45), { ...CHILD, side: random.sign() }),
  inTheLane,
  ridesAcross,
  ridesAhead,
  onThePavement(random) {
    const [speedKph, alongKph] = [random.between(20, 60), random.between(-1, 1) * WALKING_KPH];
    const lateralM = random.sign() * random.between(1.9, 3);
    return goesAlong(speedKph, { person: "adult", alongKph, lateralM }, AHEAD_S);
  },
  stopsAtTheKerb: (random) =>
    crosses(random.between(10, 40), {
      ...KERB_WALKER,
      side: random.sign(),
      stopsAsideM: random.between(2.2, 3),
    }),
  clearsInTime: (random) =>
    crosses(random.between(20, 50), {
      ...WALKER,
      side: random.sign(),
      aheadS: random.between(1.7, 2.5),
      dark: half(random),
    }),
  overtaken(random) {
    const [speedKph, lateralM] = [random.between(30, 80), random.sign() * random.between(1.9, 2.7)];
    return goesAlong(speedKph, { ...cyclist(random), lateralM }, AHEAD_S);
  },
  anyoneInTheWay: (random) => IN_PLAIN_VIEW[random.integer(0, IN_PLAIN_VIEW.length - 1)](random),
} satisfies Record<string, (random: Random) => Encounter>;
