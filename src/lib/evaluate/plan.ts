import { InputError } from "../input-error.js";
import type { Scenario } from "../sim/scenario.js";
import { appliesTo } from "./bench.js";
import type { Trials } from "./run.js";

interface Sampling {
  seed: number;
  trials: number;
  needsEgo?: boolean;
}

/** The same seeds for each scenario that the arbiter can run, and the names of the others. */
export function planFor(
  scenarios: readonly Scenario[],
  sampling: Sampling,
): { plan: Trials[]; notApplicable: string[] } {
  const usable = scenarios.filter((scenario) => appliesTo(scenario, sampling));
  if (usable.length === 0) {
    throw new InputError(
      "not applicable: the arbiter needs the car's own speed, which only closed-loop scenarios give",
    );
  }
  return {
    plan: usable.map((scenario) => ({
      scenario,
      firstSeed: sampling.seed,
      count: sampling.trials,
    })),
    notApplicable: scenarios
      .filter((scenario) => !usable.includes(scenario))
      .map(({ name }) => name),
  };
}

/** Cuts a plan into batches of up to `size` runs, in order. */
export function* batchesOf(plan: readonly Trials[], size: number): Generator<Trials[]> {
  let batch: Trials[] = [];
  let room = size;
  for (const { scenario, firstSeed, count } of plan) {
    for (let done = 0; done < count;) {
      const taken = Math.min(room, count - done);
      batch.push({ scenario, firstSeed: firstSeed + done, count: taken });
      done += taken;
      room -= taken;
      if (room > 0) continue;
      yield batch;
      batch = [];
      room = size;
    }
  }
  if (batch.length > 0) yield batch;
}

export const runCount = (plan: readonly Trials[]): number =>
  plan.reduce((sum, { count }) => sum + count, 0);
