import type { ObjectScript, ScriptedEncounter } from "../sim/motion/script.js";
import type { SpeedProfile } from "../sim/motion/speed-profile.js";
import { CAR_BOX } from "../sim/road/road-object.js";
import { cutIn, cutOut } from "../sim/scenarios/cutting.js";
import { CHILD, crosses, emerges, KERB_WALKER, WALKER } from "../sim/scenarios/people.js";
import { behindLead, emptyRoad, STEADY_S, steadyLeadEncounter } from "../sim/scenarios/rear-end.js";
import { fromKph } from "../sim/units.js";
import type { AxisName, Values } from "./axes.js";

/** A shape of encounter, which its axes fill in. */
interface Kind {
  axes: readonly AxisName[];
  /** Undefined where the values make no sense together. */
  encounter(values: Values): ScriptedEncounter | undefined;
  /** Completes "At 80 km/h, ...". */
  describe(values: Values): string;
}

const RECOVERY_MPS2 = 2;
/** The highest speed of any protocol's test with people. */
export const MAX_PEOPLE_KPH = 80;
const PEOPLE_KINDS: readonly KindName[] = ["crossing", "stopping-short", "emerging"];
/** Whoever crosses any faster is on a bicycle. */
const MAX_RUNNING_KPH = 10;
/** From so far off, in time and in metres more, that they are at full speed well before the path. */
const CROSSING_FROM = { s: 3, m: 2 };

const offset = ({ offsetM }: Values): Partial<ObjectScript> =>
  offsetM ? { lateralM: offsetM } : {};
const sideOf = ({ side }: Values): number => (side > 0 ? 1 : -1);
const sideWord = (leftward: number): string => (leftward > 0 ? "left" : "right");
const offCentre = ({ offsetM }: Values): string =>
  offsetM ? `, ${Math.abs(offsetM)} m to the ${sideWord(offsetM)}` : "";

function steady(values: Values, leadKph: number): ScriptedEncounter | undefined {
  const { speedKph, startTtcS } = values;
  const sensible = leadKph >= 0 && leadKph <= speedKph - 2;
  return sensible ? steadyLeadEncounter(speedKph, leadKph, startTtcS, offset(values)) : undefined;
}

/** A lead at the car's own speed, which then goes through phases of steady acceleration. */
function following(
  values: Values,
  ...phases: [accelMps2: number, durationS: number][]
): ScriptedEncounter {
  const speedMps = fromKph(values.speedKph);
  const speeds: SpeedProfile[0][] = [[STEADY_S, speedMps]];
  for (const [accelMps2, durationS] of phases) {
    const [fromS, fromMps] = speeds[speeds.length - 1];
    const limitS =
      accelMps2 === 0 ? Infinity : ((accelMps2 < 0 ? 0 : speedMps) - fromMps) / accelMps2;
    const lastsS = Math.min(durationS, limitS);
    if (lastsS > 0.01) speeds.push([fromS + lastsS, Math.max(0, fromMps + accelMps2 * lastsS)]);
  }
  return behindLead(speedMps, speedMps * values.headwayS, speeds, offset(values));
}

const ahead = (v: Values): string =>
  `a lead ${v.headwayS} s ahead${offCentre(v)}${v.offsetM ? "," : ""}`;

const personAt = ({ crossingKph }: Values): "adult" | "cyclist" =>
  crossingKph > MAX_RUNNING_KPH ? "cyclist" : "adult";

