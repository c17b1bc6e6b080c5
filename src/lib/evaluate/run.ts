import { locate } from "../arbiters/user-arbiter.js";
import { scriptEndS } from "../sim/encounter.js";
import {
  encounterOf,
  timelineOf,
  type ClosedLoopScenario,
  type OpenLoopScenario,
  type Scenario,
} from "../sim/scenario.js";
import { Sensors } from "../sim/sensors.js";
import { trueTtcS } from "../sim/time-to-contact.js";
import { toSeconds } from "../sim/units.js";
import { World } from "../sim/world.js";
import { appliesTo, sensorsFor, type Bench } from "./bench.js";
import { ClosedLoopScorer, type ClosedLoopScore } from "./closed-loop-score.js";
import { frameOf, type Watcher } from "./frame.js";
import { OpenLoopScorer, type OpenLoopScore } from "./open-loop-score.js";
import type { Evidence } from "./monitor-engine.js";

interface RunId {
  scenario: string;
  seed: number;
}

export type OpenLoopRun = RunId & OpenLoopScore;
export type ClosedLoopRun = RunId & ClosedLoopScore;
export type Run = OpenLoopRun | ClosedLoopRun;

/** Consecutive seeds of one scenario. */
export interface Trials {
  scenario: Scenario;
  firstSeed: number;
  count: number;
}

export function runTrials({ scenario, firstSeed, count }: Trials, bench: Bench): Run[] {
  return Array.from({ length: count }, (_, trial) =>
    scenario.loop === "open"
      ? runOpenLoop(scenario, firstSeed + trial, bench)
      : runClosedLoop(scenario, firstSeed + trial, bench).run,
  );
}

/** The runs of a batch, in order, leaving out scenarios that are not applicable to the arbiter. */
export function runBatch(batch: readonly Trials[], bench: Bench): Run[] {
  return batch
    .filter(({ scenario }) => appliesTo(scenario, bench.arbiter))
    .flatMap((trials) => runTrials(trials, bench));
}

export function runOpenLoop(
  scenario: OpenLoopScenario,
  seed: number,
  bench: Bench,
  watch?: Watcher,
): OpenLoopRun {
  const timeline = timelineOf(scenario, seed);
  const sensors = new Sensors(sensorsFor(scenario, bench), seed);
  const scorer = new OpenLoopScorer();
  let cycle = 0;
  try {
    const arbiter = bench.arbiter.create();
    for (; cycle < timeline.length; cycle++) {
      const lead = timeline[cycle];
      const reports = sensors.observe(lead);
      const decision = arbiter.step(reports);
      scorer.record(lead ? trueTtcS(lead.rangeM, lead.closingMps) : Infinity, decision);
      if (!watch) continue;
      const input = { cycle, timeS: toSeconds(cycle), lead, ego: undefined, reports };
      watch(frameOf({ ...input, firstGhost: sensors.leadReports }, decision, arbiter));
    }
  } catch (error) {
    throw locate(error, bench.arbiter.name, placeOf(scenario, seed, cycle));
  }
  return { scenario: scenario.name, seed, ...scorer.score() };
}

export function runClosedLoop(
  scenario: ClosedLoopScenario,
  seed: number,
  bench: Bench,
  watch?: Watcher,
): { run: ClosedLoopRun; evidence: Evidence } {
  const encounter = encounterOf(scenario, seed);
  const endS = scriptEndS(encounter);
  const world = new World(encounter, bench.car, scenario.driver);
  const sensors = new Sensors(sensorsFor(scenario, bench), seed);
  const scorer = new ClosedLoopScorer();
  let cycle = 0;
  try {
    const arbiter = bench.arbiter.create();
    for (; ; cycle++) {
      const { lead, car, timeToContactS } = world;
      const timeS = toSeconds(cycle);
      const ego = { speedMps: car.speedMps, accelMps2: car.accelMps2 };
      const reports = sensors.observe(lead);
      const decision = arbiter.step(reports, ego);
      const gapM = lead ? lead.rangeM : Infinity;
      scorer.record(
        { gapM, timeToContactS, egoSpeedMps: car.speedMps, decision, scriptEnded: timeS >= endS },
        lead ? lead.closingMps : 0,
      );
      watch?.(
        frameOf(
          { cycle, timeS, lead, ego, reports, firstGhost: sensors.leadReports },
          decision,
          arbiter,
        ),
      );

      const { finish, evidence } = scorer.engine;
      if (finish) {
        return {
          run: { scenario: scenario.name, seed, ...scorer.score(finish, world.leastGapM) },
          evidence,
        };
      }
      world.advance(decision);
    }
  } catch (error) {
    throw locate(error, bench.arbiter.name, placeOf(scenario, seed, cycle));
  }
}

function placeOf(scenario: Scenario, seed: number, cycle: number): string {
  return `scenario ${scenario.name}, seed ${seed}, cycle ${cycle}`;
}
