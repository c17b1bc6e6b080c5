import { crashCases } from "../lib/crashes/crash-cases.js";
import { crashSuite, type CrashSuite } from "../lib/crashes/crash-suite.js";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import type { Sampling } from "../lib/evaluate/runs/plan.js";
import { InputError } from "../lib/input-error.js";
import { copiesWarned } from "../lib/logs/exposure.js";
import type { LogSetResult } from "../lib/logs/log-set.js";
import { describeWarnings } from "../lib/report/log-summary.js";
import { describeOtherFiles } from "../lib/report/replay-report.js";
import { summarise, type DrivingSummary } from "../lib/logs/summary.js";
import type { Benefit } from "../lib/studies/benefit.js";
import { driveLog, generatedCrash, generatedDrive } from "../lib/studies/generated-traffic.js";
import { replayDrives } from "./drives.js";
import { findLogs, type Drive } from "./log-files.js";
import { mappingFor } from "./mappings.js";
import { tallySuite } from "./pool.js";
import { loadCrashSuite } from "./scenarios.js";
import { warn } from "./terminal/print.js";

const GENERATED_DRIVES = 8;
const GENERATED_CRASHES = 100;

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
  dbc?: string[];
}

const firstSeeds = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

export async function loadTrips(files: TripFiles, sensorSeed: number): Promise<Trips> {
  const { suite, cases } =
    files.crashes === undefined ? generatedCrashes() : await loadCrashSuite(files.crashes);
  const drives =
    files.drives === undefined
      ? generatedDrives(sensorSeed)
      : await drivesIn(files.drives, files, sensorSeed);
  return { crashes: suite, cases, drives };
}

function generatedCrashes(): { suite: CrashSuite; cases: number } {
  const { cases } = crashCases(firstSeeds(GENERATED_CRASHES).map(generatedCrash));
  return { suite: crashSuite(cases), cases: cases.length };
}

function generatedDrives(firstSensorSeed: number): Drive[] {
  return firstSeeds(GENERATED_DRIVES).map((seed, index) => ({
    log: [`drive ${seed}`],
    text: driveLog(generatedDrive(seed)),
    sensorSeed: firstSensorSeed + index,
  }));
}

async function drivesIn(folder: string, files: TripFiles, sensorSeed: number): Promise<Drive[]> {
  const mapping = await mappingFor({ mapping: files.mapping, dbc: files.dbc });
  const { logs, failures, otherFiles } = await findLogs([folder], mapping);
  if (failures.length > 0) throw new InputError(failures[0].message);
  if (otherFiles.length > 0) warn(`${folder}: ${describeOtherFiles(otherFiles)}`);
  return logs.map((log) => ({ log, mapping, sensorSeed }));
}

/** Crashes avoided and false alerts, on each bench. */
export async function benefitsOf(
  specs: readonly BenchSpec[],
  { crashes, drives }: Trips,
  sampling: Sampling & { workers?: number },
): Promise<Benefit[]> {
  const suiteTallies = await tallySuite(specs, crashes, sampling);
  const logSets = await replayDrives(specs, drives, sampling.workers);
  return suiteTallies.map((suiteTally, index) => {
    const [none, robot] = crashes
      .resultsOf(suiteTally)
      .map((result) => ({ ...result, failures: undefined }));
    const { results } = logSets[index];
    const copies = copiesWarned(results, "the bounds on false alerts are too low");
    return {
      crashes: { none, robot },
      driving: drivingIn(logSets[index]),
      warnings: describeWarnings([...results, ...copies]),
    };
  });
}

function drivingIn({ results, failures }: LogSetResult): DrivingSummary {
  if (failures.length > 0) throw new InputError(failures[0].message);
  const summary = summarise(results);
  if (!summary.km) throw new InputError("the drives need an ego speed, to count alerts per 100 km");
  return summary;
}
