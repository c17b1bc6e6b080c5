import { dirname, isAbsolute, join, relative } from "node:path";
import { layoutOf, mergeMappings } from "../lib/logs/mapping/layout.js";
import { mappingFileOf, parseMappingFile } from "../lib/logs/mapping/mapping-file.js";
import { parseDbcOption, withDbcPaths, type Mapping } from "../lib/logs/mapping/mapping.js";
import { noteInput, readText } from "./files.js";

/** As the commands take them. */
export interface MappingOptions extends Omit<Mapping, "columns"> {
  column?: string[];
  /** A file, which the others go over. */
  mapping?: string;
}

function mappingIn(file: string, text: string): Mapping {
  const besideIt = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  return withDbcPaths(parseMappingFile(file, text), besideIt);
}

export const dbcFilesOf = ({ dbc = [] }: Mapping): string[] =>
  dbc.map((one) => parseDbcOption(one).file);

/** One that contradicts itself is refused here, before any log is blamed. */
export async function mappingFor({
  mapping: file,
  column,
  ...options
}: MappingOptions): Promise<Mapping> {
  const saved = file === undefined ? {} : mappingIn(file, await readText(file));
  const mapping = mergeMappings(saved, { ...options, columns: column });
  layoutOf(mapping);
  dbcFilesOf(mapping).forEach(noteInput);
  return mapping;
}

/** The text of a mapping that is to be saved as `file`. */
export function mappingText(mapping: Mapping, file: string): string {
  const fromIt = (path: string): string =>
    isAbsolute(path) ? path : relative(dirname(file), path);
  return mappingFileOf(withDbcPaths(mapping, fromIt));
}
