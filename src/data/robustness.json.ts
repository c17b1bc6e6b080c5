import { FEATURED, labelOf, specNamed, tablesFor, writeJson } from "../host/site/loading.js";
import { SCENARIOS } from "../lib/sim/scenarios.js";
import { STRESSES, UNSTRESSED } from "../lib/studies/robustness.js";

const TRIALS = 100;

const stresses = [UNSTRESSED, ...STRESSES];
const arbiters = [];
for (const spec of FEATURED) {
  const stressed = stresses.map(({ sensors }) => specNamed(spec.name, { sensors }));
  const tables = await tablesFor(stressed, SCENARIOS, TRIALS);
  const results = stresses.map((stress, i) => ({ ...stress, table: tables[i] }));
  arbiters.push({ arbiter: labelOf(spec), results });
}

writeJson(TRIALS, { arbiters });
