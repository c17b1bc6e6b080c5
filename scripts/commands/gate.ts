import type { Command } from "commander";
import type { GateOptions } from "../../src/host/gate/run-gate.js";
import { printResult } from "../../src/host/terminal/print.js";
import {
  forceOption,
  seedOption,
  trialsOption,
  withBenchOptions,
  withFormats,
  workersOption,
} from "../options.js";

export function gate(program: Command): void {
  const command = program
    .command("gate")
    .description("one verdict for a pull request: every suite, or those of your plan")
    .argument("[plan]", "a .json plan (default: every built-in suite that is not a protocol)")
    .option(
      "--against <arbiter>",
      "also fail on a regression from this arbiter's name or file, 'program:COMMAND', or a .json settings file",
    )
    .option("--report <file>", "also write the report as one HTML file")
    .addOption(forceOption())
    .addOption(trialsOption("runs of each scenario, in place of the plan's or each suite's own"))
    .addOption(seedOption("the first seed, in place of the plan's or 1"))
    .addOption(workersOption());
  withFormats(withBenchOptions(command), "markdown", "junit").action(run);
}

async function run(
  plan: string | undefined,
  options: GateOptions & { format: string },
): Promise<void> {
  // The other commands start sooner without the plan's checker and the log reader.
  const { runGate } = await import("../../src/host/gate/run-gate.js");
  const { GATE_REPORT } = await import("../../src/lib/gate/gate-report.js");
  const result = await runGate(plan, options);
  process.exitCode = result.passed ? 0 : 1;
  await printResult(result, GATE_REPORT, options.format);
}
