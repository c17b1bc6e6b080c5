// What logs are called. A file that is named is one whatever it is called.
import { isHidden } from "../../files/hidden.js";

/** The last five are known only so that they can be refused by name. */
export const LOG_EXTENSION = /\.([ct]sv|parquet|mcap|log|asc|blf|mf4|bag|db3|mcap\.zstd)(\.gz)?$/i;

export const NO_LOG = "no .csv, .tsv, .parquet, .mcap, .log or .asc file";

export const isDbcName = (path: string): boolean => /\.dbc$/i.test(path);

export const mayBeCanLog = (path: string): boolean =>
  !/\.([ct]sv|parquet|mcap|dbc)(\.gz)?$/i.test(path);

export const isLogName = (path: string): boolean => LOG_EXTENSION.test(path) && !isHidden(path);
