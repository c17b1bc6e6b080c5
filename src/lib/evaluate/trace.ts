import type { Scenario } from "../sim/scenarios/scenario.js";
import type { Bench } from "./bench.js";
import { earlyBrakeRow } from "./verdicts/expectations.js";
import { frameObserver, type Frame } from "./loop/frames.js";
import { notApplicable } from "./grid.js";
import type { Evidence } from "./measures/monitor-engine.js";
import { acceptanceSuite } from "./rows.js";
import { Runner, type Run } from "./runs/run.js";
import { SuiteTally } from "./verdicts/suite-tally.js";

export interface PlayedRun {
  run: Run;
  /** The evaluator's account of a closed-loop run. */
  evidence: Evidence | null;
  frames: Frame[];
}

export interface Trace extends PlayedRun {
  /** The rows that this run counts against. */
  failedRows: { id: string; title: string }[];
}

/** One run, cycle by cycle. It is the same run that every other command counts for this seed. */
export function playRun(scenario: Scenario, seed: number, bench: Bench): PlayedRun {
  const frames: Frame[] = [];
  const runner = new Runner(scenario, bench);
  const run = runner.run(
    seed,
    frameObserver((frame) => frames.push(frame)),
  );
  if (!run) throw notApplicable(bench.arbiter.name, scenario);
  return { run, evidence: runner.evidence, frames };
}

/** It takes the scenario itself, since a worker's copy of a built-in one would pass for a file. */
export function traceOf(scenario: Scenario, { run, evidence, frames }: PlayedRun): Trace {
  const { scenarios, rows } = acceptanceSuite([scenario]);
  const ours = scenario.isCell ? [earlyBrakeRow(scenarios)] : [];
  const failedRows = new SuiteTally({ scenarios, rows: [...rows, ...ours] })
    .add([run])
    .judge()
    .rows.filter(({ status }) => status === "missed")
    .map(({ id, title }) => ({ id, title }));
  return { run, failedRows, evidence, frames };
}

export const trace = (scenario: Scenario, seed: number, bench: Bench): Trace =>
  traceOf(scenario, playRun(scenario, seed, bench));
