import type { Bench } from "../evaluate/bench.js";
import { UnreadableFile } from "../input-error.js";
import { readFile } from "./formats/formats.js";
import type { OpenFile } from "./formats/log-file.js";
import { LogReplay, type LogResult, type ReplayOptions } from "./log-replay.js";
import type { Mapping } from "./mapping/mapping.js";
import { UnmappedLog } from "./mapping/proposal.js";

/** A logger that starts a new file loses less time than this. */
const MAX_SEAM_S = 1.05;
const MAX_OVERLAP_S = 0.1;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** A log's files, in order. It has several only when they are joined. */
export type Log = readonly string[];

export interface LogFailure {
  file: string;
  message: string;
  /** A mapping that seems to fit the file. */
  proposal?: Mapping;
}

export type Replayed = LogResult | LogFailure;

export interface LogSetResult {
  results: LogResult[];
  failures: LogFailure[];
}

/** Puts part-2 before part-10. */
export const byName = (a: string, b: string): number => NAME_ORDER.compare(a, b);

export async function replayLog(
  log: Log,
  open: OpenFile,
  bench: Bench,
  options?: ReplayOptions,
): Promise<LogResult> {
  const replay = new LogReplay(log, bench, options);
  for (const file of log) await readFile(file, open, replay.reader);
  return replay.end();
}

/** A log that cannot be read is no reason to stop the rest. A fault of the arbiter is. */
export function asFailure([file]: Log, error: unknown): LogFailure {
  if (!(error instanceof UnreadableFile)) throw error;
  const proposal = error instanceof UnmappedLog ? error.proposal : undefined;
  return { file, message: error.message, proposal };
}

export function logSetOf(replayed: readonly Replayed[], { join }: Mapping = {}): LogSetResult {
  const results = replayed.filter((one) => "totals" in one);
  if (!join) warnOfSeams(results);
  return { results, failures: replayed.filter((one) => "message" in one) };
}

/** One after another, for a caller that watches the cycles. */
export async function replayLogs(
  logs: readonly Log[],
  open: OpenFile,
  bench: Bench,
  options?: ReplayOptions,
): Promise<LogSetResult> {
  const replayed: Replayed[] = [];
  for (const log of logs) {
    replayed.push(
      await replayLog(log, open, bench, options).catch((error) => asFailure(log, error)),
    );
  }
  return logSetOf(replayed, options?.mapping);
}

function warnOfSeams(results: readonly LogResult[]): void {
  const ordered = results.toSorted((a, b) => byName(a.file, b.file));
  for (const [index, { clock, warnings }] of ordered.entries()) {
    const before = ordered[index - 1]?.clock;
    if (!before) continue;
    const startS = clock.originS - before.originS + clock.fromS;
    const seamS = startS - before.toS;
    if (startS <= before.fromS || seamS < -MAX_OVERLAP_S || seamS > MAX_SEAM_S) continue;
    warnings.push(
      "it starts where the file before it ends, but the arbiter started afresh, which can hide an alert or count one twice. If they are one drive, add --join",
    );
  }
}
