// The overview's first answer, and so the wait after every save. Keep all else out of it.
import { withBench } from "../host/open-bench.js";
import { FEATURED, FIRST_SEED, provenanceOf, tablesFor, writeJson } from "../host/site/loading.js";
import { acceptanceSuite } from "../lib/evaluate/rows.js";
import { pictureOf } from "../lib/studies/picture.js";

const TRIALS = 1000;

const tables = await tablesFor(FEATURED, acceptanceSuite(), TRIALS);
const arbiters = FEATURED.map((spec, i) =>
  withBench(spec, (bench) => ({
    ...tables[i],
    parameters: bench.arbiter.parameters ?? {},
    picture: pictureOf(bench, FIRST_SEED),
  })),
);

writeJson({ provenance: provenanceOf(TRIALS), arbiters: await Promise.all(arbiters) });
