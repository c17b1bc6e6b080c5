import type { Command } from "commander";
import {
  forceOption,
  positiveNumber,
  seedOption,
  withFormats,
  withBenchOptions,
  withLogOptions,
  workersOption,
} from "../options.js";
import type { ReplayCommandOptions } from "./replay-logs.js";

export function replay(program: Command): void {
  const command = program
    .command("replay")
    .description(
      "recorded logs through an arbiter: its alert episodes, or its decision in each cycle",
    );
  withLogOptions(command)
    .option("--save-mapping <file>", "write the options above to a file")
    .addOption(forceOption())
    .option("--labels <file>", "score the alerts against a table of labelled windows")
    .option(
      "--target-brakes <per-100-km>",
      "say whether the driving shows false Brakes to be this rare",
      positiveNumber,
    )
    .option("--target-warns <per-100-km>", "the same for false Warns", positiveNumber)
    .option(
      "--simulate-sensors",
      "take the logs as ground truth, and observe them with the sensor model",
    )
    .addOption(seedOption("the seed of the simulated sensors (default: 1)"))
    .addOption(workersOption());
  withFormats(withBenchOptions(command), "csv").action(
    async (paths: string[], options: ReplayCommandOptions) => {
      // The other commands start sooner without the CSV reader.
      const { runReplay } = await import("./replay-logs.js");
      await runReplay(paths, options);
    },
  );
}
