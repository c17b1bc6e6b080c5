import type { Command } from "commander";
import { specOf } from "../../src/host/bench-options.js";
import { sidesOf, type SideOptions } from "../../src/host/compare-sides.js";
import { tallySuite } from "../../src/host/pool.js";
import { loadSuite, type SuiteOptions } from "../../src/host/scenarios.js";
import { commandsFor } from "../../src/host/terminal/commands.js";
import { printResult } from "../../src/host/terminal/print.js";
import { caseTalliesFor } from "../../src/lib/evaluate/verdicts/case-tally.js";
import { SuiteComparer } from "../../src/lib/evaluate/compare/measures.js";
import { TABLE_TRIALS } from "../../src/lib/protocols/catalogue.js";
import { caseComparisonsOf } from "../../src/lib/report/case-report.js";
import {
  COMPARE_REPORT,
  movedSeedsOf,
  type CompareResult,
} from "../../src/lib/report/compare-report.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { DEFAULT_CONFIDENCE } from "../../src/lib/statistics/wilson.js";
import {
  collect,
  confidenceOption,
  trialsFor,
  withBenchOptions,
  withFormats,
  withSuiteOptions,
  withTrialOptions,
  type TrialOptions,
} from "../options.js";

interface Options extends SideOptions, SuiteOptions, TrialOptions {
  confidence: number;
  format: string;
}

export function compare(program: Command): void {
  const command = program
    .command("compare")
    .description("two arbiters or settings files on the same seeds; exits 1 if B is worse than A")
    .argument(
      "<a>",
      "before: an arbiter's name or file, 'program:COMMAND', or a .json settings file",
    )
    .argument("[b]", "after (default: the arbiter and settings that the options give)");
  withSuiteOptions(withBenchOptions(withTrialOptions(command, "scenario", TABLE_TRIALS)))
    .option("--param-a <name=value>", "a setting for A alone; repeatable", collect)
    .option("--param-b <name=value>", "a setting for B alone; repeatable", collect)
    .addOption(
      confidenceOption("how sure a move must be to count as more than chance").default(
        DEFAULT_CONFIDENCE,
      ),
    );
  withFormats(command, "markdown", "junit").action(run);
}

async function run(
  first: string,
  second: string | undefined,
  options: Options,
  command: Command,
): Promise<void> {
  const { seed, confidence } = options;
  const [a, b] = await Promise.all(sidesOf(first, second, options).map((side) => specOf(side)));
  const suite = await loadSuite(options);
  const trials = trialsFor(suite, command);
  const comparer = new SuiteComparer(suite);
  const sides = [a, b].map((spec) => ({ spec, caseTallies: caseTalliesFor(suite.scenarios) }));
  const [ofA, ofB] = await tallySuite(
    [a, b],
    { ...suite, rows: [] },
    { ...options, trials },
    (runs) => {
      comparer.add(runs[0], runs[1]);
      sides.forEach(({ caseTallies }, side) =>
        caseTallies.forEach((caseTally) => caseTally.add(runs[side])),
      );
    },
  );

  const { regressed, rows, measures } = comparer.judge(confidence);
  const commands = commandsFor(suite.scenarios);
  const result: CompareResult = {
    a: { ...headingOf(a, suite.scenarios, [ofA]), name: first },
    b: { ...headingOf(b, suite.scenarios, [ofB]), name: second ?? b.name },
    seed,
    trials,
    confidence,
    regressed,
    rows,
    measures,
    replays: movedSeedsOf([...rows, ...measures], [a, b], commands),
    ...caseComparisonsOf({ a: sides[0], b: sides[1] }, commands),
  };
  process.exitCode = result.regressed ? 1 : 0;
  await printResult(result, COMPARE_REPORT, options.format);
}
