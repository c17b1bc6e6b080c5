import { Argument, type Command } from "commander";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { tallyAndExport } from "../../src/host/export-runs.js";
import { commandsFor } from "../../src/host/terminal/commands.js";
import { printResult } from "../../src/host/terminal/print.js";
import { CELL_TRIALS, PROTOCOLS } from "../../src/lib/protocols/catalogue.js";
import { protocolResult } from "../../src/lib/protocols/protocol-result.js";
import { protocolSuite } from "../../src/lib/protocols/protocol-suite.js";
import type { Protocol } from "../../src/lib/protocols/protocol.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { replaysOf } from "../../src/lib/report/metrics-report.js";
import { PROTOCOL_REPORT, type ProtocolOutput } from "../../src/lib/report/protocol-report.js";
import {
  exportOption,
  forceOption,
  withBenchOptions,
  withChoices,
  withFormats,
  withTrialOptions,
  type TrialOptions,
} from "../options.js";

interface Options extends BenchOptions, TrialOptions {
  export?: string;
  format: string;
}

export function protocol(program: Command): void {
  const command = program
    .command("protocol")
    .description("a protocol's cells, closed loop, as a simulation preview")
    .addArgument(
      withChoices(
        new Argument("<name>"),
        PROTOCOLS.map(({ name }) => name),
      ),
    );
  withBenchOptions(withTrialOptions(command, "cell", CELL_TRIALS))
    .addOption(exportOption())
    .addOption(forceOption());
  withFormats(command, "markdown", "junit").action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const { seed, trials } = options;
  const chosen = PROTOCOLS.find((candidate) => candidate.name === name) as Protocol;
  const spec = await specOf(options);
  const suite = protocolSuite(chosen);
  const suiteTally = await tallyAndExport(spec, suite, options);

  const result = protocolResult(suite, suiteTally, spec.preset);
  const missed = suite.ours.filter((row) => !suiteTally.judge(undefined, [row]).passed);
  const ran = suite.scenarios.filter((one) =>
    result.notApplicable.every(({ scenario }) => scenario !== one.name),
  );
  const output: ProtocolOutput = {
    ...headingOf(spec, ran, [suiteTally]),
    protocol: name,
    title: chosen.title,
    seed,
    trials,
    scope: chosen.scope,
    ...result,
    replays: replaysOf(
      [...suite.cells.map(({ row }) => row), ...missed],
      suiteTally,
      spec,
      commandsFor(),
    ),
  };
  process.exitCode = result.passed ? 0 : 1;
  await printResult(output, PROTOCOL_REPORT, options.format);
}
