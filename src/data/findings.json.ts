import { withPool } from "../host/pool.js";
import { FEATURED, FIRST_SEED, labelOf, writeJson } from "../host/site/loading.js";
import { version } from "../host/site/version.js";
import { search } from "../lib/search/search.js";
import { PRESET_NAMES } from "../lib/sim/sensors/settings.js";

/** A small part of the command's own, to keep the build short. The page says so. */
const BUDGET = 5000;

const options = { budget: BUDGET, seed: FIRST_SEED };
const specs = FEATURED.flatMap((spec) => PRESET_NAMES.map((preset) => ({ ...spec, preset })));
const searches = await withPool({ specs, runs: BUDGET }, (pool) =>
  Promise.all(
    specs.map(async (spec) => ({
      arbiter: labelOf(spec),
      preset: spec.preset,
      ...(await search(pool, spec, options)),
    })),
  ),
);

writeJson({ version: version(), ...options, searches });
