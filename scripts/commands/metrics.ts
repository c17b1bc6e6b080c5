import type { Command } from "commander";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { tallyAndExport } from "../../src/host/export-runs.js";
import {
  claimReference,
  judgeAgainst,
  readReference,
  saveReference,
} from "../../src/host/references.js";
import { loadSuite, type SuiteOptions } from "../../src/host/scenarios.js";
import { commandsFor } from "../../src/host/terminal/commands.js";
import { printResult } from "../../src/host/terminal/print.js";
import { caseTalliesFor } from "../../src/lib/evaluate/verdicts/case-tally.js";
import { injuryResults } from "../../src/lib/evaluate/verdicts/injury-tally.js";
import { TABLE_TRIALS } from "../../src/lib/protocols/catalogue.js";
import { caseResultsOf } from "../../src/lib/report/case-report.js";
import { headingOf } from "../../src/lib/report/heading.js";
import {
  METRICS_REPORT,
  replaysOf,
  type MetricsResult,
} from "../../src/lib/report/metrics-report.js";
import {
  confidenceOption,
  exportOption,
  forceOption,
  trialsFor,
  withBenchOptions,
  withFormats,
  withSuiteOptions,
  withTrialOptions,
  type TrialOptions,
} from "../options.js";

interface Options extends BenchOptions, SuiteOptions, TrialOptions {
  confidence?: number;
  reference?: string;
  saveReference?: string;
  export?: string;
  force?: boolean;
  format: string;
}

export function metrics(program: Command): void {
  const command = program
    .command("metrics")
    .description("the acceptance table or another suite, with a seed to replay for each failure");
  withSuiteOptions(withBenchOptions(withTrialOptions(command, "scenario", TABLE_TRIALS)))
    .addOption(confidenceOption("pass a row only when its one-sided bound clears the target"))
    .option("--save-reference <file>", "save this run, to test later ones against")
    .option("--reference <file>", "also fail on a regression from a saved run")
    .addOption(exportOption())
    .addOption(forceOption());
  withFormats(command, "markdown", "junit").action(run);
}

async function run(options: Options, command: Command): Promise<void> {
  const { seed, confidence } = options;
  const spec = await specOf(options);
  const suite = await loadSuite(options);
  const trials = trialsFor(suite, command);
  const saved =
    options.reference === undefined ? null : await readReference(options.reference, spec);
  const toSave =
    options.saveReference === undefined
      ? null
      : await claimReference(options.saveReference, options.force);

  const caseTallies = caseTalliesFor(suite.scenarios);
  const suiteTally = await tallyAndExport(spec, suite, {
    ...options,
    trials,
    take: ([runs]) => caseTallies.forEach((caseTally) => caseTally.add(runs)),
  });
  const table = suiteTally.judge(confidence);
  const reference = saved && judgeAgainst(saved, table, confidence);
  if (toSave) await saveReference(toSave, spec, seed, table);

  const { injuries } = suiteTally;
  const commands = commandsFor(suite.scenarios);
  const result: MetricsResult = {
    ...headingOf(spec, suite.scenarios, [suiteTally]),
    seed,
    trials,
    confidence: confidence ?? null,
    ...table,
    passed: table.passed && reference?.passed !== false,
    reference,
    unjudged: suite.unjudged && suiteTally.judge(confidence, suite.unjudged).rows,
    ...injuryResults(
      injuries,
      injuries.withPeople.map((name) => [name, [name]]),
    ),
    replays: replaysOf(suite.rows, suiteTally, spec, commands),
    ...caseResultsOf({ spec, caseTallies }, commands),
  };
  process.exitCode = result.passed ? 0 : 1;
  await printResult(result, METRICS_REPORT, options.format);
}
