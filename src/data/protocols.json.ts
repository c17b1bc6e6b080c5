import {
  FEATURED,
  FIRST_SEED,
  labelOf,
  specsFor,
  withEveryThread,
  writeJson,
} from "../host/site/loading.js";
import { version } from "../host/site/version.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import { PROTOCOLS } from "../lib/protocols/catalogue.js";
import { measureProtocols, type SampledProtocol } from "../lib/studies/protocols.js";

/** It takes 73 runs with no failure to show that a cell fails in under 5%. */
const TRIALS = 75;
/** A protocol of few cells can afford more of each: this gives UN R152 the manual's 200. */
const LEAST_RUNS = 3800;

/** The runs of a cell: to begin with, and then if its protocol may still be passed. */
const stagesFrom =
  (first: number) =>
  (cells: number): number[] => [first, Math.max(TRIALS, Math.ceil(LEAST_RUNS / cells))];
const STAGES = {
  featured: { cells: stagesFrom(10), controls: [100, 1000] },
  baseline: { cells: stagesFrom(3), controls: [100] },
};

const CAR_TO_CAR = PROTOCOLS.filter(({ isOfPeople }) => !isOfPeople);
const results: SampledProtocol[] = [];

await withEveryThread(async (pool) => {
  for (const spec of [...FEATURED, ...specsFor(BASELINES)]) {
    const isFeatured = FEATURED.includes(spec);
    const sampling = { seed: FIRST_SEED, ...(isFeatured ? STAGES.featured : STAGES.baseline) };
    const own = await measureProtocols(pool, spec, sampling);
    if (isFeatured) {
      const preset = "road" as const;
      const onRoad = await measureProtocols(pool, { ...spec, preset }, sampling, CAR_TO_CAR);
      // The cells with people have road sensors anyway.
      own.push(...onRoad, ...own.filter(({ tests }) => tests).map((one) => ({ ...one, preset })));
    }
    results.push(...own.map((result) => ({ arbiter: labelOf(spec), ...result })));
  }
});

writeJson({
  provenance: { ...version(), seed: FIRST_SEED },
  featured: FEATURED.map(labelOf),
  results,
});
