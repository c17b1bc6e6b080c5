import { LoaderResolver } from "@observablehq/framework/dist/loader.js";
import { existsSync, renameSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { USER_FILES } from "../../src/host/site/inputs.js";
import { writeTimesOf } from "../../src/host/site/version.js";
import {
  CACHE,
  codeOutsideCopy,
  declareVersion,
  openWorkspace,
  ROOT,
  WORKSPACE,
} from "./workspace.js";

export const OUTPUT = `${WORKSPACE}/dist`;
/** Longest first, so that no core waits at the end. The overview's are left to Framework, which starts with them. */
const LONG_LOADERS = [
  "protocols.json",
  "robustness.json",
  "tradeoff.json",
  "findings.json",
  "rivals.json",
  "rival-runs.arrow",
];
/** The last thing that Framework writes. */
const MANIFEST = `${CACHE}/_build.json`;
const SILENT = { logger: { log: () => {} }, output: { write: () => {} } };

export async function startBuild(): Promise<void> {
  openWorkspace();
  const outside = await codeOutsideCopy();
  const times = new Map([...outside, ...USER_FILES].map((path) => [path, writeTimesOf(path)]));
  declareVersion(outside);

  process.prependListener("exit", (code) => {
    if (code !== 0 || !existsSync(MANIFEST)) return;
    const changed = [...times.keys()].find((path) => writeTimesOf(path) !== times.get(path));
    if (changed) return refuse(relative(".", changed));
    if (existsSync("dist")) renameSync("dist", `${WORKSPACE}/replaced`);
    renameSync(OUTPUT, "dist");
  });
}

function refuse(changed: string): void {
  console.error(
    `error: ${changed} changed during the build, so the results may be of two versions. dist is left as it was. Build again.`,
  );
  process.exitCode = 1;
}

/**
 * Framework runs loaders one by one, once it has read every page. These run beside all that from
 * the start, two at a time on half of the cores each, and Framework takes their results.
 */
export function startLongLoaders(interpreters: Record<string, string[]>): void {
  process.env.GUARDIAN_THREADS = String(Math.ceil(availableParallelism() / 2));
  const resolver = new LoaderResolver({ root: ROOT, interpreters });
  const queue = LONG_LOADERS.values();

  async function takeFromQueue(): Promise<void> {
    for (const name of queue) {
      if (existsSync(MANIFEST)) return;
      // Framework reports any failure, if a page needs that loader.
      await resolver
        .find(`/data/${name}`)
        ?.load({}, SILENT)
        .catch(() => undefined);
    }
  }

  void Promise.all([takeFromQueue(), takeFromQueue()]);
}
