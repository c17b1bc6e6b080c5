// What the loaders in src/data have in common.
import { tableToIPC } from "apache-arrow";
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import type { Run } from "../../lib/evaluate/run.js";
import { PREVIEW_LABEL } from "../../lib/evaluate/scope.js";
import { TableBuilder, type AcceptanceTable } from "../../lib/evaluate/table.js";
import { toJson } from "../../lib/files/json.js";
import { arrowOf } from "../../lib/files/run-arrow.js";
import type { Settings } from "../../lib/files/settings-file.js";
import { resolveTable } from "../../lib/guardian/setting-table.js";
import { resolveGuardianSettings } from "../../lib/guardian/settings.js";
import { CAR_SETTINGS } from "../../lib/sim/car.js";
import type { Scenario } from "../../lib/sim/scenario.js";
import { SCENARIOS } from "../../lib/sim/scenarios.js";
import { SENSOR_SETTINGS } from "../../lib/sim/sensor-settings.js";
import type { Provenance } from "../../lib/studies/provenance.js";
import { runPlan } from "../run-plan.js";
import type { BenchSpec } from "../open-bench.js";
import { USER_ARBITER } from "./inputs.js";

export const FIRST_SEED = 1;

export const specNamed = (name: string, settings: Settings = {}): BenchSpec => ({
  name,
  options: {},
  settings,
});

export const specsFor = (factories: readonly ArbiterFactory[]): BenchSpec[] =>
  factories.map(({ name }) => specNamed(name));

/** guardian, and the user's arbiter if there is one. */
export const FEATURED = ["guardian", USER_ARBITER ?? []].flat().map((name) => specNamed(name));

/** A published page names a user's file, but not the folders above it. */
export const labelOf = ({ name }: BenchSpec): string => basename(name);

/** Each spec's runs of the scenarios, one batch at a time. */
function runScenarios(
  specs: readonly BenchSpec[],
  scenarios: readonly Scenario[],
  trials: number,
): AsyncGenerator<Run[][]> {
  return runPlan(
    specs,
    scenarios.map((scenario) => ({ scenario, firstSeed: FIRST_SEED, count: trials })),
  );
}

export async function tablesFor(
  specs: readonly BenchSpec[],
  scenarios: readonly Scenario[],
  trials: number,
): Promise<AcceptanceTable[]> {
  const builders = specs.map(() => new TableBuilder());
  for await (const batch of runScenarios(specs, scenarios, trials)) {
    batch.forEach((runs, index) => builders[index].add(runs));
  }
  return builders.map((builder) => builder.judge());
}

function provenanceOf(trials: number): Provenance {
  const git = (...words: string[]): string | null =>
    spawnSync("git", words).stdout?.toString().trim() || null;
  return {
    commit: git("rev-parse", "--short=12", "--verify", "--quiet", "HEAD"),
    uncommittedChanges: git("status", "--porcelain") !== null,
    seed: FIRST_SEED,
    trials,
    settings: {
      arbiter: resolveGuardianSettings(),
      sensors: resolveTable(SENSOR_SETTINGS),
      car: resolveTable(CAR_SETTINGS),
    },
  };
}

/** Writes the acceptance scenarios as Arrow, one row a run, with the provenance in its metadata. */
export async function writeRuns(specs: readonly BenchSpec[], trials: number): Promise<void> {
  const rows = [];
  for await (const batch of runScenarios(specs, SCENARIOS, trials)) {
    for (const [index, runs] of batch.entries()) {
      const arbiter = labelOf(specs[index]);
      rows.push(...runs.map((run) => ({ arbiter, ...run })));
    }
  }
  process.stdout.write(tableToIPC(arrowOf(rows, { provenance: toJson(provenanceOf(trials)) })));
}

export function writeJson(trials: number, results: object): void {
  process.stdout.write(
    toJson({ label: PREVIEW_LABEL, provenance: provenanceOf(trials), ...results }, 0),
  );
}
