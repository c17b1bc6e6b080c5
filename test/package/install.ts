import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../scripts/scratch.js";

export const SOURCES = {
  "npm pack": (folder) => {
    const args = ["pack", "--silent", "--pack-destination", folder];
    return join(folder, execFileSync("npm", args, { cwd: ROOT, encoding: "utf8" }).trim());
  },
  // npm clones it, so this one sees only what is committed.
  "a git URL": () => `git+${pathToFileURL(join(ROOT, ".git")).href}`,
};

/** Makes the folder a user's project, with guardian installed in it. */
export function install(source, folder) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "user", private: true }));
  const flags = ["--prefer-offline", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, SOURCES[source](folder)], { cwd: folder });
}
