// Replays an hour of driving in each format, and a tenth or ten times as much, for the time and the peak memory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printDocument } from "../../src/host/terminal/print.js";
import { fixed } from "../../src/lib/report/format.js";
import { toCycles } from "../../src/lib/sim/units.js";
import { MAKERS } from "./made-recordings.js";

/** Ten hours of CAN would fill gigabytes. The others take an hour to grow the heap to its working size. */
const MINUTES: Record<string, number[]> = {
  candump: [6, 60],
  ASC: [6, 60],
  MCAP: [60, 600],
  Parquet: [60, 600],
};
const TELL_PEAK = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

function replay(file: string, options: string[], minutes: number): string[] {
  const words = [
    "--import",
    TELL_PEAK,
    "build/scripts/cli.js",
    "replay",
    file,
    "--json",
    "--workers",
    "1",
    ...options,
  ];
  const startMs = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8" });
  const tookS = (performance.now() - startMs) / 1000;
  const peakKb = Number(stderr);
  const { summary } = JSON.parse(stdout || "{}") as { summary?: { trackedS: number } };
  if (!peakKb || Math.round((summary?.trackedS ?? 0) / 60) !== minutes)
    throw new Error(`${file} was not read whole: ${stderr}`);
  return [fixed(tookS, 1, "s"), fixed(peakKb / 1000, 0, "MB")];
}

const folder = mkdtempSync(join(tmpdir(), "guardian-"));
const rows = [["Format", "Minutes", "File", "Time", "Peak memory"]];
try {
  for (const [format, make] of Object.entries(MAKERS)) {
    for (const minutes of MINUTES[format]) {
      const file = join(folder, "drive");
      const options = await make(file, toCycles(60 * minutes));
      rows.push([
        format,
        String(minutes),
        fixed(statSync(file).size / 1e6, 0, "MB"),
        ...replay(file, options, minutes),
      ]);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
printDocument([
  { table: rows },
  { lines: ["An hour of CAN is 10 million frames, and its target is a minute."] },
]);
