import type { Task } from "../../lib/evaluate/grid.js";
import { runBatch, type Run } from "../../lib/evaluate/runs/run.js";
import { InputError } from "../../lib/input-error.js";
import { Benches } from "../open-bench.js";

/** An error's class does not survive the trip between threads, so a user's error travels as data. */
export type Reply = { runs: Run[] } | { inputError: string };

const benches = new Benches();

export default async function runTask({ spec, batch }: Task): Promise<Reply> {
  try {
    return { runs: runBatch(batch, await benches.open(spec)) };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