/** Simplest first: fewer objects, and then fewer phases. */
export const KINDS = {
  empty: {
    axes: ["speedKph"],
    encounter: ({ speedKph }) => emptyRoad(speedKph),
    describe: () => "an empty road",
  },
  stopped: {
    axes: ["speedKph", "offsetM", "startTtcS"],
    encounter: (v) => steady(v, 0),
    describe: (v) => `a stopped car ${v.startTtcS} s ahead${offCentre(v)}`,
  },
  slower: {
    axes: ["speedKph", "slowerKph", "offsetM", "startTtcS"],
    encounter: (v) => steady(v, v.speedKph - v.slowerKph),
    describe: (v) =>
      `a lead ${v.slowerKph} km/h slower, from a TTC of ${v.startTtcS} s${offCentre(v)}`,
  },
  crawling: {
    axes: ["speedKph", "crawlKph", "offsetM", "startTtcS"],
    encounter: (v) => steady(v, v.crawlKph),
    describe: (v) =>
      `a lead crawling at ${v.crawlKph} km/h, from a TTC of ${v.startTtcS} s${offCentre(v)}`,
  },
  passing: {
    axes: ["speedKph", "asideM", "side", "startTtcS"],
    encounter: (v) =>
      steadyLeadEncounter(v.speedKph, 0, v.startTtcS, {
        name: "parked",
        lateralM: sideOf(v) * v.asideM,
      }),
    describe: (v) => `a parked car ${v.asideM} m to the ${sideWord(v.side)}`,
  },
  braking: {
    axes: ["speedKph", "decelMps2", "headwayS", "offsetM", "endShare"],
    encounter: (v) =>
      following(v, [-v.decelMps2, (fromKph(v.speedKph) * (1 - v.endShare)) / v.decelMps2]),
    describe: (v) =>
      `${ahead(v)} brakes at ${v.decelMps2} m/s² to ${v.endShare ? `${Math.round(v.speedKph * v.endShare)} km/h` : "a stop"}`,
  },
  relenting: {
    axes: ["speedKph", "decelMps2", "headwayS", "brakingS", "offsetM"],
    encounter: (v) => following(v, [-v.decelMps2, v.brakingS], [RECOVERY_MPS2, Infinity]),
    describe: (v) =>
      `${ahead(v)} brakes at ${v.decelMps2} m/s² for ${v.brakingS} s and speeds up again`,
  },
  "two-phase": {
    axes: ["speedKph", "decelMps2", "headwayS", "firstDecelMps2", "brakingS", "pauseS", "offsetM"],
    encounter: (v) =>
      following(v, [-v.firstDecelMps2, v.brakingS], [0, v.pauseS], [-v.decelMps2, Infinity]),
    describe: (v) =>
      `${ahead(v)} brakes at ${v.firstDecelMps2} m/s² for ${v.brakingS} s and${v.pauseS ? `, ${v.pauseS} s later,` : " then"} at ${v.decelMps2} m/s² to a stop`,
  },
  "cut-in": {
    axes: ["speedKph", "cutTtcS", "slowerKph", "lateralMps", "side"],
    encounter: (v) =>
      // A car needs some speed of its own to change lanes.
      fromKph(v.speedKph - v.slowerKph) < v.lateralMps
        ? undefined
        : cutIn({ ...v, side: sideOf(v), peakLateralMps: v.lateralMps, ttcS: v.cutTtcS }),
    describe: (v) =>
      `a car ${v.slowerKph} km/h slower cuts in from the ${sideWord(v.side)} at ${v.lateralMps} m/s, at a TTC of ${v.cutTtcS} s`,
  },
  "cut-out": {
    axes: ["speedKph", "cutTtcS", "headwayS", "lateralMps", "side"],
    encounter: (v) =>
      // Any later or slower, and the lead would drive through the stopped car.
      v.cutTtcS * v.lateralMps < 2.8
        ? undefined
        : cutOut({ ...v, side: sideOf(v), peakLateralMps: v.lateralMps, ttcS: v.cutTtcS }),
    describe: (v) =>
      `a lead ${v.headwayS} s ahead changes out to the ${sideWord(v.side)} at ${v.lateralMps} m/s, ${v.cutTtcS} s before a stopped car`,
  },
  crossing: {
    axes: ["speedKph", "crossingKph", "offsetM", "side"],
    encounter: (v) =>
      crosses(v.speedKph, {
        ...WALKER,
        person: personAt(v),
        crossingKph: v.crossingKph,
        fromM: CROSSING_FROM.m + CROSSING_FROM.s * fromKph(v.crossingKph),
        side: sideOf(v),
        impactShare: 0.5 - (sideOf(v) * v.offsetM) / CAR_BOX.widthM,
      }),
    describe: (v) =>
      `${personAt(v) === "adult" ? "an adult" : "a cyclist"} crosses from the ${sideWord(v.side)} at ${v.crossingKph} km/h${v.offsetM ? `, and is${offCentre(v).slice(1)} as the car gets there` : ""}`,
  },
  "stopping-short": {
    axes: ["speedKph", "walkingKph", "stopsAsideM", "side"],
    encounter: (v) =>
      crosses(v.speedKph, {
        ...KERB_WALKER,
        crossingKph: v.walkingKph,
        side: sideOf(v),
        stopsAsideM: v.stopsAsideM,
      }),
    describe: (v) =>
      `an adult comes from the ${sideWord(v.side)} at ${v.walkingKph} km/h, and stops ${v.stopsAsideM} m aside`,
  },
  emerging: {
    axes: ["speedKph", "walkingKph", "roomM", "side"],
    encounter: (v) =>
      emerges(v.speedKph, { ...CHILD, crossingKph: v.walkingKph, side: sideOf(v) }, v.roomM),
    describe: (v) =>
      `a child comes out at ${v.walkingKph} km/h from behind cars that are parked ${v.roomM} m from the car's ${sideWord(v.side)} side`,
  },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];

/** One encounter. The axes that its kind does not read are plain. */
export interface Point {
  kind: KindName;
  values: Values;
  /** As `parseFault` reads it. */
  fault?: string;
}

export const axesOf = (kind: KindName): readonly AxisName[] => KINDS[kind].axes;

export const hasPeople = (kind: KindName): boolean => PEOPLE_KINDS.includes(kind);

export const encounterAt = ({ kind, values }: Point): ScriptedEncounter | undefined =>
  hasPeople(kind) && values.speedKph > MAX_PEOPLE_KPH ? undefined : KINDS[kind].encounter(values);

export const describePoint = ({ kind, values, fault }: Point): string =>
  `At ${values.speedKph} km/h, ${KINDS[kind].describe(values)}${fault ? `, with the fault ${fault}` : ""}`;

/** Nothing ever heads for the car's path, so that any Brake is early. */
export const isQuiet = (kind: KindName): boolean => kind === "empty" || kind === "passing";

/** Nothing ever enters the car's path, though someone may head for it. */
export const isHarmless = (kind: KindName): boolean => isQuiet(kind) || kind === "stopping-short";
