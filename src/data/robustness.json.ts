import {
  FEATURED,
  FIRST_SEED,
  labelOf,
  provenanceOf,
  withEveryThread,
  writeJson,
} from "../host/site/loading.js";
import { measureRobustness } from "../lib/studies/robustness.js";

/** The fewest at which one unlucky run misses no row: the strictest allows 0.5%. */
const TRIALS = 200;
/** Enough to see that a strong fault is far past a limit. */
const FIRST_TRIALS = 25;

const sampling = { seed: FIRST_SEED, stages: [FIRST_TRIALS, TRIALS] };
const arbiters = await withEveryThread((pool) =>
  Promise.all(
    FEATURED.map(async (spec) => ({
      arbiter: labelOf(spec),
      results: await measureRobustness(pool, spec, sampling),
    })),
  ),
);

writeJson({ provenance: provenanceOf(TRIALS), arbiters });
