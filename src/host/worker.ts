import type { Bench } from "../lib/evaluate/bench.js";
import { runBatch, type Run, type Trials } from "../lib/evaluate/run.js";
import { InputError } from "../lib/input-error.js";
import { openBench, type BenchSpec } from "./open-bench.js";

export interface Task {
  specs: readonly BenchSpec[];
  batch: readonly Trials[];
}

/** An error's class does not survive the trip between threads, so a user's error travels as data. */
export type Outcome = { runs: Run[][] } | { inputError: string };

let benches: Promise<Bench[]> | undefined;

/** Every task of a pool has the same specs, so a thread opens their benches once. */
export default async function runTask({ specs, batch }: Task): Promise<Outcome> {
  try {
    benches ??= Promise.all(specs.map(openBench));
    return {
      runs: (await benches).map((bench) => runBatch(batch, bench)),
    };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
