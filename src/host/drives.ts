import { stat } from "node:fs/promises";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { acrossGrid } from "../lib/evaluate/grid.js";
import { logSetOf, type LogSetResult, type Replayed } from "../lib/logs/log-set.js";
import type { Drive } from "./log-files.js";
import { withPool } from "./pool.js";
import { warn } from "./terminal/print.js";

/** So much of a log takes about as long as one simulated run. */
const BYTES_PER_RUN = 200;

/** What each bench makes of the drives, which share one mapping. */
export async function replayDrives(
  specs: readonly BenchSpec[],
  drives: readonly Drive[],
  workers?: number,
): Promise<LogSetResult[]> {
  const sizes = await Promise.all(drives.map(bytesIn));
  const runCost = sizes.reduce((sum, bytes) => sum + bytes, 0) / drives.length / BYTES_PER_RUN;
  const replayed = specs.map((): Replayed[] => []);
  await withPool({ specs, runs: drives.length, runCost, workers }, async (pool) => {
    const grid = acrossGrid(pool, specs, drives, (spec, drive) => pool.do(spec, "drive", drive));
    for await (const ofDrive of grid) {
      ofDrive.forEach((one, index) => replayed[index].push(one));
      pool.onProgress?.(specs.length);
    }
  });
  return replayed.map((ofBench) => logSetOf(ofBench, drives[0].mapping));
}

/** A file that cannot be read says so when it is played. */
async function bytesIn({ log, text }: Drive): Promise<number> {
  return text?.length ?? log.length * ((await stat(log[0]).catch(() => undefined))?.size ?? 0);
}

export function warnOfUnusedParts(
  { settings, preset }: BenchSpec,
  unused: readonly ("car" | "sensors")[],
): void {
  if (preset && unused.includes("sensors"))
    warn("the settings' preset has no effect on this replay");
  for (const part of unused.filter((name) => Object.keys(settings[name] ?? {}).length > 0)) {
    warn(`in the settings, the "${part}" part has no effect on this replay`);
  }
}
