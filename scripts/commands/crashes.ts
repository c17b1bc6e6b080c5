import type { Command } from "commander";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { tallyAndExport } from "../../src/host/export-runs.js";
import { loadCrashSuite } from "../../src/host/scenarios.js";
import { commandsFor } from "../../src/host/terminal/commands.js";
import { printResult } from "../../src/host/terminal/print.js";
import { FOLLOWER_ASSUMPTION } from "../../src/lib/crashes/crash-cases.js";
import { SCOPE } from "../../src/lib/evaluate/scope.js";
import { CRASH_REPORT, type CrashOutput } from "../../src/lib/report/crash-report.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { describeCurves } from "../../src/lib/risk/injury.js";
import {
  exportOption,
  forceOption,
  withBenchOptions,
  withFormats,
  withTrialOptions,
  type TrialOptions,
} from "../options.js";

interface Options extends BenchOptions, TrialOptions {
  export?: string;
  format: string;
}

export function crashes(program: Command): void {
  const command = program
    .command("crashes")
    .description("real crash profiles, closed loop, with no driver and with a driver robot")
    .argument("<file>", "a table in the QUADRIS layout");
  withBenchOptions(withTrialOptions(command, "case", 5))
    .addOption(exportOption())
    .addOption(forceOption());
  withFormats(command, "markdown").action(run);
}

async function run(file: string, options: Options): Promise<void> {
  const { seed, trials } = options;
  const spec = await specOf(options);
  const { suite, ...counts } = await loadCrashSuite(file);
  const tally = await tallyAndExport(spec, suite, options);
  const results = suite.resultsOf(tally);
  const output: CrashOutput = {
    ...headingOf(spec, undefined, [tally]),
    file,
    seed,
    trials,
    ...counts,
    assumption: FOLLOWER_ASSUMPTION,
    injuryAssumptions: describeCurves(["occupant"]),
    scope: SCOPE.crashes,
    results,
    replays: results.flatMap(({ driver, failures }) =>
      failures.map(({ scenario, seed }) => {
        const command = commandsFor().trace(spec, scenario, seed, "--crashes", file);
        return { driver, scenario, seed, command };
      }),
    ),
  };
  await printResult(output, CRASH_REPORT, options.format);
}
