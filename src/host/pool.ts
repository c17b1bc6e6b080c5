import { availableParallelism } from "node:os";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { tallyGrid, type Pool } from "../lib/evaluate/grid.js";
import { planFor, type Sampling } from "../lib/evaluate/runs/plan.js";
import type { Run } from "../lib/evaluate/runs/run.js";
import { isVariation } from "../lib/evaluate/runs/variation.js";
import type { SuiteTally } from "../lib/evaluate/verdicts/suite-tally.js";
import type { Suite } from "../lib/evaluate/verdicts/suite.js";
import { isLibrary } from "./open-bench.js";
import { progressBar } from "./terminal/progress.js";
import type { InputOf, Job, ResultOf } from "./threads/tasks.js";
import { startProcesses, startThreads } from "./threads/threads.js";

const BATCH_RUNS = { min: 100, max: 1000 };
/** So that threads finish together. */
const BATCHES = 60;
/** With several benches, the batches set the order of an export's rows, so this must not change. */
const SHARED_BATCH_RUNS = 500;
/** Another process answers far more slowly, and progress should still show. */
const PROGRAM_BATCH_RUNS = 10;
/** Below this, starting threads takes longer than the runs. */
const MIN_RUNS_FOR_THREADS = 5000;
/** Each case of a variation has a last chance of its own to find, which replays it many times. */
const CASE_COST_RUNS = 10;
const TASKS_AHEAD_PER_THREAD = 8;
/** A build of the site runs its loaders side by side, and gives each a share of the cores. */
const THREADS = Number(process.env.GUARDIAN_THREADS) || availableParallelism();

export interface Workload {
  specs: readonly BenchSpec[];
  /** On each bench. */
  runs: number;
  /** The work of each, counted in ordinary runs. */
  runCost?: number;
  workers?: number;
}

/** A pool that can do the other jobs too, such as playing a recording. */
export interface HostPool extends Pool {
  do<Name extends Job>(spec: BenchSpec, job: Name, input: InputOf<Name>): Promise<ResultOf<Name>>;
}

/** Lends a pool that suits the workload, with a progress bar. */
export async function withPool<Result>(
  workload: Workload,
  use: (pool: HostPool) => Promise<Result>,
): Promise<Result> {
  const total = workload.runs * workload.specs.length;
  const { runCost = 1 } = workload;
  const hasProgram = workload.specs.some(({ program }) => program);
  const isSmall = total * runCost < MIN_RUNS_FOR_THREADS;
  const count = workload.workers ?? (isSmall || hasProgram ? 1 : Math.min(total, THREADS));
  const hasLibrary = workload.specs.some(({ name, program }) => !program && isLibrary(name));
  const threads = await (hasLibrary ? startProcesses(count) : startThreads(count));
  const batchRuns =
    workload.specs.length > 1
      ? SHARED_BATCH_RUNS / runCost
      : Math.min(BATCH_RUNS.max / runCost, Math.max(BATCH_RUNS.min, workload.runs / BATCHES));
  const progress = await progressBar(total);
  try {
    return await use({
      run: ({ spec, batch }) => threads.run({ spec, job: "runs", input: batch }) as Promise<Run[]>,
      do: (spec, job, input) => threads.run({ spec, job, input }) as Promise<never>,
      tasksAhead: count === 1 ? 0 : count * TASKS_AHEAD_PER_THREAD,
      batchRuns: hasProgram ? PROGRAM_BATCH_RUNS : Math.ceil(batchRuns),
      onProgress: (runs) => progress?.increment(runs),
    });
  } finally {
    progress?.stop();
    threads.close();
  }
}

/** One job, where the arbiter can safely run. */
export const onBench: HostPool["do"] = (spec, job, input) =>
  withPool({ specs: [spec], runs: 0 }, (pool) => pool.do(spec, job, input));

/** Each bench's tally of a suite. `take` is shown every batch of runs as well. */
export function tallySuite(
  specs: readonly BenchSpec[],
  suite: Suite,
  options: Sampling & { workers?: number },
  take?: (runs: Run[][]) => void | Promise<void>,
): Promise<SuiteTally[]> {
  const { trials, workers } = options;
  const runCost = suite.scenarios.some(isVariation) ? 1 + CASE_COST_RUNS / trials : 1;
  const workload = { specs, runs: planFor(suite.scenarios, options).runs, runCost, workers };
  return withPool(workload, (pool) => tallyGrid(pool, specs, suite, options, take));
}
