// What the loaders in src/data have in common.
import { tableToIPC } from "apache-arrow";
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import type { Contender } from "../../src/lib/arbiters/contender.js";
import type { Run } from "../../src/lib/evaluate/run.js";
import { PREVIEW_LABEL } from "../../src/lib/evaluate/scope.js";
import { TableBuilder, type AcceptanceTable } from "../../src/lib/evaluate/table.js";
import { toJson } from "../../src/lib/files/json.js";
import { arrowOf } from "../../src/lib/files/run-arrow.js";
import type { Settings } from "../../src/lib/files/settings-file.js";
import { resolveTable } from "../../src/lib/guardian/setting-table.js";
import { resolveGuardianSettings } from "../../src/lib/guardian/settings.js";
import { CAR_SETTINGS } from "../../src/lib/sim/car.js";
import type { Scenario } from "../../src/lib/sim/scenario.js";
import { SCENARIOS } from "../../src/lib/sim/scenarios.js";
import { SENSOR_SETTINGS } from "../../src/lib/sim/sensor-settings.js";
import type { Provenance } from "../../src/lib/studies/provenance.js";
import { runPlan } from "../jobs/run-plan.js";
import type { Subject } from "../subject/subject.js";
import { USER_ARBITER } from "./inputs.js";

export const FIRST_SEED = 1;

export const subjectNamed = (name: string, settings: Settings = {}): Subject => ({
  name,
  options: {},
  settings,
});

export const subjectsFor = (contenders: readonly Contender[]): Subject[] =>
  contenders.map(({ name }) => subjectNamed(name));

/** guardian, and the user's arbiter if there is one. */
export const FEATURED = ["guardian", USER_ARBITER ?? []].flat().map((name) => subjectNamed(name));

/** A published page names a user's file, but not the folders above it. */
export const labelOf = ({ name }: Subject): string => basename(name);

/** Each subject's runs of the scenarios, one batch at a time. */
function runScenarios(
  subjects: readonly Subject[],
  scenarios: readonly Scenario[],
  trials: number,
): AsyncGenerator<Run[][]> {
  return runPlan(
    subjects,
    scenarios.map((scenario) => ({ scenario, firstSeed: FIRST_SEED, count: trials })),
  );
}

export async function tablesFor(
  subjects: readonly Subject[],
  scenarios: readonly Scenario[],
  trials: number,
): Promise<AcceptanceTable[]> {
  const builders = subjects.map(() => new TableBuilder());
  for await (const batch of runScenarios(subjects, scenarios, trials)) {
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
export async function writeRuns(subjects: readonly Subject[], trials: number): Promise<void> {
  const rows = [];
  for await (const batch of runScenarios(subjects, SCENARIOS, trials)) {
    for (const [index, runs] of batch.entries()) {
      const arbiter = labelOf(subjects[index]);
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
