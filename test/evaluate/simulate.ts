import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { planFor } from "../../src/lib/evaluate/runs/plan.js";
import { runBatch, Runner } from "../../src/lib/evaluate/runs/run.js";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";

export const benchNamed = (name, settings = {}) => benchFor(builtIn(name), settings);

/** A suite's tally on a bench, from seed 1. */
export const scored = (suite, bench, trials) =>
  new SuiteTally(suite).add(
    runBatch([...planFor(suite.scenarios, { seed: 1, trials }).trials], bench),
  );

/** One closed-loop run of an encounter. */
export const runOf = (encounter, bench, more = {}, seed = 1) =>
  new Runner({ name: "test", encounter, ...more }, bench).run(seed);

/** A bench whose arbiter plays `decide(cycle, reports, ego, status)`. */
export function scripted(decide, settings = {}, traits = {}) {
  const create = () => {
    let cycle = 0;
    return { ...traits, step: (...input) => decide(cycle++, ...input) };
  };
  return benchFor({ name: "scripted", create }, settings);
}

/** A bench whose arbiter starts each answer of `from` in the cycle that is its key. */
export function playing(from, settings = {}, traits = {}) {
  const starts = Object.keys(from).map(Number);
  return scripted(
    (cycle) => from[starts.findLast((start) => start <= cycle)] ?? "NoAction",
    settings,
    traits,
  );
}
