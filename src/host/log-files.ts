import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Bench } from "../lib/evaluate/bench.js";
import { InputError } from "../lib/input-error.js";
import { LogReplay, type LogResult, type ReplayOptions } from "../lib/logs/log-replay.js";
import { fileError, streamText } from "./files.js";

const isLog = (file: string): boolean => /^[^.].*\.[ct]sv$/i.test(basename(file));

/** The files named, and the .csv and .tsv files under the folders named. */
export async function findLogs(
  paths: readonly string[],
): Promise<{ logs: string[]; otherFiles: string[] }> {
  const logs: string[] = [];
  const otherFiles: string[] = [];
  for (const path of paths) {
    const files = await filesUnder(path).catch((error: unknown) => {
      throw fileError("read", path, error);
    });
    if (files && !files.some(isLog)) throw new InputError(`${path} has no .csv or .tsv file`);
    for (const file of files ?? [path]) (!files || isLog(file) ? logs : otherFiles).push(file);
  }
  return { logs: [...new Set(logs)], otherFiles };
}

async function filesUnder(path: string): Promise<string[] | undefined> {
  if (!(await stat(path)).isDirectory()) return undefined;
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries
    .flatMap((entry) => (entry.isDirectory() ? [] : join(entry.parentPath, entry.name)))
    .sort();
}

/** Streams one log. `afterPiece` lets a caller drain what its watcher has gathered. */
export async function replayFile(
  file: string,
  bench: Bench,
  options?: ReplayOptions,
  afterPiece?: () => Promise<void>,
): Promise<LogResult> {
  const replay = new LogReplay(file, bench, options);
  for await (const text of streamText(file)) {
    replay.push(text);
    await afterPiece?.();
  }
  const result = replay.end();
  await afterPiece?.();
  return result;
}
