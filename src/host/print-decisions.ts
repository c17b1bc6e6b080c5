import type { Bench } from "../lib/evaluate/bench.js";
import { csvLines, type CsvValue } from "../lib/files/csv-writer.js";
import type { OpenFile } from "../lib/logs/formats/log-file.js";
import type { LogWatcher, ReplayOptions } from "../lib/logs/log-replay.js";
import { replayLogs, type Log, type LogSetResult } from "../lib/logs/log-set.js";
import { DECISION_HEADER, decisionCells } from "../lib/logs/write-log.js";
import { printable } from "../lib/report/printable.js";
import { openLog } from "./open-log.js";
import { writeResult } from "./terminal/print.js";

const BATCH_LINES = 1000;

export interface Decisions extends Omit<ReplayOptions, "watch"> {
  logs: readonly Log[];
}

/** Prints a line a cycle, in batches, and so plays the logs in turn. */
export async function printDecisions(
  { logs, ...options }: Decisions,
  bench: Bench,
): Promise<LogSetResult> {
  const lines: CsvValue[][] = [DECISION_HEADER];
  let current = "";
  const flush = (): void => writeResult(csvLines(lines.splice(0)));
  const parts = new Set(logs.flat());
  const open: OpenFile = (file) => openLog(parts.has(file) ? (current = file) : file);
  const watch: LogWatcher = (frame, run) => {
    if (lines.push(decisionCells(frame, printable(run), printable(current))) > BATCH_LINES) flush();
  };
  const set = await replayLogs(logs, open, bench, { ...options, watch });
  if (set.results.length > 0) flush();
  return set;
}
