import {
  FEATURED,
  labelOf,
  specNamed,
  specsFor,
  tablesFor,
  writeJson,
} from "../host/site/loading.js";
import { CONTROLS } from "../lib/arbiters/controls.js";
import { TRADEOFF_SCENARIOS, tradeoffPoint, tunings } from "../lib/studies/tradeoff.js";

const TRIALS = 150;

const entries = [
  ...[...FEATURED, ...specsFor(CONTROLS)].map((spec) => ({ spec, tuning: null })),
  ...tunings().map((tuning) => ({
    spec: specNamed("guardian", { arbiter: tuning }),
    tuning,
  })),
];
const tables = await tablesFor(
  entries.map(({ spec }) => spec),
  TRADEOFF_SCENARIOS,
  TRIALS,
);

writeJson(TRIALS, {
  points: entries.map(({ spec, tuning }, i) => tradeoffPoint(labelOf(spec), tuning, tables[i])),
});
