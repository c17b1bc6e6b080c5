import type { Pool, Task } from "../../lib/evaluate/grid.js";
import type { Run } from "../../lib/evaluate/run.js";

const MAX_WORKERS = 8;
/** Superseded work stops within one batch, and the workers stay warm for the next. */
const BATCH_RUNS = 250;

/** A worker that answers its tasks in the order they were given. */
class LabWorker {
  readonly waiting: { resolve: (runs: Run[]) => void; reject: (error: Error) => void }[] = [];
  private readonly worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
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

  run(task: Task): Promise<Run[]> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.postMessage(task);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  close(): void {
    this.worker.terminate();
  }
}

/** The browser's threads, as a pool for the library's grid. */
export function browserPool(): Pool & { close(): void } {
  const count = Math.min(MAX_WORKERS, navigator.hardwareConcurrency);
  const workers = Array.from({ length: count }, () => new LabWorker());
  return {
    run: (task) =>
      workers.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a)).run(task),
    tasksAhead: 2 * count,
    batchRuns: BATCH_RUNS,
    close: () => workers.forEach((worker) => worker.close()),
  };
}
