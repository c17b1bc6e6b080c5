import type { Command } from "commander";
import { crashCases, FOLLOWER_ASSUMPTION } from "../../src/lib/crashes/crash-cases.js";
import { CrashTally } from "../../src/lib/crashes/crash-tally.js";
import type { ClosedLoopRun } from "../../src/lib/evaluate/run.js";
import { SCOPE } from "../../src/lib/evaluate/scope.js";
import { InputError } from "../../src/lib/input-error.js";
import { count, fixed, formatInterval, percent, plural } from "../../src/lib/report/format.js";
import { readText } from "../../src/host/files.js";
import { runAndExport } from "../../src/host/export-runs.js";
import {
  exportOption,
  withFormats,
  withBenchOptions,
  withTrialOptions,
  type BenchOptions,
  type TrialOptions,
} from "../options.js";
import { printDocument, printJson } from "../../src/host/terminal/print.js";
import { describeSeeds, headingOf, withCaveat } from "../../src/lib/report/heading.js";
import { traceCommand } from "../../src/host/trace-command.js";
import { specOf } from "../../src/host/open-bench.js";

const SEEDS_SHOWN = 3;
const DRIVERS = { none: "none", robot: "robot, 1.2 s after the first alert" };

interface Options extends BenchOptions, TrialOptions {
  export?: string;
  format: string;
}

export function crashes(program: Command): void {
  const command = program
    .command("crashes")
    .description("real crash profiles, closed loop, with no driver and with a driver robot")
    .argument("<file>", "a table in the QUADRIS layout");
  withBenchOptions(withTrialOptions(command, "case", 5)).addOption(exportOption());
  withFormats(command, "markdown").action(run);
}

export async function loadCrashTallies(
  file: string,
): Promise<{ tallies: CrashTally[]; profiles: number; cases: number; dropped: number }> {
  const { parseCrashTable } = await import("../../src/lib/crashes/crash-table.js");
  const profiles = parseCrashTable(file, await readText(file));
  const { cases, dropped } = crashCases(profiles);
  if (!cases.some(({ weight }) => weight > 0)) {
    throw new InputError(`${file}: no profile gives a plausible case with a weight above 0`);
  }
  const tallies = [new CrashTally(cases, "none"), new CrashTally(cases, "robot")];
  return { tallies, profiles: profiles.length, cases: cases.length, dropped };
}

async function run(file: string, options: Options): Promise<void> {
  const { seed, trials, format } = options;
  const spec = await specOf(options);
  const { tallies, ...counts } = await loadCrashTallies(file);
  const plan = tallies.flatMap((tally) => tally.plan(seed, trials));
  await runAndExport(spec, plan, options, (runs) => {
    for (const tally of tallies) tally.add(runs as ClosedLoopRun[]);
  });

  const results = tallies.map((tally) => tally.result());
  const replays = results.map(({ failures }) =>
    failures.map(({ scenario, seed }) => ({
      scenario,
      seed,
      command: traceCommand(spec, scenario, seed, ["--crashes", file]),
    })),
  );
  const heading = headingOf(spec);
  if (format === "json") {
    return printJson({
      ...heading,
      file,
      seed,
      trials,
      ...counts,
      assumption: FOLLOWER_ASSUMPTION,
      scope: SCOPE.crashes,
      results,
      replays: replays.flat(),
    });
  }
  const rows = results.map((result) => [
    DRIVERS[result.driver],
    percent(result.avoided),
    formatInterval(result.avoidedInterval, "share"),
    `${count(result.contacts)}/${count(result.runs)}`,
    count(result.timeouts),
    fixed(result.meanImpactKph, 1, "km/h"),
  ]);
  const commands = replays.flatMap((ofDriver) =>
    ofDriver.slice(0, SEEDS_SHOWN).map(({ command }) => command),
  );
  printDocument(
    [
      {
        title: `${spec.name}: ${file}, ${describeSeeds(seed, trials, "case")} (${heading.label})`,
      },
      {
        lines: [
          `${plural(counts.cases, "case")} from ${plural(counts.profiles, "profile")}, with ${count(counts.dropped)} more dropped as implausible.`,
        ],
      },
      {
        table: [
          ["Driver", "Avoided, by weight", "95% interval", "Contacts", "Timeouts", "Mean impact"],
          ...rows,
        ],
      },
      { lines: commands.length > 0 ? ["The first failing runs (--json lists more):"] : [] },
      { commands },
      { lines: withCaveat(FOLLOWER_ASSUMPTION, heading) },
    ],
    format,
  );
}
