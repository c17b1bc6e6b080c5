import type { BenchSpec } from "../evaluate/bench.js";
import { avoidableContact } from "../evaluate/verdicts/expectations.js";
import { runGrid, type Pool } from "../evaluate/grid.js";
import { planOf, type Trials } from "../evaluate/runs/plan.js";
import type { Run } from "../evaluate/runs/run.js";
import { FaultTally } from "../sim/faults/fault-tally.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { encounterAt, type Point } from "./kinds.js";

/** What counts as a failure, and how bad a run is by it. */
export const HAZARDS = {
  contact: {
    fails: (run: Run) =>
      avoidableContact(run) || (run.finish === "timeout" && run.avoidable === true),
    severity: ({ impactKph = 0 }: Run) => impactKph,
  },
  "early-brake": {
    // Where no arbiter could avoid contact, no scenario file could ask for a timely Brake.
    fails: ({ earlyBrake, avoidable }: Run) => earlyBrake === true && avoidable !== false,
    // On the scale of an impact speed, by the time to spare. A Brake for nothing has the most.
    severity: ({ marginS }: Run) => 10 * Math.min(3, Math.max(1.5, marginS ?? 3)),
  },
};

export type Hazard = keyof typeof HAZARDS;
export const HAZARD_NAMES = Object.keys(HAZARDS) as Hazard[];

/** A point, and the first seed to run it from. */
export interface Probe {
  point: Point;
  seed: number;
}

export interface Tried extends Probe {
  run: Run;
}

export function scenarioAt(point: Point): Scenario {
  return {
    name: point.kind,
    title: point.kind,
    encounter: encounterAt(point) as Scenario["encounter"],
    faults: point.fault === undefined ? undefined : [point.fault],
  };
}

/** Runs points on one bench, through the one grid, and counts what that costs. */
export class CandidateRunner {
  runs = 0;
  readonly faults = new FaultTally();

  constructor(
    private readonly pool: Pool,
    private readonly spec: BenchSpec,
  ) {}

  /** In order, with `count` runs a probe. Each point must make sense. */
  async each(probes: readonly Probe[], count: number): Promise<Run[][]> {
    const runs = await this.run(
      probes.map(({ point, seed }) => ({ scenario: scenarioAt(point), firstSeed: seed, count })),
    );
    return probes.map((_, index) => runs.slice(index * count, (index + 1) * count));
  }

  async once(probes: readonly Probe[]): Promise<Tried[]> {
    return (await this.each(probes, 1)).map(([run], index) => ({ ...probes[index], run }));
  }

  async run(trials: readonly Trials[]): Promise<Run[]> {
    const runs: Run[] = [];
    for await (const [batch] of runGrid(this.pool, [this.spec], planOf(trials)))
      runs.push(...batch);
    this.runs += runs.length;
    for (const run of runs) this.faults.add(run.faults);
    return runs;
  }
}
