// Each preview and each build gives Framework a copy of src of its own. A build is then made from one
// version whatever is saved meanwhile, and no process finds the results of another in its cache.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";
import { sourcesOf } from "../../src/host/site/bundle-arbiter.js";
import { USER_ARBITER } from "../../src/host/site/inputs.js";
import { codeIn, filesIn, versionOf } from "../../src/host/site/version.js";

export const SCRATCH = "src/.observablehq";
/** Bundles of npm packages, named by version. They are slow to make, and are all that is shared. */
const PACKAGES = `${SCRATCH}/cache/_node`;

export const WORKSPACE = `${SCRATCH}/process-${process.pid}`;
export const ROOT = `${WORKSPACE}/src`;
export const CACHE = `${ROOT}/.observablehq/cache`;
/** The present version, which loaders stamp their results with and pages check them against. */
const VERSION = `${ROOT}/data/version.json`;

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Brings a file or folder of src up to date in the copy. */
export function mirror(path: string): void {
  const copy = `${WORKSPACE}/${path}`;
  if (existsSync(path)) cpSync(path, copy, { recursive: true, dereference: true });
  else remove(copy);
}

export function openWorkspace(): void {
  mkdirSync(PACKAGES, { recursive: true });
  for (const name of readdirSync(SCRATCH)) {
    const pid = Number(/^process-(\d+)$/.exec(name)?.[1]);
    if (pid && (pid === process.pid || !isAlive(pid))) remove(`${SCRATCH}/${name}`);
  }
  mkdirSync(CACHE, { recursive: true });
  symlinkSync(resolve(PACKAGES), `${CACHE}/_node`, "junction");
  for (const name of readdirSync("src")) if (!name.startsWith(".")) mirror(`src/${name}`);

  process.on("exit", () => remove(WORKSPACE));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** Within src, in any folder. A loader is named for its output, as runs.arrow.ts is. */
export const loaders = (): string[] =>
  filesIn(ROOT).filter((path) => /\.(?!d\.)\w+\.\w+$/.test(path));

/** The code that is read where it stands: the user's arbiter, and what loaders import from outside. */
export async function codeOutsideCopy(): Promise<string[]> {
  const typed = loaders().flatMap((path) => (path.endsWith(".ts") ? `src/${path}` : []));
  const [ofArbiter, ofLoaders] = await Promise.all([
    USER_ARBITER ? sourcesOf([USER_ARBITER]) : [],
    sourcesOf(typed),
  ]);
  return [...ofArbiter, ...ofLoaders.filter((path) => !path.startsWith("src/"))];
}

/** Call it once the copy is whole. It replaces the file at a stroke, since loaders are reading it. */
export function declareVersion(outside: readonly string[]): void {
  const code = [...codeIn(ROOT).filter((file) => !file.endsWith("version.json")), ...outside];
  writeFileSync(`${WORKSPACE}/version`, JSON.stringify(versionOf(code.filter(existsSync))));
  renameSync(`${WORKSPACE}/version`, VERSION);
}
