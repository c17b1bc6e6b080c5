import { Option, type Command } from "commander";
import type { FitOptions } from "../../src/host/fit.js";
import { printResult } from "../../src/host/terminal/print.js";
import { FIT_REPORT } from "../../src/lib/report/fit-report.js";
import { PRESET_NAMES } from "../../src/lib/sim/sensors/settings.js";
import { forceOption, withChoices, withFormats, withLogOptions } from "../options.js";

export function fit(program: Command): void {
  const command = program
    .command("fit")
    .description("the settings that make the simulated sensors behave like recorded ones");
  const preset = new Option("--sensors <preset>", "for the figures that the logs cannot show");
  withLogOptions(command)
    .addOption(withChoices(preset, PRESET_NAMES).default("road"))
    .option("--out <file>", "write the settings to a file")
    .addOption(forceOption());
  withFormats(command, "markdown").action(
    async (paths: string[], options: FitOptions & { format: string }) => {
      // The other commands start sooner without the log reader.
      const { runFit } = await import("../../src/host/fit.js");
      await printResult(await runFit(paths, options), FIT_REPORT, options.format);
    },
  );
}
