import { Argument, type Command } from "commander";
import type { ClosedLoopRun } from "../../src/lib/evaluate/run.js";
import { PROTOCOLS } from "../../src/lib/protocols/catalogue.js";
import { ProtocolTally, type CellResult } from "../../src/lib/protocols/cell-tally.js";
import type { Protocol } from "../../src/lib/protocols/protocol.js";
import { count, fixed, percent } from "../../src/lib/report/format.js";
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

interface Options extends BenchOptions, TrialOptions {
  export?: string;
  format: string;
}

export function protocol(program: Command): void {
  const command = program
    .command("protocol")
    .description("a protocol's rear-end cells, closed loop, as a simulation preview")
    .addArgument(new Argument("<name>").choices(PROTOCOLS.map(({ name }) => name)));
  withBenchOptions(withTrialOptions(command, "cell", 100)).addOption(exportOption());
  withFormats(command, "markdown").action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const { seed, trials, format } = options;
  const chosen = PROTOCOLS.find((candidate) => candidate.name === name) as Protocol;
  const spec = await specOf(options);
  const tally = new ProtocolTally(chosen);
  await runAndExport(spec, tally.plan(seed, trials), options, (runs) =>
    tally.add(runs as ClosedLoopRun[]),
  );

  const cells = tally.results();
  const failed = cells.filter((cell) => !cell.passed);
  const heading = headingOf(spec);
  const { title, scope } = chosen;
  process.exitCode = failed.length > 0 ? 1 : 0;
  if (format === "json") {
    return printJson({
      ...heading,
      protocol: name,
      title,
      seed,
      trials,
      passed: failed.length === 0,
      scope,
      cells,
      replays: failed.flatMap(({ scenario, failingSeeds }) =>
        failingSeeds.map((seed) => ({
          scenario,
          seed,
          command: traceCommand(spec, scenario, seed),
        })),
      ),
    });
  }
  printDocument(
    [
      {
        title: `${spec.name}: ${title}, ${describeSeeds(seed, trials, "cell")} (${heading.label})`,
      },
      { table: [HEADER, ...cells.map(cellRow)] },
      {
        lines: [
          "Warning is the median true TTC at the first alert. Lead is the median time from it to Brake.",
        ],
      },
      {
        lines:
          failed.length > 0
            ? ["The first failing seed of each failed cell (--json lists more):"]
            : [],
      },
      {
        commands: failed.map((cell) => traceCommand(spec, cell.scenario, cell.failingSeeds[0])),
      },
      { lines: ["Not checked:"] },
      { list: scope.notChecked },
      {
        lines: withCaveat(
          `${cells.length - failed.length} of ${cells.length} cells pass in this ${heading.label}.`,
          heading,
        ),
      },
    ],
    format,
  );
}

const HEADER = [
  "Test",
  "Cell",
  "Contacts",
  "95% upper",
  "Worst impact",
  "Least gap",
  "Warning",
  "Lead",
  "Result",
  "Also seen, in runs",
];

function cellRow(cell: CellResult): string[] {
  const seen = {
    "timed out": cell.timeouts,
    "stopped by the driver alone": cell.driverOnlyStops,
    "Brake with no Warn first": cell.unwarnedBrakes,
    "too close": cell.tooCloseRuns,
    "alert with no threat": cell.needlessAlertRuns,
    "over speed": cell.overSpeedRuns,
  };
  return [
    cell.test,
    cell.cell,
    `${count(cell.contacts)}/${count(cell.trials)}`,
    percent(cell.contactInterval.upper),
    fixed(cell.worstImpactKph, 1, "km/h"),
    fixed(cell.leastGapM, 2, "m"),
    fixed(cell.medianWarnTtcS, 2, "s"),
    fixed(cell.medianWarnLeadS, 2, "s"),
    `${cell.passed ? "pass" : "FAIL"}${cell.colour ? `, ${cell.colour}` : ""}`,
    Object.entries(seen)
      .flatMap(([what, runs]) => (runs > 0 ? `${what}: ${runs}` : []))
      .join("; "),
  ];
}
