// Which of a folder's files are logs, for the command and the page alike.
import { layoutOf } from "../mapping/layout.js";
import type { Mapping } from "../mapping/mapping.js";
import { isLogName, LOG_EXTENSION } from "./file-names.js";
import type { OpenFile } from "./log-file.js";

const stemOf = (path: string): string => path.replace(LOG_EXTENSION, "");

/** Beside logs of another format, a Parquet file that lacks the mapped columns is some other table. */
export async function logsAmong(
  paths: readonly string[],
  mapping: Mapping,
  open: OpenFile,
): Promise<string[]> {
  const logs = namedAsLogs(paths, mapping);
  const isTable = (path: string): boolean => /\.parquet$/i.test(path);
  if (!logs.some(isTable) || logs.every(isTable)) return logs;
  const { fitsLayout } = await import("./parquet/parquet.js");
  const kept: string[] = [];
  for (const path of logs)
    if (!isTable(path) || (await fitsLayout(open(path), layoutOf(mapping)))) kept.push(path);
  return kept;
}

/** Those that look like recordings, and are no other form of a log that is read. A .log is too often just notes. */
export function unreadRecordings(otherFiles: readonly string[], logs: readonly string[]): string[] {
  const read = new Set(logs.map(stemOf));
  return otherFiles.filter(
    (path) => isLogName(path) && !/\.log(\.gz)?$/i.test(path) && !read.has(stemOf(path)),
  );
}

/**
 * A folder may also hold notes in a .log, or a recording beside its conversion to CSV. So the mapping
 * says which kind is meant, and the others count only when there is none of that kind.
 */
function namedAsLogs(paths: readonly string[], { dbc = [], columns = [] }: Mapping): string[] {
  const logs = paths.filter(isLogName);
  const ending = (extension: RegExp): string[] =>
    logs.filter((path) => extension.test(path.replace(/\.gz$/i, "")));
  const texts = ending(/\.[ct]sv$/i);
  const converted = new Set(texts.map(stemOf));
  const namesTopic = columns.some((text) => text.includes("=/"));
  const tables = [
    ...texts,
    ...ending(namesTopic ? /\.(parquet|mcap)$/i : /\.parquet$/i).filter(
      (path) => !converted.has(stemOf(path)),
    ),
  ];
  const frames = dbc.length > 0 ? ending(/\.(log|asc)$/i) : [];
  return [frames, tables, ending(/\.(mcap|asc)$/i), logs].find((kind) => kind.length > 0) ?? [];
}
