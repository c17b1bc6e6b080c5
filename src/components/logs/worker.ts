import { benchFor, type Bench } from "../../lib/evaluate/bench.js";
import { messageOf } from "../../lib/input-error.js";
import type { LogWatcher, ReplayOptions } from "../../lib/logs/log-replay.js";
import {
  byName,
  isGzipped,
  isLogName,
  replayLog,
  replayLogs,
  type Log,
  type LogSetResult,
  type ReadFile,
} from "../../lib/logs/log-set.js";
import type { Mapping } from "../../lib/logs/mapping/mapping.js";
import type { ReplayOutcome } from "../../lib/report/replay-report.js";
import type { Version } from "../../lib/studies/provenance.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import type { Dropped } from "../dropped-files.js";
import { Excerpter, type Excerpt, type Place } from "./excerpt.js";

const MAX_LISTED_RUNS = 1000;

export interface LogJob {
  files: Dropped[];
  arbiter: string;
  own: ArbiterSource | null;
  version: Version;
  mapping: Mapping;
  simulated: ReplayOutcome["simulated"];
}

export interface Survey extends LogSetResult {
  /** Where each run starts. */
  runs: Place[];
  /** What a folder held besides logs. */
  otherFiles: string[];
}

/** With no place, the answer is a survey. With one, it is an excerpt of the log with those parts. */
export type LogTask = LogJob & { excerpt?: { place: Place; parts: Log } };
export type LogAnswer = { progress: number } | { error: string } | { done: Survey | Excerpt };

const answer = (message: LogAnswer): void => postMessage(message);

/** Files from different folders may share a name, so a later one gets its number before it. */
function filesByName(files: Dropped[]): Map<string, File> {
  const named = new Map<string, File>();
  for (const { path, file } of files)
    named.set(named.has(path) ? `(${named.size + 1}) ${path}` : path, file);
  return named;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const isLog = ({ path, file }: Dropped): boolean => folderOf(path) === "" || isLogName(file.name);

/** With `join`, the files of each folder are one log, and so are the loose ones. */
function logsAmong(names: string[], { join }: Mapping): Log[] {
  const sorted = names.sort(byName);
  if (!join) return sorted.map((name) => [name]);
  const folders = new Set(sorted.map(folderOf));
  return [...folders].map((folder) => sorted.filter((name) => folderOf(name) === folder));
}

/** Streams the files, so that their size does not matter, and tells how far it has come. */
function readerOf(files: Map<string, File>): ReadFile {
  const totalBytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  let readBytes = 0;
  const counter = (): TransformStream<Uint8Array<ArrayBuffer>, BufferSource> =>
    new TransformStream({
      transform(bytes, controller) {
        answer({ progress: (readBytes += bytes.length) / totalBytes });
        controller.enqueue(bytes);
      },
    });
  return async function* (name) {
    const file = files.get(name) as File;
    const bytes = file.stream().pipeThrough(counter());
    const plain = isGzipped(name) ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
    const reader = plain.pipeThrough(new TextDecoderStream()).getReader();
    try {
      for (let piece; !(piece = await reader.read()).done;) yield piece.value;
    } catch (error) {
      throw new Error(await explain(file, error), { cause: error });
    }
  };
}

/** A browser reads a file only as it was when chosen, and its stream calls that a network error. */
function explain(file: File, error: unknown): Promise<string> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => `cannot ${isGzipped(file.name) ? "unpack" : "read"} ${file.name}: ${messageOf(error)}`,
      () =>
        `cannot read ${file.name}: it has changed or moved since it was chosen. Choose the files again.`,
    );
}

async function survey(
  logs: Log[],
  read: ReadFile,
  bench: Bench,
  options: ReplayOptions,
): Promise<Omit<Survey, "otherFiles">> {
  const starts: (Omit<Place, "log"> & { file: string })[] = [];
  let file = "";
  const watch: LogWatcher = ({ timeS }, run) => {
    const isNew = run !== starts.at(-1)?.run || file !== starts.at(-1)?.file;
    if (isNew && starts.length < MAX_LISTED_RUNS) starts.push({ file, run, fromS: timeS });
  };
  const noting: ReadFile = (name) => {
    if (logs.some(([first]) => first === name)) file = name;
    return read(name);
  };
  const set = await replayLogs(logs, noting, bench, { ...options, watch });
  const runs = starts.map((start) => ({
    ...start,
    log: set.results.findIndex((result) => result.file === start.file),
  }));
  return { ...set, runs: runs.filter(({ log }) => log >= 0) };
}

async function run({ files, arbiter, own, mapping, simulated, excerpt }: LogTask): Promise<void> {
  const bench = benchFor(await factoryNamed(arbiter, own), {}, simulated?.sensors);
  const options = { mapping, sensorSeed: simulated?.seed };
  const named = filesByName(files.filter(isLog));
  if (named.size === 0) return answer({ error: "The folder has no .csv or .tsv file." });
  const read = readerOf(named);
  if (!excerpt) {
    const logs = logsAmong([...named.keys()], mapping);
    const otherFiles = files.filter((file) => !isLog(file)).map(({ path }) => path);
    return answer({ done: { ...(await survey(logs, read, bench, options)), otherFiles } });
  }
  // From the start of the log, since a decision depends on all that came before it.
  const excerpter = new Excerpter(excerpt.place);
  const watch: LogWatcher = (frame, run) => {
    if (excerpter.isComplete) return;
    excerpter.watch(frame, run);
    // The page ends this worker once it has its answer.
    if (excerpter.isComplete) answer({ done: excerpter.result() });
  };
  await replayLog(excerpt.parts, read, bench, { ...options, watch });
  if (!excerpter.isComplete) answer({ done: excerpter.result() });
}

onmessage = ({ data }: MessageEvent<LogTask>) => {
  run(data).catch((error: unknown) => answer({ error: messageOf(error) }));
};
