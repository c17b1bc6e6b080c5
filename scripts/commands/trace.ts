import type { Command } from "commander";
import type { Frame } from "../../src/lib/evaluate/frame.js";
import { trace as traceRun, type Trace } from "../../src/lib/evaluate/trace.js";
import { InputError, quoted } from "../../src/lib/input-error.js";
import { fixed } from "../../src/lib/report/format.js";
import { describeTrace } from "../../src/lib/report/trace-summary.js";
import type { Scenario } from "../../src/lib/sim/scenario.js";
import { toKph } from "../../src/lib/sim/units.js";
import { writeText } from "../../src/host/files.js";
import { seedOption, withFormats, withBenchOptions, type BenchOptions } from "../options.js";
import { printDocument, printJson } from "../../src/host/terminal/print.js";
import type { Block } from "../../src/lib/report/document.js";
import { headingOf } from "../../src/lib/report/heading.js";
import { loadScenario } from "../../src/host/scenarios.js";
import { specOf, withBench } from "../../src/host/open-bench.js";
import { loadCrashTallies } from "./crashes.js";

interface Options extends BenchOptions {
  scenario: string;
  seed: number;
  crashes?: string;
  log?: string;
  format: string;
}

export function trace(program: Command): void {
  const command = program
    .command("trace")
    .description("one run, cycle by cycle: truth, reports, decision and reason")
    .requiredOption("--scenario <name|file>", "a name, a protocol cell or a .json file")
    .addOption(seedOption("the run's seed").default(1))
    .option("--crashes <file>", "take the scenario from the cases of this crash table")
    .option("--log <file>", "also write the run as a log, which replays to the same decisions");
  withFormats(withBenchOptions(command)).action(run);
}

async function run(options: Options): Promise<void> {
  const { seed, crashes } = options;
  const spec = await specOf(options);
  const scenario = await (crashes === undefined
    ? loadScenario(options.scenario)
    : crashScenario(crashes, options.scenario));
  const result = await withBench(spec, (bench) => traceRun(scenario, seed, bench));
  if (options.log !== undefined) {
    const { logOf } = await import("../../src/lib/logs/write-log.js");
    await writeText(options.log, logOf(result.frames, String(seed)));
  }
  const heading = headingOf(spec, [scenario]);
  if (options.format === "json")
    return printJson({ ...heading, scenario: scenario.name, seed, ...result });
  printDocument([
    { title: `${spec.name}: ${scenario.name}, seed ${seed} (${heading.label})` },
    {
      lines: [
        scenario.title,
        "A report is r (radar) or c (camera), then range/rate@confidence; * marks a ghost.",
      ],
    },
    { table: [HEADER, ...result.frames.map(frameRow)] },
    ...evidenceBlocks(result),
    { lines: [...describeTrace(result), ...(heading.caveat ? [heading.caveat] : [])] },
  ]);
}

async function crashScenario(file: string, name: string): Promise<Scenario> {
  const { tallies } = await loadCrashTallies(file);
  const found = tallies
    .flatMap((tally) => tally.plan(0, 1))
    .find(({ scenario }) => scenario.name === name);
  if (!found)
    throw new InputError(
      `${file} has no case ${quoted(name)}; they are named like crash-12-plus-30`,
    );
  return found.scenario;
}

const HEADER = [
  "Cycle",
  "Time s",
  "Gap m",
  "Closing m/s",
  "TTC s",
  "Own km/h",
  "Reports",
  "Decision",
  "Reason",
];

function frameRow({ cycle, timeS, truth, ego, reports, decision, explanation }: Frame): string[] {
  const seen = reports.map(
    (r) =>
      `${r.sensor[0]}${r.ghost ? "*" : ""} ${r.rangeM.toFixed(1)}/${r.rangeRateMps.toFixed(1)}@${r.confidence.toFixed(2)}`,
  );
  const faults = Object.entries(explanation?.channels ?? {}).filter(
    ([, health]) => health !== "ok",
  );
  return [
    String(cycle),
    timeS.toFixed(2),
    ...[truth?.rangeM, truth?.closingMps, truth?.ttcS].map((value) =>
      truth ? fixed(value, 2) : "",
    ),
    ego ? toKph(ego.speedMps).toFixed(1) : "",
    seen.join("  "),
    decision,
    [
      explanation?.reason ?? "",
      ...faults.map(([sensor, health]) => `${sensor} looks ${health}`),
    ].join("; "),
  ];
}

function evidenceBlocks({ evidence }: Trace): Block[] {
  if (!evidence) return [];
  const rows = evidence.transitions.map(({ cycle, change, message }) => [
    String(cycle),
    change,
    message,
  ]);
  return [
    { table: [["Cycle", "Change", "Evidence"], ...rows] },
    { lines: evidence.dropped > 0 ? [`${evidence.dropped} later transitions were dropped.`] : [] },
  ];
}
