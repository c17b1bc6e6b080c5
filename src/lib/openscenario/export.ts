import { carFor, presetFor } from "../evaluate/bench.js";
import { isOver } from "../evaluate/measures/last-chance.js";
import { InputError } from "../input-error.js";
import { trafficOf, type Encounter } from "../sim/encounter.js";
import type { ScriptedEncounter } from "../sim/motion/script.js";
import { Car } from "../sim/road/car.js";
import { Route } from "../sim/road/route.js";
import { encounterOf, type Scenario } from "../sim/scenarios/scenario.js";
import { TICK_S } from "../sim/units.js";
import { World } from "../sim/world.js";
import { OpenScenario } from "./open.js";
import { RoadPlan } from "./write-road.js";
import { CAR_NAME, writeScenario } from "./write-scenario.js";

export interface Exported {
  xosc: string;
  xodr: string;
  /** The farthest that any object gets from its script, when the files are read back. */
  deviationM: number;
  /** What the scenario has and the files do not. */
  leftBehind: string[];
}

/** Further from its script than this, an object would be in another encounter. */
const MAX_DEVIATION_M = 2;

/** A scenario's motion, as OpenSCENARIO with its road. The seed matters where traffic is drawn. */
export function exportScenario(
  scenario: Scenario,
  { seed, date, roadPath }: { seed: number; date: string; roadPath: string },
): Exported {
  const refuse = (why: string): InputError =>
    new InputError(`cannot export ${scenario.name}: ${why}`);
  const encounter = encounterOf(scenario, seed);
  if ("storyboard" in encounter) throw refuse("it is OpenSCENARIO already");
  if ("timeline" in encounter || scenario.openLoop)
    throw refuse("it is an open loop, with no car that moves");
  if (Route.of(encounter)) throw refuse("its road winds, or its car steers");
  if (encounter.objects.some(({ speeds }) => speeds.some(([, speedMps]) => speedMps < 0)))
    throw refuse("an object comes towards the car");
  const crosser = encounter.objects.find(({ crossing }) => crossing);
  if (crosser)
    throw refuse(
      `${crosser.name} crosses the road, which takes a trajectory, and only motion along a lane is written`,
    );
  if (encounter.objects.some(({ name }) => name === CAR_NAME)) {
    throw refuse(`an object is called ${CAR_NAME}, which is the car's name there`);
  }

  const road = new RoadPlan(encounter);
  const header = { description: scenario.title, date, roadPath };
  const xosc = writeScenario(encounter, unbrakedEndS(encounter), road, header);
  const xodr = road.toOpenDrive();
  let readBack: Encounter;
  try {
    const read = (path: string): string => (path === roadPath ? xodr : xosc);
    const files = { read, locate: () => roadPath, list: () => [] };
    readBack = encounterOf(new OpenScenario("the export", files).scenario(), seed);
  } catch (error) {
    throw error instanceof InputError ? refuse(error.message) : error;
  }
  const deviationM = deviationBetween(encounter, readBack);
  if (deviationM > MAX_DEVIATION_M) {
    throw refuse(
      `an object would be ${deviationM.toFixed(1)} m from its script, as happens when one changes lane at a crawl, or as it appears`,
    );
  }
  return { xosc, xodr, deviationM, leftBehind: leftBehindOf(scenario, encounter) };
}

/** When all is over for a car that never brakes. */
function unbrakedEndS(encounter: Encounter): number {
  const world = new World(encounter, carFor({}, {}));
  while (!isOver(world)) world.advance("NoAction");
  return world.timeS;
}

/** Until the scripts end, for a car that keeps its speed. */
function deviationBetween(original: ScriptedEncounter, copy: Encounter): number {
  const car = new Car(original.egoSpeedMps, carFor({}, {}));
  const [ours, theirs] = [trafficOf(original), trafficOf(copy)];
  let deviationM = 0;
  for (let tick = 1; (tick - 1) * TICK_S <= ours.endS; tick++) {
    car.tick();
    for (const traffic of [ours, theirs]) traffic.moveTo(tick, car);
    for (const [index, { present, gapM, lateralM }] of ours.objects.entries()) {
      const other = theirs.objects[index];
      if (present)
        deviationM = Math.max(deviationM, Math.hypot(gapM - other.gapM, lateralM - other.lateralM));
    }
  }
  return deviationM;
}

function leftBehindOf(scenario: Scenario, { objects }: ScriptedEncounter): string[] {
  const has = (part: object = {}): boolean => Object.values(part).some((one) => one !== undefined);
  const { expect = "no-contact" } = scenario;
  return [
    `its expectation, ${expect}`,
    presetFor({}, scenario) !== "road" && `its ${presetFor({}, scenario)} sensors`,
    has(scenario.sensors) && "its sensor settings",
    has(scenario.blind) && "its blinded channels",
    has(scenario.faults) && "its faults",
    has(scenario.car) && "its car's brake settings",
    has(scenario.driver) && "its driver",
    has(scenario.alsoSeeds) && "its seeds",
    objects.some(({ objectClass }) => objectClass === "harmless") &&
      "that a plate or a sign is harmless, which only guardian reads: elsewhere it is a flat patch",
    objects.some(({ visibility }) => visibility !== undefined) &&
      "the shorter reach at which people are seen, by day or in the dark",
    objects.some(({ hiddenBeyondM }) => hiddenBeyondM !== undefined) &&
      "what is hidden far to the side",
    objects.some(({ confidence }) => confidence !== undefined) && "its objects' confidence",
    objects.some(({ seenShare }) => seenShare !== undefined) && "how often its objects are seen",
    objects.some(({ appearsS, leavesS }) => appearsS || leavesS !== undefined) &&
      "an object's absence, which becomes a wait behind the car",
  ].filter((one) => typeof one === "string");
}
