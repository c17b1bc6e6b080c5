import { InputError } from "../../input-error.js";
import { MAX_SEED } from "../../sim/random.js";
import type { Scenario } from "../../sim/scenarios/scenario.js";
import { caseCount, casesOf, isVariation } from "./variation.js";

export const MAX_TRIALS = 100_000_000;

/** Consecutive seeds of one scenario. */
export interface Trials {
  scenario: Scenario;
  firstSeed: number;
  count: number;
}

export interface Sampling {
  /** The first. The others follow it. */
  seed: number;
  trials: number;
}

/** The runs to make. It may be made as it is read, so that its size costs no memory. */
export interface Plan {
  trials: Iterable<Trials>;
  runs: number;
}

export function trialsOf(scenario: Scenario, { seed, trials }: Sampling): Trials {
  const firstSeed = seed + (scenario.seedBlock ?? 0) * trials;
  if (firstSeed + trials - 1 > MAX_SEED) {
    throw new InputError(`the seeds would pass ${MAX_SEED}; use a lower --seed or fewer --trials`);
  }
  return { scenario, firstSeed, count: trials };
}

export const planOf = (trials: readonly Trials[]): Plan => ({ trials, runs: runCount(trials) });

export function planFor(scenarios: readonly Scenario[], sampling: Sampling): Plan {
  const trialsFor = (scenario: Scenario): Trials[] => withOwnSeeds(trialsOf(scenario, sampling));
  function* trials(): Generator<Trials> {
    for (const scenario of casesOf(scenarios)) yield* trialsFor(scenario);
  }
  // By the last case of a variation, so that seeds that would run out are refused at once.
  const runsOf = (one: Scenario): number =>
    caseCount([one]) *
    runCount(trialsFor(isVariation(one) ? { ...one, seedBlock: one.cases.total - 1 } : one));
  const runs = scenarios.reduce((sum, one) => sum + runsOf(one), 0);
  return { trials: { [Symbol.iterator]: trials }, runs };
}

function withOwnSeeds(trials: Trials): Trials[] {
  const { scenario, firstSeed, count } = trials;
  const others = [...new Set(scenario.alsoSeeds)].filter(
    (seed) => seed < firstSeed || seed >= firstSeed + count,
  );
  return [trials, ...others.map((seed) => ({ scenario, firstSeed: seed, count: 1 }))];
}

/** Cuts a plan into batches of up to `size` runs, in order. */
export function* batchesOf(plan: Plan, size: number): Generator<Trials[]> {
  let batch: Trials[] = [];
  let room = size;
  for (const { scenario, firstSeed, count } of plan.trials) {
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

export const runCount = (trials: readonly Trials[]): number =>
  trials.reduce((sum, { count }) => sum + count, 0);
