// The open-loop threat runs of `guardian metrics`, for guardian and the user's arbiter.
import { FEATURED } from "../host/site/loading.js";
import { writeRuns } from "../host/site/write-runs.js";
import { THREATS } from "../lib/studies/distribution.js";

const TRIALS = 1000;

await writeRuns(FEATURED, THREATS, TRIALS);
