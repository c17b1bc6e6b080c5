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
import type { BenchSpec } from "../lib/evaluate/bench.js";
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

const featured = FEATURED.flatMap((spec): BenchSpec[] => [spec, { ...spec, preset: "road" }]);
const results: SampledProtocol[] = [];

await withEveryThread(async (pool) => {
  for (const spec of [...featured, ...specsFor(BASELINES)]) {
    const stages = featured.includes(spec) ? STAGES.featured : STAGES.baseline;
    const own = await measureProtocols(pool, spec, { seed: FIRST_SEED, ...stages });
    results.push(...own.map((result) => ({ arbiter: labelOf(spec), ...result })));
  }
});

writeJson({
  provenance: { ...version(), seed: FIRST_SEED },
  featured: FEATURED.map(labelOf),
  results,
});
