import { FEATURED, provenanceOf, tablesFor, writeJson } from "../host/site/loading.js";
import { ROAD_SUITE } from "../lib/evaluate/rows.js";

const TRIALS = 1000;

writeJson({
  provenance: provenanceOf(TRIALS, ROAD_SUITE.scenarios),
  arbiters: await tablesFor(FEATURED, ROAD_SUITE, TRIALS),
});
