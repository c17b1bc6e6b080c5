import { FIRST_SEED, provenanceOf, withEveryThread, writeJson } from "../host/site/loading.js";
import { measureTunings } from "../lib/studies/tradeoff.js";

/** The last is the overview's, so that a tuning wins only if it would pass there. */
const STAGES = [100, 300, 1000];

const points = await withEveryThread((pool) =>
  measureTunings(pool, { seed: FIRST_SEED, stages: STAGES }),
);

writeJson({ provenance: provenanceOf(STAGES[0]), points });
