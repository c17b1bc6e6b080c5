import { FEATURED, provenanceOf, tablesFor, writeJson } from "../host/site/loading.js";
import { INPUTS_SUITE } from "../lib/evaluate/rows.js";

/** Enough for a faultless sample to confirm every target. */
const TRIALS = 200;

writeJson({
  provenance: provenanceOf(TRIALS, INPUTS_SUITE.scenarios),
  arbiters: await tablesFor(FEATURED, INPUTS_SUITE, TRIALS),
});
