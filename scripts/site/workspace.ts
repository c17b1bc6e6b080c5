// Framework keeps its cache inside the source root, where a build would pick up whatever a preview
// had left, a private arbiter included. So each process gives it a copy of src of its own.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";

export const SCRATCH = "src/.observablehq";
/** Bundles of npm packages, named by version. They are slow to make, and are all that is shared. */
const PACKAGES = `${SCRATCH}/cache/_node`;

const WORKSPACE = `${SCRATCH}/process-${process.pid}`;
export const ROOT = `${WORKSPACE}/src`;
export const CACHE = `${ROOT}/.observablehq/cache`;
export const OUTPUT = `${WORKSPACE}/dist`;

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

  process.on("exit", (code) => {
    if (code === 0) publish();
    remove(WORKSPACE);
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** Only a whole build replaces dist. Its manifest is the last thing that Framework writes. */
function publish(): void {
  if (!existsSync(`${CACHE}/_build.json`)) return;
  if (existsSync("dist")) renameSync("dist", `${WORKSPACE}/replaced`);
  renameSync(OUTPUT, "dist");
}
