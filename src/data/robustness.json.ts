import {
  FEATURED,
  labelOf,
  subjectNamed,
  tablesFor,
  writeJson,
} from "../../scripts/site/loading.js";
import { SCENARIOS } from "../lib/sim/scenarios.js";
import { STRESSES, UNSTRESSED } from "../lib/studies/robustness.js";

const TRIALS = 100;

const stresses = [UNSTRESSED, ...STRESSES];
const arbiters = [];
for (const subject of FEATURED) {
  const stressed = stresses.map(({ sensors }) => subjectNamed(subject.name, { sensors }));
  const tables = await tablesFor(stressed, SCENARIOS, TRIALS);
  const results = stresses.map((stress, i) => ({ ...stress, table: tables[i] }));
  arbiters.push({ arbiter: labelOf(subject), results });
}

writeJson(TRIALS, { arbiters });
