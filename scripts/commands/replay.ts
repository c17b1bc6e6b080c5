import type { Command } from "commander";
import { collect, seedOption, withFormats, withBenchOptions } from "../options.js";
import type { ReplayCommandOptions } from "./replay-logs.js";

export function replay(program: Command): void {
  const command = program
    .command("replay")
    .description(
      "recorded logs through an arbiter: its alert episodes, or its decision in each cycle",
    )
    .argument("<paths...>", "CSV logs, or folders of them")
    .option(
      "--column <field=column[:unit]>",
      "read a field from a column of your own; repeatable",
      collect,
    )
    .option(
      "--simulate-sensors",
      "take the logs as ground truth, and observe them with the sensor model",
    )
    .addOption(seedOption("the seed of the simulated sensors (default: 1)"));
  withFormats(withBenchOptions(command), "csv").action(
    async (paths: string[], options: ReplayCommandOptions) => {
      // The other commands start sooner without the CSV reader.
      const { replayLogs } = await import("./replay-logs.js");
      await replayLogs(paths, options);
    },
  );
}
