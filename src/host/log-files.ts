import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Bench } from "../lib/evaluate/bench.js";
import { InputError, messageOf } from "../lib/input-error.js";
import { NO_LOG } from "../lib/logs/formats/file-names.js";
import { logsAmong } from "../lib/logs/formats/folder.js";
import { fileOf, type LogFile } from "../lib/logs/formats/log-file.js";
import { parseLabels, type Label } from "../lib/logs/labels/label-file.js";
import type { ReplayOptions } from "../lib/logs/log-replay.js";
import {
  asFailure,
  byName,
  replayLog,
  type Log,
  type LogFailure,
  type Replayed,
} from "../lib/logs/log-set.js";
import type { Mapping } from "../lib/logs/mapping/mapping.js";
import { fileError, noteInput, readText } from "./files.js";
import { openLog } from "./open-log.js";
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
  mapping: Mapping = {},
  except?: string,
): Promise<FoundLogs> {
  const joins = mapping.join;
  const found: FoundLogs = { logs: [], otherFiles: [], failures: [] };
  const skipped = except && resolve(except);
  const seen = new Set([skipped]);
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
      const all = await filesByFolder(path, found.failures);
      const files = all.flat().filter((file) => resolve(file) !== skipped);
      const logs = new Set(await logsAmong(files, mapping, openLog));
      if (logs.size === 0)
        throw new InputError(found.failures.at(0)?.message ?? `${path} has ${NO_LOG}`);
      const folders = all.map((own) => own.filter((file) => logs.has(file)));
      found.otherFiles.push(...files.filter((file) => !logs.has(file)));
      if (joins) for (const parts of folders) add(parts.sort(byName));
      else add(folders.flat().sort());
    } else if (joins) named.push(path);
    else add([path]);
  }
  add(named);
  if (found.logs.length === 0) throw new InputError(`there is no log besides ${except}`);
  return found;
}

async function filesByFolder(folder: string, failures: LogFailure[]): Promise<string[][]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    failures.push({ file: folder, message: messageOf(fileError("read", folder, error)) });
    return [];
  });
  const folders: string[][] = [[]];
  for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) folders.push(...(await filesByFolder(path, failures)));
    else folders[0].push(path);
  }
  return folders;
}

export const readLabels = async (file: string): Promise<Label[]> =>
  parseLabels(file, await readText(file), warn);

/** A log and how to play it, as plain data, so that it can go to a worker. */
export interface Drive extends Omit<ReplayOptions, "watch" | "observer"> {
  log: Log;
  /** For a log that is in no file. */
  text?: string;
}

export function replayDrive({ log, text, ...options }: Drive, bench: Bench): Promise<Replayed> {
  const made = (name: string): LogFile => fileOf(name, new TextEncoder().encode(text));
  return replayLog(log, text === undefined ? openLog : made, bench, options).catch((error) =>
    asFailure(log, error),
  );
}
