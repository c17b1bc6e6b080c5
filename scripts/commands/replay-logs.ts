import { presetFor, type Bench, type BenchSpec } from "../../src/lib/evaluate/bench.js";
import { csvLines, type CsvValue } from "../../src/lib/files/csv-writer.js";
import { InputError } from "../../src/lib/input-error.js";
import { layoutOf } from "../../src/lib/logs/columns.js";
import type { LogResult, ReplayOptions } from "../../src/lib/logs/log-replay.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { DECISION_HEADER, decisionRow } from "../../src/lib/logs/write-log.js";
import { fixed, plural } from "../../src/lib/report/format.js";
import { describeDriving, describeReading } from "../../src/lib/report/log-summary.js";
import { findLogs, replayFile } from "../../src/host/log-files.js";
import { specOf, type BenchOptions } from "../../src/host/bench-options.js";
import {
  printDocument,
  printJson,
  remark,
  warn,
  writeResult,
} from "../../src/host/terminal/print.js";
import { printable } from "../../src/lib/report/printable.js";
import { caveatFor, headingOf } from "../../src/lib/report/heading.js";
import { withBench } from "../../src/host/open-bench.js";

export interface ReplayCommandOptions extends BenchOptions {
  column?: string[];
  simulateSensors?: boolean;
  seed?: number;
  format: string;
}

export async function replayLogs(paths: string[], options: ReplayCommandOptions): Promise<void> {
  const { format, simulateSensors } = options;
  if (!simulateSensors && (options.seed !== undefined || options.noiseless || options.sensors)) {
    throw new InputError("--seed, --sensors and --noiseless go with --simulate-sensors");
  }
  const spec = await specOf(options);
  warnOfUnusedParts(spec, options);
  const reading = {
    layout: layoutOf(options.column),
    sensorSeed: simulateSensors ? (options.seed ?? 1) : undefined,
  };
  const { logs, otherFiles } = await findLogs(paths);

  const results = await withBench(spec, async (bench) => {
    const replayOne = format === "csv" ? decisionPrinter() : replayFile;
    const done: LogResult[] = [];
    for (const file of logs) {
      const result = await replayOne(file, bench, reading);
      for (const warning of result.warnings) warn(`${file}: ${warning}`);
      done.push(result);
    }
    return done;
  });

  const summary = summarise(results);
  const { arbiter, settings } = headingOf(spec);
  const sensors = simulateSensors ? presetFor(spec) : null;
  const caveat = sensors && caveatFor({ sensors: settings.sensors }, [sensors]);
  const seed = reading.sensorSeed ?? null;
  if (format === "json") {
    const files = results.map(({ file, totals, ...rest }) => ({
      file,
      summary: summarise([{ totals }]),
      ...rest,
    }));
    return printJson({ arbiter, sensors, settings, caveat, seed, summary, files, otherFiles });
  }
  const read = describeReading(results);
  if (otherFiles.length > 0)
    read.push(`Passed over ${plural(otherFiles.length, "file")}, neither .csv nor .tsv.`);
  if (format === "csv") {
    if (summary.notApplicableS > 0) read.push(...describeDriving(summary).slice(-1));
    return read.forEach(remark);
  }
  const listed = results.reduce((sum, { episodes }) => sum + episodes.length, 0);
  const unlisted = summary.warnEpisodes + summary.brakeEpisodes - listed;
  printDocument([
    {
      title: `${arbiter}: ${seed === null ? "recorded reports" : `simulated ${sensors} sensors, seed ${seed}`}`,
    },
    {
      table: [
        ["File", "Run", "From s", "To s", "Episode", "Own km/h", "Reason"],
        ...results.flatMap(episodeRows),
      ],
    },
    { lines: unlisted > 0 ? [`${plural(unlisted, "more episode")} counted but not listed.`] : [] },
    { lines: read },
    { lines: [...describeDriving(summary), ...(caveat ? [caveat] : [])] },
  ]);
}

function warnOfUnusedParts({ settings }: BenchSpec, options: ReplayCommandOptions): void {
  const unused = options.simulateSensors ? (["car"] as const) : (["car", "sensors"] as const);
  for (const part of unused.filter((name) => Object.keys(settings[name] ?? {}).length > 0)) {
    warn(`in the settings, the "${part}" part has no effect on this replay`);
  }
}

/** Replays like `replayFile`, printing a row a cycle no faster than the reader takes them. */
function decisionPrinter(): (
  file: string,
  bench: Bench,
  options: ReplayOptions,
) => Promise<LogResult> {
  const rows: CsvValue[][] = [DECISION_HEADER];
  const drain = (): Promise<void> => Promise.resolve(writeResult(csvLines(rows.splice(0))));
  return (file, bench, options) =>
    replayFile(
      file,
      bench,
      {
        ...options,
        watch: (frame, run) => rows.push(decisionRow(frame, printable(run), printable(file))),
      },
      drain,
    );
}

function episodeRows({ file, episodes }: LogResult): string[][] {
  return episodes.map(({ run, startS, endS, decision, egoSpeedKph, reason }) => [
    file,
    run,
    fixed(startS, 2),
    fixed(endS, 2),
    decision,
    fixed(egoSpeedKph, 1),
    reason ?? "",
  ]);
}
