// The controls and baselines. They have a loader of their own so that guardian's results come first.
import { specsFor, writeRuns } from "../host/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import { CONTROLS } from "../lib/arbiters/controls.js";

const TRIALS = 200;

await writeRuns(specsFor([...CONTROLS, ...BASELINES]), TRIALS);
