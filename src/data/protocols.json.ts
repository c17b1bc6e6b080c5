import { runPlan } from "../../scripts/jobs/run-plan.js";
import {
  FEATURED,
  FIRST_SEED,
  labelOf,
  subjectsFor,
  writeJson,
} from "../../scripts/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import type { ClosedLoopRun } from "../lib/evaluate/run.js";
import { PROTOCOLS } from "../lib/protocols/catalogue.js";
import { ProtocolTally } from "../lib/protocols/cell-tally.js";

const TRIALS = 20;

const subjects = [...FEATURED, ...subjectsFor(BASELINES)];
const tallies = subjects.map(() => PROTOCOLS.map((protocol) => new ProtocolTally(protocol)));
const plan = tallies[0].flatMap((tally) => tally.plan(FIRST_SEED, TRIALS));
for await (const batch of runPlan(subjects, plan)) {
  batch.forEach((runs, i) => tallies[i].forEach((tally) => tally.add(runs as ClosedLoopRun[])));
}

writeJson(TRIALS, {
  protocols: PROTOCOLS.map(({ name, title, scope }, p) => ({
    name,
    title,
    scope,
    arbiters: subjects.map((subject, i) => ({
      arbiter: labelOf(subject),
      cells: tallies[i][p].results(),
    })),
  })),
});
