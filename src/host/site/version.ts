import { spawnSync } from "node:child_process";
import { basename, isAbsolute, relative } from "node:path";
import type { Version } from "../../lib/studies/provenance.js";
import { USER_FILES } from "./inputs.js";

const git = (...words: string[]): string | null =>
  spawnSync("git", words).stdout?.toString().trim() || null;

/** A site may be published, so it names no folder outside the checkout. */
function pathShown(file: string): string {
  const path = relative(".", file);
  return path.startsWith("..") || isAbsolute(path) ? basename(file) : path;
}

export function version(): Version {
  return {
    commit: git("rev-parse", "--short=12", "--verify", "--quiet", "HEAD"),
    uncommittedChanges: git("--no-optional-locks", "status", "--porcelain") !== null,
    paths: Object.fromEntries(USER_FILES.map((file) => [basename(file), pathShown(file)])),
  };
}
