import type { Command } from "commander";
import {
  collect,
  forceOption,
  seedOption,
  withFormats,
  withBenchOptions,
  workersOption,
} from "../options.js";
import type { ReplayCommandOptions } from "./replay-logs.js";

export function replay(program: Command): void {
  const command = program
    .command("replay")
    .description(
      "recorded logs through an arbiter: its alert episodes, or its decision in each cycle",
    )
    .argument("<paths...>", "CSV logs, gzipped or not, or folders of them")
    .option(
      "--column <field=column[:unit]>",
      "read a field from a column of your own, by name or as #position; repeatable",
      collect,
    )
    .option(
      "--empty-if <condition>",
      "no report where this holds, such as status=0; repeatable",
      collect,
    )
    .option("--only <condition>", "read only the records where this holds; repeatable", collect)
    .option("--derive-rate", "derive the range rate from the range")
    .option("--join", "the files named, and those of each folder, are the parts of one drive")
    .option("--mapping <file>", "the five options above, from a file")
    .option("--save-mapping <file>", "write them to a file")
    .addOption(forceOption())
    .option("--labels <file>", "score the alerts against a table of labelled windows")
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
