import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { Task } from "../../lib/evaluate/grid.js";
import { runBatch, type Run } from "../../lib/evaluate/runs/run.js";
import type { Replayed } from "../../lib/logs/log-set.js";
import type { Drive } from "../log-files.js";
import { Benches } from "../open-bench.js";

export interface DriveTask {
  spec: BenchSpec;
  drive: Drive;
}

export type AnyTask = Task | DriveTask;
export type TaskResult = Run[] | Replayed;

/** Does the tasks of one thread. They take turns, since a program plays one run at a time. */
export class TaskRunner {
  private readonly benches = new Benches();
  private latest: Promise<TaskResult> = Promise.resolve([]);

  /** After a failure no later task starts. */
  run(task: AnyTask): Promise<TaskResult> {
    return (this.latest = this.latest.then(() => this.runNow(task)));
  }

  close(): void {
    this.benches.close();
  }

  private async runNow(task: AnyTask): Promise<TaskResult> {
    const bench = await this.benches.open(task.spec);
    if ("batch" in task) return runBatch(task.batch, bench);
    // A thread starts sooner without the log reader.
    const { replayDrive } = await import("../log-files.js");
    return replayDrive(task.drive, bench);
  }
}
