import type { Command } from "commander";
import type { SweepOptions } from "../../src/host/sweep.js";
import { printResult } from "../../src/host/terminal/print.js";
import { SWEEP_REPORT } from "../../src/lib/report/sweep-report.js";
import {
  dbcOption,
  exportOption,
  forceOption,
  trialsFor,
  withBenchOptions,
  withFormats,
  withSuiteOptions,
  withTrialOptions,
} from "../options.js";

export function sweep(program: Command): void {
  const command = program
    .command("sweep")
    .description(
      "rows missed, benefit and nuisance over a grid of settings: --param NAME=FROM:TO:STEP or NAME=A,B,C",
    )
    .option("--crashes <file>", "a crash table, in place of generated crashes")
    .option(
      "--drives <folder>",
      "crash-free logs of the truth about one lead, in place of generated driving",
    )
    .option("--mapping <file>", "how to read those logs")
    .addOption(dbcOption());
  withSuiteOptions(withBenchOptions(withTrialOptions(command, "scenario", 200)))
    .addOption(exportOption())
    .addOption(forceOption());
  withFormats(command, "markdown").action(async (options: SweepOptions & { format: string }) => {
    // The other commands start sooner without the log reader.
    const { runSweep } = await import("../../src/host/sweep.js");
    await printResult(
      await runSweep(options, (suite) => trialsFor(suite, command)),
      SWEEP_REPORT,
      options.format,
    );
  });
}
