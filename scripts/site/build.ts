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
/** About half of a build's work, in the order that Framework asks for it. */
const LONG_LOADERS = ["protocols.json", "robustness.json", "tradeoff.json"];
const SILENT = { logger: { log: () => {} }, output: { write: () => {} } };

export async function startBuild(): Promise<void> {
  openWorkspace();
  const outside = await codeOutsideCopy();
  const times = new Map([...outside, ...USER_FILES].map((path) => [path, writeTimesOf(path)]));
  declareVersion(outside);

  process.prependListener("exit", (code) => {
    // Its manifest is the last thing that Framework writes.
    if (code !== 0 || !existsSync(`${CACHE}/_build.json`)) return;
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
 * the start, on half of the cores, and Framework takes their results when it comes to them.
 */
export async function startLongLoaders(interpreters: Record<string, string[]>): Promise<void> {
  process.env.GUARDIAN_THREADS = String(Math.ceil(availableParallelism() / 2));
  const resolver = new LoaderResolver({ root: ROOT, interpreters });
  for (const name of LONG_LOADERS) {
    // Framework reports any failure, if a page needs that loader.
    await resolver
      .find(`/data/${name}`)
      ?.load({}, SILENT)
      .catch(() => undefined);
  }
}
