import { tallySuite } from "../host/pool.js";
import {
  FEATURED,
  FIRST_SEED,
  labelOf,
  provenanceOf,
  specsFor,
  writeJson,
} from "../host/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { PROTOCOLS } from "../lib/protocols/catalogue.js";
import { protocolResult } from "../lib/protocols/protocol-result.js";
import { protocolSuite } from "../lib/protocols/protocol-suite.js";

const TRIALS = 10;

const specs: BenchSpec[] = [
  ...FEATURED.flatMap((spec) => [spec, { ...spec, preset: "road" as const }]),
  ...specsFor(BASELINES),
];
const suites = PROTOCOLS.map(protocolSuite);
// As one suite, so that the threads start once. The control cells are the same in each protocol.
const whole = {
  scenarios: [...new Set(suites.flatMap(({ scenarios }) => scenarios))],
  rows: suites.flatMap(({ rows }) => rows),
  figures: suites.flatMap(({ figures = [] }) => figures),
};
const suiteTallies = await tallySuite(specs, whole, { seed: FIRST_SEED, trials: TRIALS });

const results = suites.flatMap((suite) =>
  specs.map((spec, i) => {
    const { rows, ...result } = protocolResult(suite, suiteTallies[i], spec.preset);
    return {
      protocol: suite.protocol.name,
      arbiter: labelOf(spec),
      preset: spec.preset,
      ...result,
      rows: rows.map((row) => ({ ...row, checks: [] })),
    };
  }),
);

writeJson({
  provenance: provenanceOf(TRIALS, whole.scenarios),
  featured: FEATURED.map(labelOf),
  results,
});
