import type { Command } from "commander";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { Output } from "../../src/host/outputs.js";
import { onBench } from "../../src/host/pool.js";
import { loadCrashSuite, loadScenario, refuseChoices } from "../../src/host/scenarios.js";
import { printResult } from "../../src/host/terminal/print.js";
import { didYouMean } from "../../src/lib/did-you-mean.js";
import { traceOf } from "../../src/lib/evaluate/trace.js";
import { InputError, quoted } from "../../src/lib/input-error.js";
import type { Choices } from "../../src/lib/openscenario/open.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { TRACE_REPORT } from "../../src/lib/report/trace-report.js";
import type { Scenario } from "../../src/lib/sim/scenarios/scenario.js";
import {
  forceOption,
  seedOption,
  withBenchOptions,
  withFormats,
  withOpenScenarioOptions,
} from "../options.js";

interface Options extends BenchOptions, Choices {
  scenario: string;
  seed: number;
  crashes?: string;
  log?: string;
  force?: boolean;
  format: string;
}

export function trace(program: Command): void {
  const command = program
    .command("trace")
    .description("one run, cycle by cycle: truth, reports, decision and reason")
    .requiredOption("--scenario <name|file>", "a name, a protocol cell, or a .json or .xosc file")
    .addOption(seedOption("the run's seed").default(1))
    .option("--crashes <file>", "take the scenario from the cases of this crash table")
    .option("--log <file>", "also write the run as a log, which replays to the same decisions")
    .addOption(forceOption());
  withFormats(withBenchOptions(withOpenScenarioOptions(command))).action(run);
}

async function run(options: Options): Promise<void> {
  const { seed, crashes } = options;
  const spec = await specOf(options);
  if (crashes !== undefined) refuseChoices(options);
  const scenario = await (crashes === undefined
    ? loadScenario(options.scenario, options)
    : crashScenario(crashes, options.scenario));
  const result = traceOf(scenario, await onBench(spec, "play", { scenario, seed }));
  if (options.log !== undefined) {
    const { isTraceLog, logOf } = await import("../../src/lib/logs/write-log.js");
    const output = await Output.claim(
      options.log,
      { name: "log of a trace", isOne: isTraceLog },
      options.force,
    );
    await output.replace(logOf(result.frames, String(seed)));
  }
  const { name, title } = scenario;
  const output = { ...headingOf(spec, [scenario]), scenario: name, title, seed, ...result };
  await printResult(output, TRACE_REPORT, options.format);
}

async function crashScenario(file: string, name: string): Promise<Scenario> {
  const { suite } = await loadCrashSuite(file);
  const found = suite.scenarios.find((scenario) => scenario.name === name);
  if (found) return found;
  const hint = didYouMean(
    name,
    suite.scenarios.map((scenario) => scenario.name),
  );
  throw new InputError(
    `${file} has no case ${quoted(name)}; they are named like crash-12-plus-30${hint}`,
  );
}
