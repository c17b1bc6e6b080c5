// What the loaders in src/data have in common.
import { tableToIPC } from "apache-arrow";
import { basename } from "node:path";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import type { BenchSpec, Settings } from "../../lib/evaluate/bench.js";
import { acceptanceSuite } from "../../lib/evaluate/rows.js";
import { PREVIEW_LABEL } from "../../lib/evaluate/scope.js";
import type { AcceptanceTable } from "../../lib/evaluate/scorecard.js";
import { toJson } from "../../lib/files/json.js";
import { arrowOf } from "../../lib/files/run-arrow.js";
import type { RunRecord } from "../../lib/files/run-columns.js";
import type { Scenario } from "../../lib/sim/scenario.js";
import { SCENARIOS } from "../../lib/sim/scenarios.js";
import type { Provenance } from "../../lib/studies/provenance.js";
import { recordsOf } from "../export-runs.js";
import { scoreSuite } from "../pool.js";
import { writeResult } from "../terminal/print.js";
import { USER_ARBITER } from "./inputs.js";
import { version } from "./version.js";

export const FIRST_SEED = 1;

export const specNamed = (name: string, settings: Settings = {}): BenchSpec => ({
  name,
  settings,
});

export const specsFor = (factories: readonly ArbiterFactory[]): BenchSpec[] =>
  factories.map(({ name }) => specNamed(name));

/** guardian, and the user's arbiter if there is one. */
export const FEATURED = ["guardian", USER_ARBITER ?? []].flat().map((name) => specNamed(name));

/** A published page names a user's file, but not the folders above it. */
export const labelOf = ({ name }: BenchSpec): string => basename(name);

export async function tablesFor(
  specs: readonly BenchSpec[],
  scenarios: readonly Scenario[],
  trials: number,
): Promise<AcceptanceTable[]> {
  const scorecards = await scoreSuite(specs, acceptanceSuite(scenarios), {
    seed: FIRST_SEED,
    trials,
  });
  return scorecards.map((scorecard) => scorecard.judge());
}

function provenanceOf(trials: number): Provenance {
  return { ...version(), seed: FIRST_SEED, trials, sensors: "basic" };
}

/** Writes the acceptance scenarios as Arrow, one row a run, with the provenance in its metadata. */
export async function writeRuns(specs: readonly BenchSpec[], trials: number): Promise<void> {
  const records: RunRecord[] = [];
  const suite = { scenarios: SCENARIOS, rows: [] };
  await scoreSuite(specs, suite, { seed: FIRST_SEED, trials }, (batch) =>
    batch.forEach((runs, i) =>
      records.push(...recordsOf(runs, { ...specs[i], name: labelOf(specs[i]) }, suite)),
    ),
  );
  writeResult(tableToIPC(arrowOf(records, { provenance: toJson(provenanceOf(trials)) })));
}

export function writeJson(trials: number, results: object): void {
  writeResult(toJson({ label: PREVIEW_LABEL, provenance: provenanceOf(trials), ...results }, 0));
}
