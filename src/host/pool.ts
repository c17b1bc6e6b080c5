import { availableParallelism } from "node:os";
import { setImmediate as breathe } from "node:timers/promises";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { tallyGrid, type Pool, type Task } from "../lib/evaluate/grid.js";
import { planFor, type Sampling } from "../lib/evaluate/runs/plan.js";
import { runBatch, type Run } from "../lib/evaluate/runs/run.js";
import type { SuiteTally } from "../lib/evaluate/verdicts/suite-tally.js";
import type { Suite } from "../lib/evaluate/verdicts/suite.js";
import { isVariation } from "../lib/evaluate/runs/variation.js";
import { InputError, messageOf } from "../lib/input-error.js";
import { Benches } from "./open-bench.js";
import { progressBar } from "./terminal/progress.js";
import { threadEntry } from "./threads/thread-entry.js";
import type { Reply } from "./threads/worker.js";

const BATCH_RUNS = 500;
/** Another process answers far more slowly, and progress should still show. */
const PROGRAM_BATCH_RUNS = 10;
/** Below this, starting threads takes longer than the runs. */
const MIN_RUNS_FOR_THREADS = 5000;
/** Each case of a variation has a last chance of its own to find, which replays it many times. */
const CASE_COST_RUNS = 10;
const TASKS_AHEAD_PER_WORKER = 4;

export interface Job {
  specs: readonly BenchSpec[];
  /** On each bench. */
  runs: number;
  /** The work of each, counted in ordinary runs. */
  runCost?: number;
  workers?: number;
}

type Threads = Pick<Pool, "run" | "tasksAhead"> & { close(): void | Promise<void> };

/** Lends a pool that suits the job, with a progress bar. */
export async function withPool<Result>(
  job: Job,
  use: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const total = job.runs * job.specs.length;
  const { runCost = 1 } = job;
  const hasProgram = job.specs.some(({ program }) => program);
  const count =
    job.workers ??
    (total * runCost < MIN_RUNS_FOR_THREADS || hasProgram ? 1 : availableParallelism());
  const threads = count === 1 ? thisThread() : await workerThreads(count);
  const progress = await progressBar(total);
  try {
    return await use({
      ...threads,
      batchRuns: hasProgram ? PROGRAM_BATCH_RUNS : Math.ceil(BATCH_RUNS / runCost),
      onProgress: (runs) => progress?.increment(runs),
    });
  } finally {
    progress?.stop();
    await threads.close();
  }
}

/** Each bench's tally of a suite. `take` is shown every batch of runs as well. */
export function tallySuite(
  specs: readonly BenchSpec[],
  suite: Suite,
  options: Sampling & { workers?: number },
  take?: (runs: Run[][]) => void | Promise<void>,
): Promise<SuiteTally[]> {
  const { trials, workers } = options;
  const runCost = suite.scenarios.some(isVariation) ? 1 + CASE_COST_RUNS / trials : 1;
  const job = { specs, runs: planFor(suite.scenarios, options).runs, runCost, workers };
  return withPool(job, (pool) => tallyGrid(pool, specs, suite, options, take));
}

function thisThread(): Threads {
  const benches = new Benches();
  let queue: Promise<unknown> = Promise.resolve();
  const runNow = async ({ spec, batch }: Task): Promise<Run[]> => {
    const runs = runBatch(batch, await benches.open(spec));
    await breathe();
    return runs;
  };
  return {
    // In turn, so that after a failure no later task starts.
    run: (task) => (queue = queue.then(() => runNow(task))) as Promise<Run[]>,
    tasksAhead: 0,
    close: () => benches.close(),
  };
}

async function workerThreads(count: number): Promise<Threads> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Task, Reply>({
    ...threadEntry("./worker"),
    minThreads: count,
    maxThreads: count,
    // The next task is already there when a thread finishes one.
    concurrentTasksPerWorker: 2,
    atomics: "disabled",
  });
  const died = (error: unknown): Reply => ({
    inputError: `a worker died, so there is no result: ${messageOf(error)}`,
  });
  let idleDeath: Reply | undefined;
  pool.on("error", (error) => (idleDeath ??= died(error)));
  return {
    async run(task) {
      const finished = await pool.run(task).catch(died);
      const reply = idleDeath ?? finished;
      if ("inputError" in reply) throw new InputError(reply.inputError);
      return reply.runs;
    },
    tasksAhead: count * TASKS_AHEAD_PER_WORKER,
    close: () => pool.destroy(),
  };
}
