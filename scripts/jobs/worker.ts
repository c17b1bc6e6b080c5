import type { Bench } from "../../src/lib/evaluate/bench.js";
import { runBatch, type Run, type Trials } from "../../src/lib/evaluate/run.js";
import { InputError } from "../../src/lib/input-error.js";
import { openBench, type Subject } from "../subject/subject.js";

export interface Task {
  subjects: readonly Subject[];
  batch: readonly Trials[];
}

/** An error's class does not survive the trip between threads, so a user's error travels as data. */
export type Outcome = { runs: Run[][] } | { inputError: string };

let benches: Promise<Bench[]> | undefined;

/** Every task of a pool has the same subjects, so a thread opens their benches once. */
export default async function runTask({ subjects, batch }: Task): Promise<Outcome> {
  try {
    benches ??= Promise.all(subjects.map(openBench));
    return {
      runs: (await benches).map((bench) => runBatch(batch, bench)),
    };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
