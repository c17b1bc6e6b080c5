import {
  FEATURED,
  forOpenLoop,
  labelOf,
  provenanceOf,
  specNamed,
  specsFor,
  tablesFor,
  writeJson,
} from "../host/site/loading.js";
import { CONTROLS } from "../lib/arbiters/controls.js";
import { TRADEOFF_SUITE, tradeoffPoint, tunings } from "../lib/studies/tradeoff.js";

const TRIALS = 150;

const { able, notApplicable } = await forOpenLoop([...FEATURED, ...specsFor(CONTROLS)]);
const swept = tunings();
const specs = [...swept.map((arbiter) => specNamed("guardian", { arbiter })), ...able];
const tables = await tablesFor(specs, TRADEOFF_SUITE, TRIALS);

writeJson({
  provenance: provenanceOf(TRIALS),
  featured: FEATURED.map(labelOf),
  notApplicable,
  points: tables.map((table, i) => tradeoffPoint(table.arbiter, swept.at(i) ?? null, table)),
});
