// A loader. Copy it to src/data: Framework runs it, and serves its output as margins.arrow.
import { FEATURED, specNamed } from "../../src/host/site/loading.js";
import { writeRuns } from "../../src/host/site/write-runs.js";
import { ROAD_SUITE } from "../../src/lib/evaluate/rows.js";

const TRIALS = 40;

await writeRuns([...FEATURED, specNamed("autoware")], ROAD_SUITE.scenarios, TRIALS);
