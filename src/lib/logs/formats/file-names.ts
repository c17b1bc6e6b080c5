// Which of a folder's files are logs. A file that is named is one whatever it is called.
import { isHidden } from "../../files/hidden.js";
import type { Mapping } from "../mapping/mapping.js";

/** The last five are known only so that they can be refused by name. */
export const LOG_EXTENSION = /\.([ct]sv|parquet|mcap|log|asc|blf|mf4|bag|db3|mcap\.zstd)(\.gz)?$/i;

export const NO_LOG = "no .csv, .tsv, .parquet, .mcap, .log or .asc file";

export const isDbcName = (path: string): boolean => /\.dbc$/i.test(path);

export const mayBeCanLog = (path: string): boolean =>
  !/\.([ct]sv|parquet|mcap|dbc)(\.gz)?$/i.test(path);

export const isLogName = (path: string): boolean => LOG_EXTENSION.test(path) && !isHidden(path);

/**
 * A folder may also hold notes in a .log, or a recording beside its conversion to CSV. So the mapping
 * says which kind is meant, and the others count only when there is none of that kind.
 */
export function logsAmong(paths: readonly string[], { dbc = [], columns = [] }: Mapping): string[] {
  const logs = paths.filter(isLogName);
  const ending = (extension: RegExp): string[] =>
    logs.filter((path) => extension.test(path.replace(/\.gz$/i, "")));
  const stemOf = (path: string): string => path.replace(LOG_EXTENSION, "");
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
