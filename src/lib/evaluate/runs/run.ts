import { locate } from "../../arbiters/answer.js";
import { askedDecelMps2, decisionOf, withinHalfLane } from "../../arbiters/asking.js";
import type { ExplainingArbiter } from "../../arbiters/factory.js";
import type { EgoState } from "../../guardian/types.js";
import type { CarSettings } from "../../sim/road/car.js";
import type { Encounter } from "../../sim/motion/script.js";
import { encounterOf, type Scenario } from "../../sim/scenarios/scenario.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { Sensors } from "../../sim/sensors/sensors.js";
import { toSeconds } from "../../sim/units.js";
import { World } from "../../sim/world.js";
import { carFor, sensorsFor, type Bench } from "../bench.js";
import { frameOf, type CycleInput, type Watcher } from "../loop/frames.js";
import { avoidabilityOf, type Avoidability } from "../measures/last-chance.js";
import type { Evidence } from "../measures/monitor-engine.js";
import type { Trials } from "./plan.js";
import { Scorer, type Score } from "../measures/outcome.js";

export interface Run extends Score {
  scenario: string;
  seed: number;
}

/** One scenario on one bench, ready to be run from any seed. */
export class Runner {
  /** The evaluator's account of the latest closed-loop run. */
  evidence: Evidence | null = null;

  private readonly sensors: SensorModel;
  private readonly car: CarSettings;
  private latest: { encounter: Encounter; avoidability: Avoidability } | undefined = undefined;
  private cycle = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly bench: Bench,
  ) {
    this.sensors = sensorsFor(bench, scenario);
    this.car = carFor(bench, scenario);
  }

  /** Undefined when the scenario is not applicable to the arbiter. */
  run(seed: number, watch?: Watcher): Run | undefined {
    const { scenario, bench } = this;
    this.cycle = 0;
    try {
      const arbiter = bench.arbiter.create();
      const applies = scenario.openLoop
        ? !arbiter.needsEgo
        : !scenario.needsAllLanes || arbiter.allLanes;
      return applies
        ? { scenario: scenario.name, seed, ...this.loop(arbiter, seed, watch) }
        : undefined;
    } catch (error) {
      const place = `scenario ${scenario.name}, seed ${seed}, cycle ${this.cycle}`;
      throw locate(error, bench.arbiter.name, place);
    }
  }

  /** The one loop: world, sensors, arbiter, score, and back to the world. */
  private loop(arbiter: ExplainingArbiter, seed: number, watch: Watcher | undefined): Score {
    const { scenario, car } = this;
    const { openLoop, driver, expect } = scenario;
    const allLanes = arbiter.allLanes === true;
    const encounter = encounterOf(scenario, seed);
    const world = new World(encounter, car, driver);
    const sensors = new Sensors(this.sensors, seed, world.traffic.lateral);
    const inPathOnly = sensors.givesLateral && !allLanes;
    const scorer = new Scorer(
      world,
      openLoop
        ? undefined
        : {
            car,
            avoidability: this.prospectIn(encounter, allLanes),
            expectsQuiet: expect === "no-alert",
          },
    );
    for (; ; this.cycle++) {
      world.look();
      const reports = sensors.observe(world.targets);
      const ego = openLoop ? undefined : egoOf(world, sensors.givesLateral);
      const answer = arbiter.step(
        inPathOnly ? reports.filter(withinHalfLane) : reports,
        ego,
        sensors.status,
      );
      const finished = scorer.record(answer);
      watch?.(frameOf({ ...truthOf(world, sensors, this.cycle), ego, reports }, answer, arbiter));
      if (finished) break;
      if (openLoop) world.advanceOpenLoop();
      else world.advance(decisionOf(answer), askedDecelMps2(answer));
    }
    this.evidence = scorer.monitors?.evidence ?? null;
    return scorer.score();
  }

  /** A fixed encounter has the same avoidability for every seed. */
  private prospectIn(encounter: Encounter, allLanes: boolean): Avoidability {
    const { car, sensors } = this;
    if (this.latest?.encounter !== encounter) {
      this.latest = {
        encounter,
        avoidability: avoidabilityOf(encounter, car, { sensors, allLanes }),
      };
    }
    return this.latest.avoidability;
  }
}

function egoOf({ car, curvaturePerM }: World, withYaw: boolean): EgoState {
  const { speedMps, accelMps2 } = car;
  return withYaw
    ? { speedMps, accelMps2, yawRateRadps: speedMps * curvaturePerM }
    : { speedMps, accelMps2 };
}

function truthOf(
  world: World,
  sensors: Sensors,
  cycle: number,
): Omit<CycleInput, "ego" | "reports"> {
  return {
    cycle,
    timeS: toSeconds(cycle),
    lead: world.lead?.target ?? null,
    objects: world.traffic.objects.filter(({ present }) => present),
    status: sensors.status,
    firstGhost: sensors.realReports,
  };
}

/** In the order of their seeds. There are none if the scenario is not applicable. */
export function runTrials({ scenario, firstSeed, count }: Trials, bench: Bench): Run[] {
  const runner = new Runner(scenario, bench);
  const runs: Run[] = [];
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const run = runner.run(seed);
    if (!run) break;
    runs.push(run);
  }
  return runs;
}

export const runBatch = (batch: readonly Trials[], bench: Bench): Run[] =>
  batch.flatMap((trials) => runTrials(trials, bench));
