import { availableParallelism } from "node:os";
import { setImmediate as breathe } from "node:timers/promises";
import { batchesOf, runCount } from "../lib/evaluate/plan.js";
import { runBatch, type Run, type Trials } from "../lib/evaluate/run.js";
import { InputError, messageOf } from "../lib/input-error.js";
import { MAX_SEED } from "../lib/sim/random.js";
import { progressBar } from "./terminal/progress.js";
import { openBench, type BenchSpec } from "./open-bench.js";
import { threadEntry } from "./threads/thread-entry.js";
import type { Outcome, Task } from "./worker.js";

const BATCH_RUNS = 500;
/** Another process answers far more slowly, and progress should still show. */
const COMMAND_BATCH_RUNS = 10;
/** Below this, starting threads takes longer than the runs. */
const MIN_RUNS_FOR_THREADS = 5000;
const TASKS_AHEAD_PER_WORKER = 4;

/**
 * Runs a plan under each spec, and yields one array of runs a spec, batch by batch.
 * Batches come in the plan's order for any number of workers, and only a few are held at once.
 */
export async function* runPlan(
  specs: readonly BenchSpec[],
  plan: readonly Trials[],
  workers?: number,
): AsyncGenerator<Run[][]> {
  if (plan.some(({ firstSeed, count }) => firstSeed + count - 1 > MAX_SEED)) {
    throw new InputError(`the seeds would pass ${MAX_SEED}; use a lower --seed or fewer --trials`);
  }
  const total = runCount(plan);
  const hasCommand = specs.some(({ options }) => options.arbiterCommand !== undefined);
  const small = total * specs.length < MIN_RUNS_FOR_THREADS;
  const threads = workers ?? (small || hasCommand ? 1 : availableParallelism());
  const batchRuns = hasCommand ? COMMAND_BATCH_RUNS : Math.ceil(BATCH_RUNS / specs.length);
  const batches = batchesOf(plan, batchRuns);
  const progress = await progressBar(total);
  try {
    for await (const runs of threads === 1
      ? runHere(specs, batches)
      : runInPool(specs, batches, threads)) {
      progress?.increment(runs[0].length);
      yield runs;
    }
  } finally {
    progress?.stop();
  }
}

async function* runHere(
  specs: readonly BenchSpec[],
  batches: Iterable<Trials[]>,
): AsyncGenerator<Run[][]> {
  const benches: Awaited<ReturnType<typeof openBench>>[] = [];
  try {
    for (const spec of specs) benches.push(await openBench(spec));
    for (const batch of batches) {
      yield benches.map((bench) => runBatch(batch, bench));
      await breathe();
    }
  } finally {
    for (const bench of benches) bench.close();
  }
}

async function* runInPool(
  specs: readonly BenchSpec[],
  batches: Iterable<Trials[]>,
  threads: number,
): AsyncGenerator<Run[][]> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Task, Outcome>({
    ...threadEntry("../worker"),
    minThreads: threads,
    maxThreads: threads,
    // The next task is already there when a thread finishes one.
    concurrentTasksPerWorker: 2,
    atomics: "disabled",
  });
  const died = (error: unknown): Outcome => ({
    inputError: `a worker died, so there is no result: ${messageOf(error)}`,
  });
  let idleDeath: Outcome | undefined;
  pool.on("error", (error) => (idleDeath ??= died(error)));

  const pending: Promise<Outcome>[] = [];
  const oldest = async (): Promise<Run[][]> => {
    const finished = (await pending.shift()) as Outcome;
    const outcome = idleDeath ?? finished;
    if ("inputError" in outcome) throw new InputError(outcome.inputError);
    return outcome.runs;
  };
  try {
    for (const batch of batches) {
      pending.push(pool.run({ specs, batch }).catch(died));
      if (pending.length >= threads * TASKS_AHEAD_PER_WORKER) yield await oldest();
    }
    while (pending.length > 0) yield await oldest();
  } finally {
    await pool.destroy();
  }
}
