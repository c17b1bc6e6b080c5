import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import type { Version } from "../../lib/studies/provenance.js";
import { USER_ARBITER, USER_FILES } from "./inputs.js";

export const HASH_DIGITS = 8;

/** For a path within src: it shows results, and makes none. */
export const isDrawing = (path: string): boolean => /^components\/|\.(md|css)$/.test(path);

/** The files within a folder, in order, less those that are hidden. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort()
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory()
        ? filesIn(join(folder, name)).map((path) => `${name}/${path}`)
        : name,
    );
}

/** When a file, or each file of a folder, was last written. */
export function writeTimesOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return String(stats?.mtimeMs);
  return filesIn(path)
    .map((file) => writeTimesOf(join(path, file)))
    .join();
}

const git = (...words: string[]): string | null =>
  spawnSync("git", words).stdout?.toString().trim() || null;

/** A site may be published, so it names no folder outside the checkout. */
function pathShown(file: string): string {
  const path = relative(".", file);
  return path.startsWith("..") || isAbsolute(path) ? basename(file) : path.replaceAll(sep, "/");
}

/** The version that these files of code make together, with any data of the user's. */
export function versionOf(files: readonly string[]): Version {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file));
  // Recordings can be too large to read at every save.
  for (const data of USER_FILES) if (data !== USER_ARBITER) hash.update(writeTimesOf(data));
  return {
    codeVersion: hash.digest("hex").slice(0, HASH_DIGITS),
    commit: git("rev-parse", "--short=12", "--verify", "--quiet", "HEAD"),
    uncommittedChanges: git("--no-optional-locks", "status", "--porcelain") !== null,
    paths: Object.fromEntries(USER_FILES.map((file) => [basename(file), pathShown(file)])),
  };
}

export const codeIn = (root: string): string[] =>
  filesIn(root).flatMap((path) => (isDrawing(path) ? [] : join(root, path)));

/** Of the code that is running. A loader is told it, unless it was started by hand. */
export function version(): Version {
  const told = process.env.GUARDIAN_VERSION;
  return told ? (JSON.parse(told) as Version) : versionOf(codeIn("src"));
}
