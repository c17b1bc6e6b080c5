import { crashCases } from "../lib/crashes/crash-cases.js";
import { crashSuite, type CrashSuite } from "../lib/crashes/crash-suite.js";
import type { Bench, BenchSpec } from "../lib/evaluate/bench.js";
import type { Sampling } from "../lib/evaluate/runs/plan.js";
import { InputError } from "../lib/input-error.js";
import { replayText, type LogResult } from "../lib/logs/log-replay.js";
import { summarise, type DrivingSummary } from "../lib/logs/summary.js";
import type { Benefit } from "../lib/studies/benefit.js";
import { driveLog, generatedCrash, generatedDrive } from "../lib/studies/generated-traffic.js";
import { openDrives } from "./log-files.js";
import { withBench } from "./open-bench.js";
import { tallySuite } from "./pool.js";
import { loadCrashSuite } from "./scenarios.js";
import { warn } from "./terminal/print.js";

const GENERATED_DRIVES = 8;
const GENERATED_CRASHES = 100;

type Drive = (bench: Bench) => LogResult | Promise<LogResult>;

/** Crashes to avoid, and crash-free driving in which to keep quiet. */
export interface Trips {
  crashes: CrashSuite;
  cases: number;
  drives: Drive[];
}

/** Whatever is not named is generated. */
export interface TripFiles {
  crashes?: string;
  drives?: string;
  mapping?: string;
}

const firstSeeds = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

export async function loadTrips(files: TripFiles, sensorSeed: number): Promise<Trips> {
  const { suite, cases } =
    files.crashes === undefined ? generatedCrashes() : await loadCrashSuite(files.crashes);
  const drives =
    files.drives === undefined
      ? generatedDrives(sensorSeed)
      : await openDrives(files.drives, files.mapping, sensorSeed);
  return { crashes: suite, cases, drives };
}

function generatedCrashes(): { suite: CrashSuite; cases: number } {
  const { cases } = crashCases(firstSeeds(GENERATED_CRASHES).map(generatedCrash));
  return { suite: crashSuite(cases), cases: cases.length };
}

function generatedDrives(firstSensorSeed: number): Drive[] {
  return firstSeeds(GENERATED_DRIVES).map((seed, index) => {
    const log = driveLog(generatedDrive(seed));
    return (bench) =>
      replayText(`drive ${seed}`, log, bench, { sensorSeed: firstSensorSeed + index });
  });
}

/** Crashes avoided and false alerts, on each bench. */
export async function benefitsOf(
  specs: readonly BenchSpec[],
  { crashes, drives }: Trips,
  sampling: Sampling & { workers?: number },
): Promise<Benefit[]> {
  const suiteTallies = await tallySuite(specs, crashes, sampling);
  const benefits: Benefit[] = [];
  for (const [index, spec] of specs.entries()) {
    const [none, robot] = crashes
      .resultsOf(suiteTallies[index])
      .map((result) => ({ ...result, failures: undefined }));
    benefits.push({ crashes: { none, robot }, driving: await drive(spec, drives, index === 0) });
  }
  return benefits;
}

async function drive(
  spec: BenchSpec,
  drives: readonly Drive[],
  tellWarnings: boolean,
): Promise<DrivingSummary> {
  const logs: LogResult[] = [];
  await withBench(spec, async (bench) => {
    for (const replay of drives) logs.push(await replay(bench));
  });
  for (const { file, warnings } of tellWarnings ? logs : []) {
    for (const warning of warnings) warn(`${file}: ${warning}`);
  }
  const summary = summarise(logs);
  if (!summary.km) throw new InputError("the drives need an ego speed, to count alerts per 100 km");
  return summary;
}
