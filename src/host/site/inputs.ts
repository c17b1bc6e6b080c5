import { resolve } from "node:path";

/** npm runs a script from the package's folder, but the user's paths are from their own. */
function pathIn(variable: string): string | undefined {
  const path = process.env[variable];
  return path ? resolve(process.env.INIT_CWD ?? ".", path) : undefined;
}

/** What a user can point the site at. docs/site.md describes each. */
export const USER_ARBITER = pathIn("GUARDIAN_ARBITER");
export const USER_DRIVES = pathIn("GUARDIAN_DRIVES");
export const USER_MAPPING = pathIn("GUARDIAN_MAPPING");
export const USER_CRASHES = pathIn("GUARDIAN_CRASHES");

/** If the mapping cannot be read, the loader that needs it says why. */
async function dbcFilesIn(mappingFile: string): Promise<string[]> {
  const { dbcFilesOf, mappingFor } = await import("../mappings.js");
  return mappingFor({ mapping: mappingFile }).then(dbcFilesOf, () => []);
}

const USER_DBCS = USER_MAPPING ? await dbcFilesIn(USER_MAPPING) : [];

export const USER_FILES = [
  USER_ARBITER,
  USER_DRIVES,
  USER_MAPPING,
  ...USER_DBCS,
  USER_CRASHES,
].flatMap((path) => path ?? []);
