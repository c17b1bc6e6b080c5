import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import { replayDrives, warnOfUnusedParts } from "../../src/host/drives.js";
import { findLogs, readLabels } from "../../src/host/log-files.js";
import { mappingFor, mappingText, type MappingOptions } from "../../src/host/mappings.js";
import { Output, readBy } from "../../src/host/outputs.js";
import { onBench } from "../../src/host/pool.js";
import { BAD_INPUT } from "../../src/host/terminal/exit.js";
import { printDocument, printJson, remark, warn } from "../../src/host/terminal/print.js";
import { presetFor } from "../../src/lib/evaluate/bench.js";
import { InputError } from "../../src/lib/input-error.js";
import { scoreLabels } from "../../src/lib/logs/labels/label-score.js";
import { parseMappingFile } from "../../src/lib/logs/mapping/mapping-file.js";
import { hidesNeighbours, judgeRate } from "../../src/lib/logs/rate-target.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { caveatFor, headingOf } from "../../src/lib/report/heading.js";
import {
  describeDriving,
  describeLabels,
  describeWarnings,
} from "../../src/lib/report/log-summary.js";
import { describeFacts, originOf } from "../../src/lib/report/origin.js";
import {
  describeFiles,
  replayJson,
  replayReport,
  replayTroubles,
  type ReplayOutcome,
} from "../../src/lib/report/replay-report.js";
import { describeRateTarget, describeRisk } from "../../src/lib/report/risk-report.js";

/** A mapping that this command saved always has columns, and never a description. */
const MAPPING = readBy(
  "mapping",
  (file, text) =>
    text.includes('"columns"') && !text.includes('"description"') && parseMappingFile(file, text),
);

export interface ReplayCommandOptions extends BenchOptions, MappingOptions {
  saveMapping?: string;
  force?: boolean;
  labels?: string;
  targetBrakes?: number;
  targetWarns?: number;
  simulateSensors?: boolean;
  seed?: number;
  workers?: number;
  format: string;
}

export async function runReplay(paths: string[], options: ReplayCommandOptions): Promise<void> {
  const { format, simulateSensors } = options;
  if (!simulateSensors && (options.seed !== undefined || options.noiseless || options.sensors)) {
    throw new InputError("--seed, --sensors and --noiseless go with --simulate-sensors");
  }
  const spec = await specOf(options);
  warnOfUnusedParts(spec, simulateSensors ? [] : ["sensors"]);
  const mapping = await mappingFor(options);
  const labels = options.labels === undefined ? undefined : await readLabels(options.labels);
  const found = await findLogs(paths, mapping, options.labels);
  const toSave =
    options.saveMapping === undefined
      ? null
      : await Output.claim(options.saveMapping, MAPPING, options.force);

  const sensorSeed = simulateSensors ? (options.seed ?? 1) : undefined;
  const how = { mapping, sensorSeed, labels };
  const drives = found.logs.map((log) => ({ log, ...how }));
  const [{ results, failures }] =
    format === "csv"
      ? [await onBench(spec, "decisions", { logs: found.logs, ...how })]
      : await replayDrives([spec], drives, options.workers);
  failures.push(...found.failures);
  if (results.length === 0 && failures.length === 1) throw new InputError(failures[0].message);
  if (results.length > 0) await toSave?.replace(mappingText(mapping, options.saveMapping ?? ""));

  const heading = headingOf(spec);
  const { arbiter, settings } = heading;
  const sensors = simulateSensors ? presetFor(spec) : null;
  const outcome: ReplayOutcome = {
    arbiter,
    simulated: sensorSeed === undefined ? null : { sensors: presetFor(spec), seed: sensorSeed },
    caveat: caveatFor({ sensors: sensors ? settings.sensors : {}, faults: settings.faults }, [
      presetFor(spec),
    ]),
    results,
    failures,
    otherFiles: found.otherFiles,
    labels: labels ? scoreLabels(labels, results) : null,
    targets: (["Warn", "Brake"] as const).flatMap((decision) => {
      const target = options[`target${decision}s`];
      return target
        ? judgeRate(decision, target, results, hidesNeighbours(results, simulateSensors))
        : [];
    }),
  };
  if (outcome.targets.some(({ status }) => status !== "met")) process.exitCode = 1;
  if (failures.length > 0) process.exitCode = BAD_INPUT;
  if (format === "json") {
    printJson({
      arbiter,
      sensors,
      settings,
      caveat: outcome.caveat,
      seed: sensorSeed ?? null,
      ...spec.origin,
      mapping,
      ...replayJson(outcome),
    });
  } else if (results.length > 0) {
    const origin = originOf({
      ...heading,
      sensors: sensors ?? "recorded",
      seed: sensorSeed ?? null,
    });
    printWords(outcome, describeFacts(origin), format);
  }
  for (const warning of describeWarnings(results)) warn(warning);
  for (const { message } of failures) remark(`error: ${message}`);
}

function printWords(outcome: ReplayOutcome, origin: string, format: string): void {
  if (format === "text") {
    // On a terminal the same troubles follow on standard error.
    const isShownTwice = process.stdout.isTTY && process.stderr.isTTY;
    return printDocument([
      ...replayReport(outcome).toSpliced(1, 0, { lines: [origin] }),
      ...(isShownTwice ? [] : [replayTroubles(outcome)]),
    ]);
  }
  const lines = [
    origin,
    ...describeFiles(outcome),
    ...describeDriving(summarise(outcome.results)),
    ...(outcome.labels ? describeLabels(outcome.labels) : []),
    ...describeRisk(outcome.results),
    ...outcome.targets.map(describeRateTarget),
  ];
  lines.forEach(remark);
}
