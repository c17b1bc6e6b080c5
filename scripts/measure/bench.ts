// Times the compiled runner. Compare the ratios: the seconds depend on the machine and its load.
import { availableParallelism, cpus } from "node:os";
import { createGuardian, type TrackReport } from "../../src/lib/guardian/index.js";
import { count, fixed } from "../../src/lib/report/format.js";
import { Random } from "../../src/lib/sim/random.js";
import { printDocument } from "../../src/host/terminal/print.js";
import { runCompiled } from "./compiled.js";
import { RELEASE, withRelease } from "./release.js";

const SCENARIOS = ["hard-braking", "empty-road", "cut-in"];
const TRIALS = 30_000;
/** Long enough for starting the threads not to count. */
const SCALING_TRIALS = 150_000;
const REPEATS = 5;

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

const metrics = (options: string, checkout?: string) => (): string =>
  runCompiled(`metrics --scenario ${SCENARIOS.join()} ${options}`.split(" "), checkout);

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
  return (1e9 * leastS([stepAll], REPEATS)[0]) / steps;
}

const ARBITERS = ["guardian", "silent"];
const peerRows = withRelease((release) =>
  ARBITERS.map((arbiter) => {
    const options = `--trials ${TRIALS} --arbiter ${arbiter}`;
    const [releaseS, nowS] = leastS([metrics(options, release), metrics(options)], REPEATS);
    return [arbiter, fixed(releaseS, 2, "s"), fixed(nowS, 2, "s"), fixed(releaseS / nowS, 2)];
  }),
);
const [oneS, twoS] = leastS(
  [1, 2].map((workers) => metrics(`--trials ${SCALING_TRIALS} --workers ${workers}`)),
  1,
);
const [fewNs, manyNs] = [stepNs(2), stepNs(64)];

printDocument([
  { title: `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}` },
  { lines: [`${count(TRIALS)} trials of ${SCENARIOS.join(", ")}:`] },
  { table: [["Arbiter", RELEASE, "This checkout", `Pace, against ${RELEASE}`], ...peerRows] },
  {
    lines: [
      `${count(SCALING_TRIALS)} trials take ${fixed(oneS, 1, "s")} with one worker and ${fixed(twoS, 1, "s")} with two: ${fixed(oneS / twoS, 2)} times the pace.`,
      `One step takes ${fixed(fewNs, 0, "ns")} with 2 reports and ${fixed(manyNs, 0, "ns")} with 64: ${fixed(manyNs / fewNs, 0)} times as long.`,
    ],
  },
]);
