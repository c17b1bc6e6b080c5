// The controls and baselines. They have a loader of their own so that guardian's results come first.
import { specsFor } from "../host/site/loading.js";
import { writeRuns } from "../host/site/write-runs.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import { CONTROLS } from "../lib/arbiters/controls.js";
import { THREATS } from "../lib/studies/distribution.js";

const TRIALS = 200;

await writeRuns(specsFor([...CONTROLS, ...BASELINES]), THREATS, TRIALS);
