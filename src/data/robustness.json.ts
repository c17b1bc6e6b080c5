import { FEATURED, labelOf, provenanceOf, tablesFor, writeJson } from "../host/site/loading.js";
import { acceptanceSuite } from "../lib/evaluate/rows.js";
import { STRESSES, UNSTRESSED } from "../lib/studies/robustness.js";

/** The fewest at which one unlucky run misses no row: the strictest allows 0.5%. */
const TRIALS = 200;

const stresses = [UNSTRESSED, ...STRESSES];
const specs = FEATURED.flatMap((spec) =>
  stresses.map(({ sensors }) => ({ ...spec, settings: { sensors } })),
);
const tables = await tablesFor(specs, acceptanceSuite(), TRIALS);

const arbiters = FEATURED.map(labelOf).map((arbiter) => ({
  arbiter,
  results: tables
    .filter((table) => table.arbiter === arbiter)
    .map(({ passed, partial, rows }, i) => ({
      ...stresses[i],
      table: { passed, partial, rows: rows.map((row) => ({ ...row, checks: [] })) },
    })),
}));

writeJson({ provenance: provenanceOf(TRIALS), arbiters });
