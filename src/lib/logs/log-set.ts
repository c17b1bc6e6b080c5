import type { Bench } from "../evaluate/bench.js";
import { CsvError } from "../files/csv-reader.js";
import { messageOf } from "../input-error.js";
import { LogReplay, type LogResult, type ReplayOptions } from "./log-replay.js";
import type { Mapping } from "./mapping/mapping.js";
import { UnmappedLog } from "./mapping/proposal.js";

/** A logger that starts a new file loses less time than this. */
const MAX_SEAM_S = 1.05;
const MAX_OVERLAP_S = 0.1;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** A log's files, in order. It has several only when they are joined. */
export type Log = readonly string[];

/** Streams a file, from a disk or from a page. The message of any error that it throws is shown. */
export type ReadFile = (file: string) => AsyncIterable<string> | Iterable<string>;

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

/** For a file that was found in a folder, and not named. */
export const isLogName = (name: string): boolean => /^[^.].*\.[ct]sv(\.gz)?$/i.test(name);

export const isGzipped = (file: string): boolean => /\.gz$/i.test(file);

/** Puts part-2 before part-10. */
export const byName = (a: string, b: string): number => NAME_ORDER.compare(a, b);

export async function replayLog(
  log: Log,
  read: ReadFile,
  bench: Bench,
  options?: ReplayOptions,
): Promise<LogResult> {
  const replay = new LogReplay(log[0], bench, options);
  for (const [index, file] of log.entries()) {
    if (index > 0) replay.continueIn(file);
    for await (const text of piecesOf(file, read)) replay.push(text);
  }
  return replay.end();
}

/** A log that cannot be read is no reason to stop the rest. A fault of the arbiter is. */
export function asFailure([file]: Log, error: unknown): LogFailure {
  if (!(error instanceof CsvError)) throw error;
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
  read: ReadFile,
  bench: Bench,
  options?: ReplayOptions,
): Promise<LogSetResult> {
  const replayed: Replayed[] = [];
  for (const log of logs) {
    replayed.push(
      await replayLog(log, read, bench, options).catch((error) => asFailure(log, error)),
    );
  }
  return logSetOf(replayed, options?.mapping);
}

async function* piecesOf(file: string, read: ReadFile): AsyncGenerator<string> {
  try {
    yield* read(file);
  } catch (error) {
    throw new CsvError(messageOf(error));
  }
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
