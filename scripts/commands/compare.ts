import type { Command } from "commander";
import { ComparisonBuilder, type CheckComparison } from "../../src/lib/evaluate/comparison.js";
import { planFor } from "../../src/lib/evaluate/plan.js";
import { rowsFor } from "../../src/lib/evaluate/table.js";
import { InputError } from "../../src/lib/input-error.js";
import { DEFAULT_CONFIDENCE } from "../../src/lib/statistics/wilson.js";
import { runPlan } from "../../src/host/run-plan.js";
import {
  confidenceOption,
  scenariosOption,
  withFormats,
  withBenchOptions,
  withTrialOptions,
  type BenchOptions,
  type TrialOptions,
} from "../options.js";
import {
  compareDocument,
  compareTestCases,
  type CompareResult,
  type MovedSeed,
} from "../../src/lib/report/compare-report.js";
import { printDocument, printJunit, printJson } from "../../src/host/terminal/print.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { traceCommand } from "../../src/host/trace-command.js";
import { isJsonFile, loadScenarios } from "../../src/host/scenarios.js";
import { needsEgo, specOf } from "../../src/host/open-bench.js";

interface Options extends BenchOptions, TrialOptions {
  scenario?: string[];
  confidence: number;
  format: string;
}

export function compare(program: Command): void {
  const command = program
    .command("compare")
    .description("two arbiters or settings files on the same seeds; exits 1 if B is worse than A")
    .argument("<a>", "before: an arbiter, or a .json settings file")
    .argument("[b]", "after (default: the arbiter and settings that the options give)");
  withBenchOptions(withTrialOptions(command, "scenario", 1000))
    .addOption(scenariosOption())
    .addOption(
      confidenceOption("how sure a move must be to count as more than chance").default(
        DEFAULT_CONFIDENCE,
      ),
    );
  withFormats(command, "markdown", "junit").action(run);
}

/** Each side is the options, with its own arbiter or settings file in place of theirs. */
function sideOf(argument: string | undefined, options: BenchOptions): BenchOptions {
  if (argument === undefined) return options;
  if (isJsonFile(argument)) return { ...options, settings: argument };
  return { settings: options.settings, noiseless: options.noiseless, arbiter: argument };
}

function requireOptionsUsed(sides: BenchOptions[], options: BenchOptions): void {
  const flags = {
    arbiter: "--arbiter",
    arbiterCommand: "--arbiter-command",
    settings: "--settings",
  } as const;
  for (const name of Object.keys(flags) as (keyof typeof flags)[]) {
    if (options[name] !== undefined && sides.every((side) => side[name] !== options[name])) {
      throw new InputError(`${flags[name]} has no effect, since A and B each name their own`);
    }
  }
}

async function run(first: string, second: string | undefined, options: Options): Promise<void> {
  const { seed, trials, confidence, format } = options;
  const sides = [sideOf(first, options), sideOf(second, options)];
  requireOptionsUsed(sides, options);
  const [a, b] = await Promise.all(sides.map(specOf));
  if (second === undefined && a.name === b.name && a.options.settings === b.options.settings) {
    throw new InputError(
      "A and B are the same; name both, as in: compare guardian new-settings.json",
    );
  }
  const { scenarios, argumentFor } = await loadScenarios(options.scenario);
  const { plan, notApplicable } = planFor(scenarios, {
    seed,
    trials,
    needsEgo: needsEgo(a) || needsEgo(b),
  });

  const builder = new ComparisonBuilder(rowsFor(scenarios));
  for await (const [runsA, runsB] of runPlan([a, b], plan, options.workers))
    builder.add(runsA, runsB);
  const comparison = builder.judge({ confidence, notApplicable });

  const movedSeeds = (
    row: string,
    { scenario, lostSeeds, wonSeeds, mostShifted }: CheckComparison,
  ): MovedSeed[] =>
    Object.entries({
      lost: lostSeeds,
      won: wonSeeds,
      shifted: mostShifted.map((shift) => shift.seed),
    }).flatMap(([change, seeds]) =>
      seeds.map((moved) => {
        const [commandA, commandB] = [a, b].map((side) =>
          traceCommand(side, argumentFor(scenario), moved),
        );
        return { row, scenario, seed: moved, change, commandA, commandB };
      }),
    );
  const result: CompareResult = {
    a: { ...headingOf(a, scenarios), name: first },
    b: { ...headingOf(b, scenarios), name: second ?? b.name },
    seed,
    trials,
    confidence,
    ...comparison,
    replays: comparison.rows.flatMap((row) =>
      row.checks.flatMap((check) => movedSeeds(row.id, check)),
    ),
  };
  if (format === "json") printJson(result);
  else if (format === "junit")
    await printJunit(
      `${first} against ${result.b.name} (${result.a.label})`,
      compareTestCases(result),
    );
  else printDocument(compareDocument(result), format);
  process.exitCode = result.regressed ? 1 : 0;
}
