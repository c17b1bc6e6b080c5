import { scoreSuite } from "../host/pool.js";
import { FEATURED, FIRST_SEED, labelOf, specsFor, writeJson } from "../host/site/loading.js";
import { BASELINES } from "../lib/arbiters/baselines.js";
import { PROTOCOLS } from "../lib/protocols/catalogue.js";
import { protocolResult } from "../lib/protocols/protocol-result.js";
import { protocolSuite } from "../lib/protocols/protocol-suite.js";

const TRIALS = 10;

const specs = [...FEATURED, ...specsFor(BASELINES)];
const protocols = [];
for (const protocol of PROTOCOLS) {
  const { name, title, scope } = protocol;
  const suite = protocolSuite(protocol);
  const scorecards = await scoreSuite(specs, suite, { seed: FIRST_SEED, trials: TRIALS });
  const arbiters = specs.map((spec, i) => ({
    arbiter: labelOf(spec),
    ...protocolResult(suite, scorecards[i]),
  }));
  protocols.push({ name, title, scope, arbiters });
}

writeJson(TRIALS, { protocols });
