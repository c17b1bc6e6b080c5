import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runTrials } from "../../src/lib/evaluate/run.js";

/** Simulated runs of a built-in arbiter, on seeds from 1. */
export function simulate(name, scenarios, count) {
  const bench = benchFor(builtIn(name));
  return scenarios.flatMap((scenario) => runTrials({ scenario, firstSeed: 1, count }, bench));
}

/** A bench whose arbiter plays `decide(cycle, reports, ego)`. */
export function scripted(decide, conditions = {}) {
  const create = () => {
    let cycle = 0;
    return { step: (reports, ego) => decide(cycle++, reports, ego) };
  };
  return benchFor({ name: "scripted", create }, conditions);
}
