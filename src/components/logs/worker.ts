import { benchFor, type Bench } from "../../lib/evaluate/bench.js";
import { messageOf } from "../../lib/input-error.js";
import { isDbcName, NO_LOG } from "../../lib/logs/formats/file-names.js";
import { logsAmong } from "../../lib/logs/formats/folder.js";
import type { OpenFile } from "../../lib/logs/formats/log-file.js";
import type { LogWatcher, ReplayOptions } from "../../lib/logs/log-replay.js";
import {
  byName,
  replayLog,
  replayLogs,
  type Log,
  type LogSetResult,
} from "../../lib/logs/log-set.js";
import type { Mapping } from "../../lib/logs/mapping/mapping.js";
import type { ReplayOutcome } from "../../lib/report/replay-report.js";
import type { Version } from "../../lib/studies/provenance.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import type { Dropped } from "../dropped-files.js";
import { Excerpter, type Excerpt, type Place } from "./excerpt.js";
import { opener } from "./open-dropped.js";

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

/** With `join`, the files of each folder are one log, and so are the loose ones. */
function logsOf(names: string[], { join }: Mapping): Log[] {
  const sorted = names.sort(byName);
  if (!join) return sorted.map((name) => [name]);
  const folders = new Set(sorted.map(folderOf));
  return [...folders].map((folder) => sorted.filter((name) => folderOf(name) === folder));
}

async function survey(
  logs: Log[],
  open: OpenFile,
  bench: Bench,
  options: ReplayOptions,
): Promise<Omit<Survey, "otherFiles">> {
  const starts: (Omit<Place, "log"> & { file: string })[] = [];
  let file = "";
  const watch: LogWatcher = ({ timeS }, run) => {
    const isNew = run !== starts.at(-1)?.run || file !== starts.at(-1)?.file;
    if (isNew && starts.length < MAX_LISTED_RUNS) starts.push({ file, run, fromS: timeS });
  };
  const noting: OpenFile = (name) => {
    if (logs.some(([first]) => first === name)) file = name;
    return open(name);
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
  const named = filesByName(files);
  const paths = [...named.keys()].filter((path) => !isDbcName(path));
  const loose = paths.filter((path) => folderOf(path) === "");
  const inFolders = await logsAmong(paths.filter(folderOf), mapping, opener(named));
  const chosen = new Set([...loose, ...inFolders]);
  if (chosen.size === 0) return answer({ error: `The folder has ${NO_LOG}.` });
  const totalBytes = [...chosen].reduce((sum, name) => sum + (named.get(name)?.size ?? 0), 0);
  let readBytes = 0;
  const open = opener(named, (bytes) => answer({ progress: (readBytes += bytes) / totalBytes }));
  if (!excerpt) {
    const otherFiles = paths.filter((path) => !chosen.has(path));
    const logs = logsOf([...chosen], mapping);
    return answer({ done: { ...(await survey(logs, open, bench, options)), otherFiles } });
  }
  // From the start of the log, since a decision depends on all that came before it.
  const excerpter = new Excerpter(excerpt.place);
  const watch: LogWatcher = (frame, run) => {
    if (excerpter.isComplete) return;
    excerpter.watch(frame, run);
    // The page ends this worker once it has its answer.
    if (excerpter.isComplete) answer({ done: excerpter.result() });
  };
  await replayLog(excerpt.parts, open, bench, { ...options, watch });
  if (!excerpter.isComplete) answer({ done: excerpter.result() });
}

onmessage = ({ data }: MessageEvent<LogTask>) => {
  run(data).catch((error: unknown) => answer({ error: messageOf(error) }));
};
