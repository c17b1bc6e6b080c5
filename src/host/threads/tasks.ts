import type { Bench, BenchSpec } from "../../lib/evaluate/bench.js";
import type { Trials } from "../../lib/evaluate/runs/plan.js";
import { runBatch } from "../../lib/evaluate/runs/run.js";
import { InputError } from "../../lib/input-error.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import type { Drive } from "../log-files.js";
import { Benches } from "../open-bench.js";
import type { Decisions } from "../print-decisions.js";

/** All that is done with a bench, as plain data in and out. A thread starts sooner without the rarer ones. */
const JOBS = {
  runs: (bench: Bench, batch: readonly Trials[]) => runBatch(batch, bench),
  parameters: ({ arbiter }: Bench) => arbiter.parameters,
  play: async (bench: Bench, { scenario, seed }: { scenario: Scenario; seed: number }) =>
    (await import("../../lib/evaluate/trace.js")).playRun(scenario, seed, bench),
  drive: async (bench: Bench, drive: Drive) =>
    (await import("../log-files.js")).replayDrive(drive, bench),
  decisions: async (bench: Bench, decisions: Decisions) =>
    (await import("../print-decisions.js")).printDecisions(decisions, bench),
};

export type Job = keyof typeof JOBS;
export type InputOf<Name extends Job> = Parameters<(typeof JOBS)[Name]>[1];
export type ResultOf<Name extends Job> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface AnyTask {
  spec: BenchSpec;
  job: Job;
  input: unknown;
}

export interface Threads {
  run(task: AnyTask): Promise<unknown>;
  close(): void;
}

/** Does the tasks of one thread. They take turns, since a program plays one run at a time. */
export class TaskRunner implements Threads {
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly benches = new Benches()) {}

  /** After a failure no later task starts. */
  run({ spec, job, input }: AnyTask): Promise<unknown> {
    return (this.latest = this.latest.then(async () =>
      JOBS[job](await this.benches.open(spec), input as never),
    ));
  }

  close(): void {
    this.benches.close();
  }
}

/** An error's class does not survive the trip between threads, so a user's error travels as data. */
export type Reply = { result: unknown } | { inputError: string };

export async function replyTo(running: Promise<unknown>): Promise<Reply> {
  try {
    return { result: await running };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}

export function resultIn(reply: Reply): unknown {
  if ("inputError" in reply) throw new InputError(reply.inputError);
  return reply.result;
}
