// The one way to run much: every job on every bench, on whatever threads the caller has.
import { InputError } from "../input-error.js";
import type { BenchSpec } from "./bench.js";
import {
  batchesOf,
  planFor,
  runCount,
  type Plan,
  type Sampling,
  type Trials,
} from "./runs/plan.js";
import type { Run } from "./runs/run.js";
import { SuiteTally } from "./verdicts/suite-tally.js";
import type { Suite } from "./verdicts/suite.js";

/** Many benches share out a batch, so that few runs are held; but a task has a cost of its own. */
const MIN_BATCH_RUNS = 100;

export interface Task {
  spec: BenchSpec;
  batch: readonly Trials[];
}

/** Somewhere to run tasks: this thread, Node's workers or a browser's. */
export interface Pool {
  run(task: Task): Promise<Run[]>;
  /** How many tasks to keep in hand, so that no thread waits. */
  tasksAhead: number;
  batchRuns: number;
  onProgress?(runs: number): void;
}

/**
 * Yields a result for each bench, job by job. They come in the order of the jobs however the pool
 * works, and only a few are held at once.
 */
export async function* acrossGrid<Job, Result>(
  { tasksAhead }: Pool,
  specs: readonly BenchSpec[],
  jobs: Iterable<Job>,
  run: (spec: BenchSpec, job: Job) => Promise<Result>,
): AsyncGenerator<Result[]> {
  const pending: Promise<Result[]>[] = [];
  for (const job of jobs) {
    const started = Promise.all(specs.map((spec) => run(spec, job)));
    // A failure is thrown in its turn, so that it is always the same one that shows.
    started.catch(() => undefined);
    pending.push(started);
    if (pending.length > Math.ceil(tasksAhead / specs.length)) {
      yield await (pending.shift() as Promise<Result[]>);
    }
  }
  for (const last of pending) yield await last;
}

/** Runs a plan on each bench, and yields one array of runs a bench, batch by batch. */
export function runGrid(
  pool: Pool,
  specs: readonly BenchSpec[],
  plan: Plan,
): AsyncGenerator<Run[][]> {
  const sharedRuns = Math.max(MIN_BATCH_RUNS, Math.ceil(pool.batchRuns / specs.length));
  const batches = batchesOf(plan, Math.min(pool.batchRuns, sharedRuns));
  return acrossGrid(pool, specs, batches, async (spec, batch) => {
    const runs = await pool.run({ spec, batch });
    pool.onProgress?.(runCount(batch));
    return runs;
  });
}

type Take = (runs: Run[][]) => void | Promise<void>;

/** Runs a sample of the suite on each bench, and adds it to that bench's tally. */
async function addSample(
  pool: Pool,
  specs: readonly BenchSpec[],
  { scenarios }: Suite,
  sampling: Sampling,
  suiteTallies: readonly SuiteTally[],
  take?: Take,
): Promise<void> {
  for await (const runs of runGrid(pool, specs, planFor(scenarios, sampling))) {
    runs.forEach((ofBench, index) => suiteTallies[index].add(ofBench));
    await take?.(runs);
  }
  const idle = specs.find((_, index) => suiteTallies[index].runs === 0);
  if (idle) throw notApplicable(idle.name, scenarios[0]);
}

/** Each bench's tally of a suite. `take` is shown every batch of runs as well. */
export async function tallyGrid(
  pool: Pool,
  specs: readonly BenchSpec[],
  suite: Suite,
  sampling: Sampling,
  take?: Take,
): Promise<SuiteTally[]> {
  const suiteTallies = specs.map(() => new SuiteTally(suite));
  await addSample(pool, specs, suite, sampling, suiteTallies, take);
  return suiteTallies;
}

/** A bench's tally, after so many trials of each scenario. */
export interface Stage {
  trials: number;
  tally: SuiteTally;
}

/**
 * Adds seeds to one tally, up to each count of trials in turn, for as long as `wantsMore`. Each stage
 * has the runs that `tallyGrid` would make for that count.
 */
export async function tallyInStages(
  pool: Pool,
  spec: BenchSpec,
  suite: Suite,
  { seed, stages }: { seed: number; stages: readonly number[] },
  wantsMore: (stage: Stage) => boolean,
): Promise<Stage> {
  const stage = { trials: 0, tally: new SuiteTally(suite) };
  for (const trials of stages) {
    const added = { seed: seed + stage.trials, trials: trials - stage.trials };
    await addSample(pool, [spec], suite, added, [stage.tally]);
    stage.trials = trials;
    if (!wantsMore(stage)) break;
  }
  return stage;
}

export function notApplicable(arbiter: string, scenario: Suite["scenarios"][0]): InputError {
  const why = scenario.openLoop
    ? "it needs the car's own speed, which only closed-loop scenarios give"
    : "without allLanes it takes every report to be in the car's path";
  return new InputError(`${arbiter} is not applicable to ${scenario.name}: ${why}`);
}
