import type { Command } from "commander";
import { caveatFor } from "../../src/lib/evaluate/bench.js";
import { planFor } from "../../src/lib/evaluate/plan.js";
import { countsOf, testAgainst } from "../../src/lib/evaluate/reference.js";
import { rowsFor, TableBuilder, type AcceptanceTable } from "../../src/lib/evaluate/table.js";
import { toJson } from "../../src/lib/files/json.js";
import type { Reference } from "../../src/lib/files/reference-file.js";
import { InputError } from "../../src/lib/input-error.js";
import { DEFAULT_CONFIDENCE } from "../../src/lib/statistics/wilson.js";
import { readText, replaceFile } from "../../src/host/files.js";
import { runAndExport } from "../../src/host/export-runs.js";
import {
  confidenceOption,
  exportOption,
  scenariosOption,
  withFormats,
  withBenchOptions,
  withTrialOptions,
  type BenchOptions,
  type TrialOptions,
} from "../options.js";
import { printDocument, printJunit, printJson, warn } from "../../src/host/terminal/print.js";
import { headingOf } from "../../src/lib/report/heading.js";
import {
  metricsDocument,
  metricsTestCases,
  type MetricsResult,
} from "../../src/lib/report/metrics-report.js";
import { traceCommand } from "../../src/host/trace-command.js";
import { loadScenarios } from "../../src/host/scenarios.js";
import { needsEgo, specOf, type BenchSpec } from "../../src/host/open-bench.js";

interface Options extends BenchOptions, TrialOptions {
  scenario?: string[];
  confidence?: number;
  reference?: string;
  saveReference?: string;
  export?: string;
  format: string;
}

export function metrics(program: Command): void {
  const command = program
    .command("metrics")
    .description("the acceptance table, with a seed to replay for each failure");
  withBenchOptions(withTrialOptions(command, "scenario", 1000))
    .addOption(scenariosOption())
    .addOption(confidenceOption("pass a row only when its one-sided bound clears the target"))
    .option("--save-reference <file>", "save this run, to test later ones against")
    .option("--reference <file>", "also fail on a regression from a saved run")
    .addOption(exportOption());
  withFormats(command, "markdown", "junit").action(run);
}

async function run(options: Options): Promise<void> {
  if (options.saveReference === undefined) await measure(options);
  else
    await replaceFile(options.saveReference, async (write) =>
      write(`${toJson(await measure(options))}\n`),
    );
}

/** Prints the table, and returns the run as a reference. */
async function measure(options: Options): Promise<Reference> {
  const { seed, trials, confidence, format } = options;
  const spec = await specOf(options);
  const { scenarios, argumentFor } = await loadScenarios(options.scenario);
  const saved =
    options.reference === undefined ? null : await readReference(options.reference, spec);
  const { plan, notApplicable } = planFor(scenarios, { seed, trials, needsEgo: needsEgo(spec) });

  const builder = new TableBuilder(rowsFor(scenarios));
  await runAndExport(spec, plan, options, (runs) => builder.add(runs));
  const table = builder.judge({ confidence, notApplicable });
  const reference = saved && judgeAgainst(saved, table, confidence);
  const replays = table.rows.flatMap((row) =>
    row.checks.flatMap(({ scenario, failingSeeds }) =>
      failingSeeds.map((seed) => ({
        row: row.id,
        scenario,
        seed,
        command: traceCommand(spec, argumentFor(scenario), seed),
      })),
    ),
  );
  const result: MetricsResult = {
    ...headingOf(spec, scenarios),
    seed,
    trials,
    confidence: confidence ?? null,
    ...table,
    passed: table.passed && reference?.passed !== false,
    reference,
    replays,
  };

  if (format === "json") printJson(result);
  else if (format === "junit")
    await printJunit(`${result.arbiter} (${result.label})`, metricsTestCases(result));
  else printDocument(metricsDocument(result), format);
  process.exitCode = result.passed ? 0 : 1;

  return {
    version: 1,
    arbiter: spec.name,
    settings: spec.settings,
    seed,
    checks: countsOf(table),
  };
}

async function readReference(file: string, spec: BenchSpec): Promise<Reference & { file: string }> {
  const { parseReference } = await import("../../src/lib/files/reference-file.js");
  const reference = parseReference(file, await readText(file));
  if (caveatFor(reference.settings) !== caveatFor(spec.settings)) {
    warn(
      `${file} was saved with other sensors or another car, so a difference need not be the arbiter's`,
    );
  }
  return { ...reference, file };
}

function judgeAgainst(
  { file, checks: saved }: Reference & { file: string },
  table: AcceptanceTable,
  confidence = DEFAULT_CONFIDENCE,
): MetricsResult["reference"] {
  const checks = testAgainst(saved, table, confidence);
  if (checks.every(({ test }) => test === null))
    throw new InputError(`${file} has none of the scenarios that ran`);
  return { file, passed: checks.every(({ test }) => test?.passed !== false), checks };
}
