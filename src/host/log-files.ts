import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Bench } from "../lib/evaluate/bench.js";
import { InputError, messageOf } from "../lib/input-error.js";
import { parseLabels, type Label } from "../lib/logs/labels/label-file.js";
import type { ReplayOptions } from "../lib/logs/log-replay.js";
import {
  asFailure,
  byName,
  isGzipped,
  isLogName,
  replayLog,
  type Log,
  type LogFailure,
  type Replayed,
} from "../lib/logs/log-set.js";
import { parseMappingFile } from "../lib/logs/mapping/mapping-file.js";
import type { Mapping } from "../lib/logs/mapping/mapping.js";
import { fileError, noteInput, readText, streamText } from "./files.js";
import { warn } from "./terminal/print.js";

export interface FoundLogs {
  logs: Log[];
  otherFiles: string[];
  /** Folders that could not be listed. */
  failures: LogFailure[];
}

/**
 * The files named, and the logs under the folders named. With `join`, the files named are one log,
 * and so are those of each folder. `except` is a table that may lie among them.
 */
export async function findLogs(
  paths: readonly string[],
  { join: joins = false, except }: { join?: boolean; except?: string } = {},
): Promise<FoundLogs> {
  const found: FoundLogs = { logs: [], otherFiles: [], failures: [] };
  const seen = new Set(except === undefined ? [] : [resolve(except)]);
  const isNew = (file: string): boolean => !seen.has(resolve(file)) && !!seen.add(resolve(file));
  const add = (files: string[]): void => {
    const fresh = files.filter(isNew);
    fresh.forEach(noteInput);
    if (!joins) for (const file of fresh) found.logs.push([file]);
    else if (fresh.length > 0) found.logs.push(fresh);
  };
  const named: string[] = [];
  for (const path of paths) {
    const entry = await stat(path).catch((error: unknown) => {
      throw fileError("read", path, error);
    });
    if (entry.isDirectory()) {
      const folders = await logsByFolder(path, found);
      if (folders.flat().length === 0) {
        throw new InputError(found.failures.at(0)?.message ?? `${path} has no .csv or .tsv file`);
      }
      if (joins) for (const files of folders) add(files.sort(byName));
      else add(folders.flat().sort());
    } else if (joins) named.push(path);
    else add([path]);
  }
  add(named);
  if (found.logs.length === 0) throw new InputError(`there is no log besides ${except}`);
  return found;
}

async function logsByFolder(folder: string, found: FoundLogs): Promise<string[][]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    found.failures.push({ file: folder, message: messageOf(fileError("read", folder, error)) });
    return [];
  });
  const folders: string[][] = [[]];
  for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) folders.push(...(await logsByFolder(path, found)));
    else (isLogName(entry.name) ? folders[0] : found.otherFiles).push(path);
  }
  return folders;
}

export const readLog = (file: string): AsyncIterable<string> =>
  isGzipped(file) ? unpack(file) : streamText(file);

async function* unpack(file: string): AsyncGenerator<string> {
  try {
    // An error in either stream comes out of the iteration.
    yield* pipeline(createReadStream(file), createGunzip(), () => undefined).setEncoding("utf8");
  } catch (error) {
    throw new InputError(`cannot unpack ${file}: ${messageOf(error)}`);
  }
}

export const readMapping = async (file: string | undefined): Promise<Mapping> =>
  file === undefined ? {} : parseMappingFile(file, await readText(file));

export const readLabels = async (file: string): Promise<Label[]> =>
  parseLabels(file, await readText(file), warn);

/** A log and how to play it, as plain data, so that it can go to a worker. */
export interface Drive extends Omit<ReplayOptions, "watch"> {
  log: Log;
  /** For a log that is in no file. */
  text?: string;
}

export function replayDrive({ log, text, ...options }: Drive, bench: Bench): Promise<Replayed> {
  const read = text === undefined ? readLog : (): string[] => [text];
  return replayLog(log, read, bench, options).catch((error) => asFailure(log, error));
}
