import type { Encounter } from "../../sim/encounter.js";
import type { FaultEffects } from "../../sim/faults/fault-tally.js";
import type { Fault } from "../../sim/faults/fault.js";
import { Injector } from "../../sim/faults/injector.js";
import type { CarSettings } from "../../sim/road/car.js";
import { encounterOf, type Scenario } from "../../sim/scenarios/scenario.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { World } from "../../sim/world.js";
import { carFor, faultsFor, sensorsFor, unchangedSensors, type Bench } from "../bench.js";
import { Loop, type Observer } from "../loop/loop.js";
import { ClosedLoop, OpenLoop, playOpenLoop, type OpenLoopTruth } from "../loop/simulation.js";
import { AlertTiming, ttcCurveOf, type Timing, type TtcCurve } from "../measures/alert-timing.js";
import { avoidabilityOf, type Avoidability } from "../measures/last-chance.js";
import type { Evidence } from "../measures/monitor-engine.js";
import { OutcomeObserver, type Outcome } from "../measures/outcome.js";
import type { Trials } from "./plan.js";

/** How one run went. An open loop has its timing, and a closed one its outcome. */
export interface Run extends Partial<Timing & Outcome> {
  scenario: string;
  seed: number;
  firstWarnTtcS: number | null;
  firstBrakeTtcS: number | null;
  faults?: FaultEffects;
}

/** One scenario on one bench, ready to be run from any seed. */
export class Runner {
  /** The evaluator's account of the latest closed-loop run. */
  evidence: Evidence | null = null;

  private readonly sensors: SensorModel;
  private readonly car: CarSettings;
  private readonly faults: Fault[];
  /** No seed or arbiter can change these, so a fixed encounter has them worked out once. */
  private openTruth: { encounter: Encounter; truth: OpenLoopTruth; curve: TtcCurve } | undefined;
  private closedTruth: { encounter: Encounter; avoidability: Avoidability } | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly bench: Bench,
  ) {
    this.sensors = sensorsFor(bench, scenario);
    this.car = carFor(bench, scenario);
    this.faults = faultsFor(bench, scenario);
  }

  /** Undefined when the scenario is not applicable to the arbiter. */
  run(seed: number, ...observers: Observer[]): Run | undefined {
    const { scenario } = this;
    const encounter = encounterOf(scenario, seed);
    const injector = Injector.of(this.faults, seed);
    const score = scenario.openLoop
      ? this.runOpenLoop(encounter, seed, observers, injector)
      : this.runClosedLoop(encounter, seed, observers, injector);
    if (!score) return undefined;
    const run: Run = { scenario: scenario.name, seed, ...score };
    if (injector) run.faults = injector.effects;
    return run;
  }

  private runOpenLoop(
    encounter: Encounter,
    seed: number,
    more: Observer[],
    injector?: Injector,
  ): Timing | undefined {
    if (this.openTruth?.encounter !== encounter) {
      const truth = playOpenLoop(new World(encounter, this.car), this.sensors);
      this.openTruth = { encounter, truth, curve: ttcCurveOf(truth.scenes) };
    }
    const { truth, curve } = this.openTruth;
    const loop = new Loop(
      this.bench.arbiter,
      new OpenLoop(this.scenario.name, seed, this.sensors, truth),
      injector,
    );
    if (loop.arbiter.needsEgo) return undefined;
    const timing = new AlertTiming(curve);
    loop.play([timing, ...more]);
    return timing.score();
  }

  private runClosedLoop(
    encounter: Encounter,
    seed: number,
    more: Observer[],
    injector?: Injector,
  ): Outcome | undefined {
    const { scenario, sensors, car } = this;
    const world = new World(encounter, car, scenario.driver);
    const loop = new Loop(
      this.bench.arbiter,
      new ClosedLoop(scenario.name, seed, sensors, world),
      injector,
    );
    const { allLanes = false } = loop.arbiter;
    if (scenario.needsAllLanes && !allLanes) return undefined;
    const avoidability = (): Avoidability => this.avoidabilityOf(encounter);
    const expectsQuiet = scenario.expect === "no-alert";
    const outcome = new OutcomeObserver(world, avoidability, { expectsQuiet, allLanes });
    loop.play([outcome, ...more], outcome);
    this.evidence = outcome.monitors.evidence;
    return outcome.score();
  }

  private avoidabilityOf(encounter: Encounter): Avoidability {
    if (this.closedTruth?.encounter !== encounter) {
      const avoidability = avoidabilityOf(encounter, this.car, unchangedSensors(this.scenario));
      this.closedTruth = { encounter, avoidability };
    }
    return this.closedTruth.avoidability;
  }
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
