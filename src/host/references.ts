import type { BenchSpec, Settings } from "../lib/evaluate/bench.js";
import { countsOf, testAgainst } from "../lib/evaluate/compare/reference.js";
import type { AcceptanceTable } from "../lib/evaluate/verdicts/suite-tally.js";
import { toJson } from "../lib/files/json.js";
import type { Reference } from "../lib/files/reference-file.js";
import { InputError } from "../lib/input-error.js";
import { caveatFor } from "../lib/report/heading.js";
import type { MetricsResult } from "../lib/report/metrics-report.js";
import { DEFAULT_CONFIDENCE } from "../lib/statistics/wilson.js";
import { readText } from "./files.js";
import { Output, readBy } from "./outputs.js";
import { warn } from "./terminal/print.js";

type Saved = Reference & { file: string };

/** Leaves out lateral noise, which `--noiseless` did not name when the first references were saved. */
const conditionsOf = ({ sensors, car, faults }: Settings): string | null =>
  caveatFor({
    car,
    faults,
    sensors: { ...sensors, radarLateralSdM: undefined, cameraLateralSdM: undefined },
  });

export async function readReference(file: string, spec: BenchSpec): Promise<Saved> {
  const { parseReference } = await import("../lib/files/reference-file.js");
  const reference = parseReference(file, await readText(file));
  if (
    conditionsOf(reference.settings) !== conditionsOf(spec.settings) ||
    reference.sensors !== spec.preset
  ) {
    warn(
      `${file} was saved with other sensors or faults, or another car, so a difference need not be the arbiter's`,
    );
  }
  return { ...reference, file };
}

export async function claimReference(file: string, force?: boolean): Promise<Output> {
  const { parseReference } = await import("../lib/files/reference-file.js");
  return Output.claim(file, readBy("reference", parseReference), force);
}

export function saveReference(
  output: Output,
  spec: BenchSpec,
  seed: number,
  table: AcceptanceTable,
): Promise<void> {
  const { name: arbiter, settings, preset: sensors } = spec;
  const reference: Reference = {
    version: 1,
    arbiter,
    settings,
    sensors,
    seed,
    checks: countsOf(table),
  };
  return output.replace(`${toJson(reference)}\n`);
}

export function judgeAgainst(
  { file, checks: saved }: Saved,
  table: AcceptanceTable,
  confidence = DEFAULT_CONFIDENCE,
): MetricsResult["reference"] {
  const checks = testAgainst(saved, table, confidence);
  if (checks.every(({ test }) => test === null)) {
    throw new InputError(`${file} has none of the scenarios that ran`);
  }
  return { file, passed: checks.every(({ test }) => test?.passed !== false), checks };
}
