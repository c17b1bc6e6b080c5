import { InvalidArgumentError, Option, type Argument, type Command } from "commander";
import { didYouMean } from "../src/lib/did-you-mean.js";
import type { Suite } from "../src/lib/evaluate/verdicts/suite.js";
import { MAX_TRIALS } from "../src/lib/evaluate/runs/plan.js";
import { defaultTrials } from "../src/lib/evaluate/runs/variation.js";
import { isOpenScenarioFile } from "../src/lib/openscenario/file-name.js";
import { SUITE_NAMES } from "../src/lib/protocols/catalogue.js";
import { MAX_SEED } from "../src/lib/sim/random.js";
import { PRESET_NAMES } from "../src/lib/sim/sensors/settings.js";

const MAX_WORKERS = 256;

function numberWhere(
  holds: (value: number) => boolean,
  expected: string,
): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && holds(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}

export const wholeNumber = (min: number, max: number): ((text: string) => number) =>
  numberWhere(
    (value) => Number.isInteger(value) && value >= min && value <= max,
    `a whole number from ${min} to ${max}`,
  );

export const positiveNumber = numberWhere(
  (value) => value > 0 && value < Infinity,
  "a number above 0",
);

/** Commander's own refusal of a wrong choice does not offer the nearest. */
export function withChoices<Given extends Option | Argument>(
  given: Given,
  choices: readonly string[],
): Given {
  given.choices(choices).argParser((text: string) => {
    if (choices.includes(text)) return text;
    throw new InvalidArgumentError(
      `Allowed choices are ${choices.join(", ")}${didYouMean(text, choices)}.`,
    );
  });
  return given;
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withBenchOptions(command: Command): Command {
  return command
    .option(
      "--arbiter <name|file>",
      "a built-in arbiter, a TypeScript or JavaScript file, or a shared library (default: guardian)",
    )
    .addOption(
      new Option(
        "--arbiter-command <command>",
        "a program that speaks JSON Lines, as the arbiter",
      ).conflicts("arbiter"),
    )
    .option(
      "--arbiter-timeout <seconds>",
      "how long a file may take to load, or a program to answer (default: 10)",
      numberWhere((value) => value > 0 && value <= 86_400, "a number of seconds above 0"),
    )
    .option("--all-lanes", "the program judges lateral position itself, and gets every report")
    .option("--needs-ego", "the program needs the car's own state")
    .option(
      "--settings <file>",
      "changes to the arbiter, the sensors or the car; repeatable",
      collect,
    )
    .option("--param <name=value>", "one such change, over the files; repeatable", collect)
    .addOption(
      withChoices(
        new Option("--sensors <preset>", "the sensor model (default: each scenario's own)"),
        PRESET_NAMES,
      ),
    )
    .option("--noiseless", "sensors that report the truth and nothing else")
    .option(
      "--fault <input:kind>",
      "a wrong signal in every run, such as radar:rate-wraps; `list` has them all; repeatable",
      collect,
    );
}

export const dbcOption = (): Option =>
  new Option(
    "--dbc <bus=file>",
    "the DBC file of a CAN log's bus, such as can1 or 2; repeatable",
  ).argParser(collect);

/** The logs, and how to read them. */
export function withLogOptions(command: Command): Command {
  return command
    .argument("<paths...>", "logs in CSV, candump, ASC, MCAP or Parquet, or folders of them")
    .addOption(dbcOption())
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
    .option("--mapping <file>", "the six options above, from a file");
}

export const seedOption = (help: string): Option =>
  new Option("--seed <n>", help).argParser(wholeNumber(0, MAX_SEED));

export const trialsOption = (help: string): Option =>
  new Option("--trials <n>", help).argParser(wholeNumber(1, MAX_TRIALS));

export interface TrialOptions {
  trials: number;
  seed: number;
  workers?: number;
}

export function withTrialOptions(command: Command, each: string, trials: number): Command {
  return command
    .addOption(trialsOption(`runs of each ${each}`).default(trials))
    .addOption(seedOption("the first seed; the others follow it").default(1))
    .addOption(workersOption());
}

export const workersOption = (): Option =>
  new Option(
    "--workers <n>",
    "threads; results do not depend on it (default: all cores for large jobs)",
  ).argParser(wholeNumber(1, MAX_WORKERS));

export function withSuiteOptions(command: Command): Command {
  const suite = (name: string): string => {
    if (SUITE_NAMES.includes(name) || isOpenScenarioFile(name)) return name;
    throw new InvalidArgumentError(
      `Allowed choices are ${SUITE_NAMES.join(", ")}, or a .xosc file${didYouMean(name, SUITE_NAMES)}.`,
    );
  };
  command
    .option(
      "--suite <name|file>",
      `${SUITE_NAMES.join(", ")}, or a .xosc variation file (default: acceptance)`,
      suite,
    )
    .option(
      "--scenario <a,b>",
      "only these: names, protocol cells, .json or .xosc files, or FOLDER/",
      collect,
    )
    .option(
      "--sample <n>",
      "so many cases of a variation, drawn by the seed",
      wholeNumber(1, MAX_TRIALS),
    );
  return withOpenScenarioOptions(command);
}

export function withOpenScenarioOptions(command: Command): Command {
  return command
    .option("--set <name=value>", "a parameter of a .xosc file; repeatable", collect)
    .option("--ego <name>", "its entity that is the car under test (default: Ego)");
}

export function trialsFor(suite: Suite, command: Command): number {
  const { trials } = command.opts<TrialOptions>();
  const isDefault = command.getOptionValueSource("trials") === "default";
  return isDefault ? defaultTrials(suite.scenarios, suite.trials ?? trials) : trials;
}

export const confidenceOption = (help: string): Option =>
  new Option("--confidence <level>", help).argParser(
    numberWhere((value) => value > 0.5 && value <= 0.999999, "above 0.5 and below 1, such as 0.95"),
  );

export const exportOption = (): Option =>
  new Option("--export <file>", "also write a row a run, as .csv or .arrow");

export const forceOption = (): Option =>
  new Option("--force", "let an output replace a file that is not an earlier one of its kind");

export function withFormats(command: Command, ...more: string[]): Command {
  return command
    .addOption(
      withChoices(new Option("--format <format>", "the form of the result"), [
        "text",
        "json",
        ...more,
      ]).default("text"),
    )
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .hook("preAction", () => {
      const { json, format } = command.opts<{ json?: boolean; format: string }>();
      if (json && format !== "json") command.error(`error: choose --json or --format ${format}`);
    });
}
