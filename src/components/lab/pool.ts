import { batchesOf, planFor, runCount } from "../../lib/evaluate/plan.js";
import type { Run } from "../../lib/evaluate/run.js";
import { TableBuilder, type AcceptanceTable } from "../../lib/evaluate/table.js";
import type { Settings } from "../../lib/files/settings-file.js";
import { SCENARIOS } from "../../lib/sim/scenarios.js";
import type { LabTask } from "./worker.js";

const MAX_WORKERS = 8;
/** Superseded work stops within one batch, and the workers stay warm for the next. */
const BATCH_RUNS = 250;

/** A worker that answers its tasks in the order they were given. */
class LabWorker {
  private readonly worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
  private readonly waiting: { resolve: (runs: Run[]) => void; reject: (error: Error) => void }[] =
    [];
  private failure: Error | undefined;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Run[]>) => this.waiting.shift()?.resolve(data);
    this.worker.onerror = (event) => {
      this.failure = new Error(
        `the lab's worker failed: ${event.message || "it could not be loaded"}`,
      );
      for (const { reject } of this.waiting.splice(0)) reject(this.failure);
    };
  }

  run(task: LabTask): Promise<Run[]> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.postMessage(task);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  close(): void {
    this.worker.terminate();
  }
}

export class LabPool {
  private readonly workers = Array.from(
    { length: Math.min(MAX_WORKERS, navigator.hardwareConcurrency) },
    () => new LabWorker(),
  );
  private latestJob = 0;

  /** The acceptance table from seed 1, or undefined if a later job has superseded this one. */
  async judge(
    settings: Settings,
    trials: number,
    onProgress: (share: number) => void,
  ): Promise<AcceptanceTable | undefined> {
    const job = this.cancel();
    const { plan } = planFor(SCENARIOS, { seed: 1, trials });
    const batches = [...batchesOf(plan, BATCH_RUNS)].entries();
    const builder = new TableBuilder();
    // Runs are counted in the plan's order, so that the failing seeds are the runner's.
    const early = new Map<number, Run[]>();
    let counted = 0;

    const work = async (worker: LabWorker): Promise<void> => {
      for (const [index, batch] of batches) {
        early.set(index, await worker.run({ settings, batch }));
        if (job !== this.latestJob) return;
        for (; early.has(counted); early.delete(counted++)) builder.add(early.get(counted) ?? []);
        onProgress((counted * BATCH_RUNS) / runCount(plan));
      }
    };
    // Two loops a worker, so that its next batch is already there.
    await Promise.all([...this.workers, ...this.workers].map(work));
    return job === this.latestJob ? builder.judge() : undefined;
  }

  cancel(): number {
    return ++this.latestJob;
  }

  close(): void {
    for (const worker of this.workers) worker.close();
  }
}
