import { tableToIPC } from "apache-arrow";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import { toJson } from "../../lib/files/json.js";
import { arrowOf } from "../../lib/files/run-arrow.js";
import type { RunRecord } from "../../lib/files/run-columns.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import { recordsOf } from "../export-runs.js";
import { tallySuite } from "../pool.js";
import { FIRST_SEED, forOpenLoop, labelOf, provenanceOf, writeOutput } from "./loading.js";

/** Runs the scenarios on each bench, and writes a row a run as Arrow, for `runsIn` to read. */
export async function writeRuns(
  specs: readonly BenchSpec[],
  scenarios: readonly Scenario[],
  trials: number,
): Promise<never> {
  const able = scenarios.every(({ openLoop }) => openLoop)
    ? (await forOpenLoop(specs)).able
    : specs;
  const records: RunRecord[] = [];
  const suite = { scenarios, rows: [] };
  await tallySuite(able, suite, { seed: FIRST_SEED, trials }, (batch) =>
    batch.forEach((runs, i) =>
      records.push(...recordsOf(runs, { ...able[i], name: labelOf(able[i]) }, suite)),
    ),
  );
  const about = { arbiters: specs.map(labelOf), provenance: provenanceOf(trials, scenarios) };
  return writeOutput(tableToIPC(arrowOf(records, { about: toJson(about) })));
}
