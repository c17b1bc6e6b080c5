// The acceptance tables of the controls and the baselines.
import { provenanceOf, specsFor, tablesFor, writeJson } from "../host/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import { CONTROLS } from "../lib/arbiters/controls.js";
import { acceptanceSuite } from "../lib/evaluate/rows.js";

const TRIALS = 100;

writeJson({
  provenance: provenanceOf(TRIALS),
  arbiters: await tablesFor(specsFor([...CONTROLS, ...BASELINES]), acceptanceSuite(), TRIALS),
});
