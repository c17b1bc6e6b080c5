import { spawnSync } from "node:child_process";
import { basename, isAbsolute, relative } from "node:path";
import type { Version } from "../../lib/studies/provenance.js";
import { USER_ARBITER, USER_CRASHES, USER_DRIVES } from "./inputs.js";

const git = (...words: string[]): string | null =>
  spawnSync("git", words).stdout?.toString().trim() || null;

/** A site may be published, so it names no folder outside the checkout. */
function pathShown(file: string): string {
  const path = relative(".", file);
  return path.startsWith("..") || isAbsolute(path) ? basename(file) : path;
}

export function version(): Version {
  const files = [USER_ARBITER, USER_CRASHES, USER_DRIVES].flatMap((file) => file ?? []);
  return {
    commit: git("rev-parse", "--short=12", "--verify", "--quiet", "HEAD"),
    uncommittedChanges: git("--no-optional-locks", "status", "--porcelain") !== null,
    paths: Object.fromEntries(files.map((file) => [basename(file), pathShown(file)])),
  };
}
