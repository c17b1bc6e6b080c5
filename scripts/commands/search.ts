import type { Command } from "commander";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { withPool } from "../../src/host/pool.js";
import { loadDomain, makeFolder, saveFinding } from "../../src/host/search-files.js";
import { printResult } from "../../src/host/terminal/print.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { SEARCH_REPORT, type SearchOutput } from "../../src/lib/report/search-report.js";
import { MIN_BUDGET, search as searchFor } from "../../src/lib/search/search.js";
import {
  seedOption,
  wholeNumber,
  withBenchOptions,
  withFormats,
  workersOption,
} from "../options.js";

/** About a minute, either way. */
const DEFAULT_BUDGETS = { inProcess: 150_000, program: 5000 };
/** Each candidate has a world and a last chance of its own. */
const CANDIDATE_COST_RUNS = 8;
const MAX_BUDGET = 100_000_000;

interface Options extends BenchOptions {
  out?: string;
  force?: boolean;
  domain?: string;
  budget?: number;
  seed: number;
  workers?: number;
  format: string;
}

export function search(program: Command): void {
  const command = program
    .command("search")
    .description(
      "look for avoidable contacts and early Brakes, and shrink them; exits 1 if it finds any",
    )
    .option("--out <folder>", "write each finding there as a scenario file")
    .option(
      "--force",
      "replace a different finding of the same name, in place of numbering the new one",
    )
    .option("--domain <file>", "narrow the kinds of encounter, or their ranges")
    .option(
      "--budget <runs>",
      `the most runs to make (default: ${DEFAULT_BUDGETS.inProcess}, or ${DEFAULT_BUDGETS.program} for a program)`,
      wholeNumber(MIN_BUDGET, MAX_BUDGET),
    )
    .addOption(seedOption("the same seed gives the same findings").default(1))
    .addOption(workersOption());
  withFormats(withBenchOptions(command), "markdown").action(run);
}

async function run(options: Options): Promise<void> {
  const { out, seed, workers } = options;
  const spec = await specOf(options);
  const domain = await loadDomain(options.domain);
  const { budget = spec.program ? DEFAULT_BUDGETS.program : DEFAULT_BUDGETS.inProcess } = options;
  if (out !== undefined) await makeFolder(out);

  const workload = { specs: [spec], runs: budget, runCost: CANDIDATE_COST_RUNS, workers };
  const result = await withPool(workload, (pool) =>
    searchFor(pool, spec, { budget, seed, domain }),
  );
  const findings = await Promise.all(
    result.findings.map((finding) => saveFinding(finding, spec, options)),
  );
  const output: SearchOutput = { ...headingOf(spec), seed, budget, ...result, findings };
  process.exitCode = findings.length > 0 ? 1 : 0;
  await printResult(output, SEARCH_REPORT, options.format);
}
