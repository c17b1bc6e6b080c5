// The runs of `guardian metrics`, CCRb grid included, for guardian and the user's arbiter.
import { FEATURED, writeRuns } from "../host/site/loading.js";

const TRIALS = 1000;

await writeRuns(FEATURED, TRIALS);
