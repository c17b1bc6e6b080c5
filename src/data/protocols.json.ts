import { runPlan } from "../host/run-plan.js";
import { FEATURED, FIRST_SEED, labelOf, specsFor, writeJson } from "../host/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import type { ClosedLoopRun } from "../lib/evaluate/run.js";
import { PROTOCOLS } from "../lib/protocols/catalogue.js";
import { ProtocolTally } from "../lib/protocols/cell-tally.js";

const TRIALS = 20;

const specs = [...FEATURED, ...specsFor(BASELINES)];
const tallies = specs.map(() => PROTOCOLS.map((protocol) => new ProtocolTally(protocol)));
const plan = tallies[0].flatMap((tally) => tally.plan(FIRST_SEED, TRIALS));
for await (const batch of runPlan(specs, plan)) {
  batch.forEach((runs, i) => tallies[i].forEach((tally) => tally.add(runs as ClosedLoopRun[])));
}

writeJson(TRIALS, {
  protocols: PROTOCOLS.map(({ name, title, scope }, p) => ({
    name,
    title,
    scope,
    arbiters: specs.map((spec, i) => ({
      arbiter: labelOf(spec),
      cells: tallies[i][p].results(),
    })),
  })),
});
