// Times the compiled runner. Compare the ratios: the seconds depend on the machine and its load.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { createGuardian, type TrackReport } from "../../src/lib/guardian/index.js";
import { count, fixed } from "../../src/lib/report/format.js";
import { Random } from "../../src/lib/sim/random.js";
import { OPEN_LOOP_CYCLES } from "../../src/lib/sim/timeline.js";
import { printDocument } from "../../src/host/terminal/print.js";

const SCENARIOS = ["hard-braking", "empty-road", "cut-in"];
const TRIALS = 30_000;
/** Long enough for starting the threads not to count. */
const SCALING_JOB_S = 20;
const REPEATS = 3;

/** The least of several timings is the one that other work on the machine disturbed least. */
function leastS(work: () => void, repeats = REPEATS): number {
  const timings = Array.from({ length: repeats }, () => {
    const startMs = performance.now();
    work();
    return (performance.now() - startMs) / 1000;
  });
  return Math.min(...timings);
}

function jobS(arbiter: string, workers: number, trials: number): number {
  const flags = { arbiter, workers, trials, scenario: SCENARIOS.join() };
  const words = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  return leastS(() => {
    const { status, stderr } = spawnSync(process.execPath, [
      "build/scripts/cli.js",
      "metrics",
      ...words,
    ]);
    // silent misses its rows, which is exit 1.
    if (status !== 0 && status !== 1) throw new Error(String(stderr));
  });
}

/** One `step`, among steady objects 10 m apart that both channels see. */
function stepNs(reportCount: number): number {
  const random = new Random(1, "sensors");
  const report = (_: unknown, index: number): TrackReport => ({
    sensor: index % 2 === 0 ? "radar" : "camera",
    objectId: index >> 1,
    rangeM: 30 + 10 * (index >> 1) + 0.8 * random.normal(),
    rangeRateMps: 0.6 * random.normal(),
    confidence: 0.9,
  });
  const cycles = Array.from({ length: 100 }, () => Array.from({ length: reportCount }, report));
  const guardian = createGuardian();
  const steps = 1_000_000 / reportCount;
  const stepAll = (): void => {
    for (let step = 0; step < steps; step++) guardian.step(cycles[step % cycles.length]);
  };
  return (1e9 * leastS(stepAll, 5)) / steps;
}

function jobRow(
  arbiter: string,
  workers: number,
  trials: number,
  seconds: number,
  ratio = "",
): string[] {
  const runs = trials * SCENARIOS.length;
  const pace = (runs * OPEN_LOOP_CYCLES) / seconds / 1e6;
  return [arbiter, count(runs), String(workers), fixed(seconds, 2), fixed(pace, 1), ratio];
}

const [silentS, guardianS] = [jobS("silent", 2, TRIALS), jobS("guardian", 2, TRIALS)];
const longTrials = TRIALS * Math.ceil(SCALING_JOB_S / guardianS);
const [oneS, twoS] = [jobS("guardian", 1, longTrials), jobS("guardian", 2, longTrials)];
const [fewNs, manyNs] = [stepNs(2), stepNs(64)];

printDocument([
  { title: `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}` },
  {
    table: [
      ["Arbiter", "Runs", "Workers", "Seconds", "Million cycles a second", "Ratio"],
      jobRow("silent", 2, TRIALS, silentS),
      jobRow(
        "guardian",
        2,
        TRIALS,
        guardianS,
        `${fixed(guardianS / silentS, 2)} times silent's time`,
      ),
      jobRow("guardian", 1, longTrials, oneS),
      jobRow("guardian", 2, longTrials, twoS, `${fixed(oneS / twoS, 2)} times one worker's pace`),
    ],
  },
  {
    lines: [
      `One step takes ${fixed(fewNs, 0, "ns")} with 2 reports and ${fixed(manyNs, 0, "ns")} with 64: ${fixed(manyNs / fewNs, 0)} times as long.`,
    ],
  },
]);
