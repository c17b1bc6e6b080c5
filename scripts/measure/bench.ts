// Times the compiled runner. Compare the ratios: the seconds depend on the machine and its load.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Guardian, TrackReport } from "../../src/lib/guardian/index.js";
import { fixed } from "../../src/lib/report/format.js";
import { Random } from "../../src/lib/sim/random.js";
import { printDocument } from "../../src/host/terminal/print.js";
import { runCompiled } from "./compiled.js";
import { RELEASE, withRelease } from "./release.js";

const OPEN_LOOP = "metrics --trials 30000 --scenario hard-braking,empty-road,cut-in";
/** Named one by one, so that a family added later does not change the work. */
const ROAD_FAMILIES =
  "overlap braking-lead close-and-hard panic-stop cut-in cut-out warn-first passing-close next-lane-brakes plate brake-tap bend-own-lane bend-next-lane"
    .split(" ")
    .map((name) => `road/${name}`);
const REPEATS = 7;

/** The same work for the release and for this checkout, and the pace that is asked of each. */
const WORK = [
  { name: "Open loop, per-report", command: `${OPEN_LOOP} --arbiter per-report`, pace: 2 },
  {
    name: "Open loop, that rule as a file",
    command: `${OPEN_LOOP} --arbiter scripts/measure/per-report.ts`,
    pace: 2,
  },
  { name: "Open loop, guardian", command: OPEN_LOOP, pace: 1.35 },
  { name: "13 road families", command: `metrics --scenario ${ROAD_FAMILIES.join()}`, pace: 1.5 },
  {
    name: "search",
    command: "search --domain scripts/measure/released-kinds.json",
    pace: 1.5,
    repeats: 1,
  },
];
/** Long enough for starting the threads not to count. */
const SCALING = OPEN_LOOP.replace("30000", "150000");

/**
 * Times the jobs in turn, so that a busy spell falls on all of them. The least of each job's timings
 * is the one that other work on the machine disturbed least.
 */
function leastS(jobs: readonly (() => unknown)[], repeats: number): number[] {
  const least = jobs.map(() => Infinity);
  for (let repeat = 0; repeat < repeats; repeat++) {
    jobs.forEach((job, index) => {
      const startMs = performance.now();
      job();
      least[index] = Math.min(least[index], (performance.now() - startMs) / 1000);
    });
  }
  return least;
}

const running = (command: string, checkout?: string) => (): string =>
  runCompiled(command.split(" "), checkout);

async function guardianOf(checkout: string): Promise<Guardian> {
  const library = pathToFileURL(resolve(checkout, "build/src/lib/guardian/index.js"));
  return ((await import(library.href)) as { createGuardian(): Guardian }).createGuardian();
}

/** One `step` of each checkout's guardian, among steady objects 10 m apart that both channels see. */
async function stepUs(reportCount: number, checkouts: readonly string[]): Promise<number[]> {
  const random = new Random(1, "sensors");
  const report = (_: unknown, index: number): TrackReport => ({
    sensor: index % 2 === 0 ? "radar" : "camera",
    objectId: index >> 1,
    rangeM: 30 + 10 * (index >> 1) + 0.8 * random.normal(),
    rangeRateMps: 0.6 * random.normal(),
    confidence: 0.9,
  });
  const cycles = Array.from({ length: 100 }, () => Array.from({ length: reportCount }, report));
  const guardians = await Promise.all(checkouts.map(guardianOf));
  const steps = 1_000_000 / reportCount;
  const jobs = guardians.map((guardian) => (): void => {
    for (let step = 0; step < steps; step++) guardian.step(cycles[step % cycles.length]);
  });
  return leastS(jobs, REPEATS).map((jobS) => (1e6 * jobS) / steps);
}

/** The acceptance table with examples/streak.ts, and with the same rule in C. */
function timeStreakS(): number[] {
  execSync("cc -shared -fPIC -O2 -Iinclude examples/streak.c -o build/streak.so -lm");
  const arbiters = ["examples/streak.ts", "build/streak.so"];
  const times = leastS(
    arbiters.map((file) => running(`metrics --arbiter ${file}`)),
    3,
  );
  rmSync("build/streak.so");
  return times;
}

const rowOf = (name: string, [before, now]: number[], unit: string, pace: number): string[] => [
  name,
  fixed(before, 2, unit),
  fixed(now, 2, unit),
  fixed(before / now, 2),
  fixed(pace, 2),
];

const rows = await withRelease(async (release) => [
  ...WORK.map(({ name, command, pace, repeats = REPEATS }) =>
    rowOf(name, leastS([running(command, release), running(command)], repeats), "s", pace),
  ),
  rowOf("One step, 2 reports", await stepUs(2, [release, "."]), "µs", 1),
  rowOf("One step, 64 reports", await stepUs(64, [release, "."]), "µs", 1),
]);
const [oneS, twoS] = leastS(
  [1, 2].map((workers) => running(`${SCALING} --workers ${workers}`)),
  1,
);
const [moduleS, libraryS] = timeStreakS();

printDocument([
  { title: `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}` },
  { table: [["Work", RELEASE, "This checkout", "Pace", "Target"], ...rows] },
  {
    lines: [
      `Five times the open loop with guardian takes ${fixed(oneS, 1, "s")} with one worker and ${fixed(twoS, 1, "s")} with two: ${fixed(oneS / twoS, 2)} times the pace.`,
      `The table takes ${fixed(moduleS, 1, "s")} with streak.ts and ${fixed(libraryS, 1, "s")} with streak.c: ${fixed(libraryS / moduleS, 2)} times as long, where the target is 2.`,
    ],
  },
]);
