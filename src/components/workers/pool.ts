import type { Pool, Task } from "../../lib/evaluate/grid.js";
import type { Run } from "../../lib/evaluate/runs/run.js";
import type { ArbiterSource } from "../arbiters.js";
import type { Reply, Request } from "./worker.js";

const MAX_WORKERS = 8;
/** Superseded work stops within a few batches, and the workers stay warm for the next. */
const BATCH_RUNS = 200;

class Thread {
  readonly waiting = new Map<number, (reply: Reply) => void>();
  private readonly worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
  private failure: string | undefined;
  private nextId = 0;

  constructor(private readonly own: ArbiterSource | null) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
    this.worker.onerror = (event) => {
      const error =
        (this.failure = `a worker failed: ${event.message || "it could not be loaded"}`);
      for (const [id, settle] of this.waiting) settle({ id, error });
    };
  }

  async run(task: Task): Promise<Run[]> {
    if (this.failure) throw new Error(this.failure);
    const id = this.nextId++;
    this.worker.postMessage({ ...task, id, own: this.own } satisfies Request);
    const reply = await new Promise<Reply>((settle) => this.waiting.set(id, settle));
    this.waiting.delete(id);
    if ("error" in reply) throw new Error(reply.error);
    return reply.runs;
  }

  close(): void {
    this.worker.terminate();
  }
}

/** Lends the pool for one job, which the next supersedes: its tasks then throw the signal's reason. */
export type NextJob = (onProgress?: Pool["onProgress"]) => { pool: Pool; signal: AbortSignal };

/** The browser's threads, for the library's grid. They end when `closed` settles. */
export function browserWorkers(own: ArbiterSource | null, closed: Promise<void>): NextJob {
  const count = Math.min(MAX_WORKERS, navigator.hardwareConcurrency);
  const threads = Array.from({ length: count }, () => new Thread(own));
  let job = new AbortController();
  void closed.then(() => threads.forEach((thread) => thread.close()));
  return (onProgress) => {
    job.abort();
    const { signal } = (job = new AbortController());
    const pool: Pool = {
      async run(task) {
        signal.throwIfAborted();
        const idlest = threads.reduce((a, b) => (b.waiting.size < a.waiting.size ? b : a));
        const runs = await idlest.run(task);
        signal.throwIfAborted();
        return runs;
      },
      tasksAhead: 2 * count,
      batchRuns: BATCH_RUNS,
      onProgress,
    };
    return { pool, signal };
  };
}
