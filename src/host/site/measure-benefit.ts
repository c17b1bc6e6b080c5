import { basename } from "node:path";
import { BASELINES } from "../../lib/arbiters/baselines.js";
import { crashCases } from "../../lib/crashes/crash-cases.js";
import { parseCrashTable, type CrashProfile } from "../../lib/crashes/crash-table.js";
import { crashSuite } from "../../lib/crashes/crash-suite.js";
import type { Bench, BenchSpec } from "../../lib/evaluate/bench.js";
import { resolveGuardianSettings } from "../../lib/guardian/settings.js";
import { InputError } from "../../lib/input-error.js";
import { replayText, type LogResult } from "../../lib/logs/log-replay.js";
import { summarise, type DrivingSummary } from "../../lib/logs/summary.js";
import {
  OTHER_CAUTIONS_S,
  type BenefitPoint,
  type BenefitStudy,
} from "../../lib/studies/benefit.js";
import { driveLog, generatedCrash, generatedDrive } from "../../lib/studies/generated-traffic.js";
import { readText } from "../files.js";
import { scoreSuite } from "../pool.js";
import { openDrives } from "../log-files.js";
import { warn } from "../terminal/print.js";
import { withBench } from "../open-bench.js";
import { FEATURED, FIRST_SEED, labelOf, specNamed, specsFor } from "./loading.js";

const GENERATED_DRIVES = 8;
const GENERATED_CRASHES = 100;

type Drive = (bench: Bench) => LogResult | Promise<LogResult>;

const seeds = (count: number): number[] => Array.from({ length: count }, (_, i) => FIRST_SEED + i);

async function loadDrives(folder: string | undefined, mappingFile?: string): Promise<Drive[]> {
  if (folder === undefined) {
    return seeds(GENERATED_DRIVES).map((sensorSeed) => {
      const log = driveLog(generatedDrive(sensorSeed));
      return (bench) => replayText(`drive ${sensorSeed}`, log, bench, { sensorSeed });
    });
  }
  return openDrives(folder, mappingFile, FIRST_SEED);
}

async function loadProfiles(file: string | undefined): Promise<CrashProfile[]> {
  if (file === undefined) return seeds(GENERATED_CRASHES).map(generatedCrash);
  return parseCrashTable(file, await readText(file));
}

async function drive(spec: BenchSpec, drives: readonly Drive[]): Promise<DrivingSummary> {
  const logs: LogResult[] = [];
  await withBench(spec, async (bench) => {
    for (const replay of drives) logs.push(await replay(bench));
  });
  if (spec === FEATURED[0]) {
    for (const { file, warnings } of logs)
      for (const warning of warnings) warn(`${file}: ${warning}`);
  }
  const summary = summarise(logs);
  if (!summary.km) throw new InputError("the drives need an ego speed, to count alerts per 100 km");
  return summary;
}

/** Crashes avoided and false alerts, for guardian at several cautions and for each baseline. */
export async function measureBenefit(
  drivesFolder: string | undefined,
  crashFile: string | undefined,
  trials: number,
  mappingFile?: string,
): Promise<BenefitStudy> {
  const drives = await loadDrives(drivesFolder, mappingFile);
  const { cases } = crashCases(await loadProfiles(crashFile));
  if (!cases.some(({ weight }) => weight > 0)) {
    throw new InputError(`${crashFile}: no profile gives a plausible case with a weight above 0`);
  }
  const swept = OTHER_CAUTIONS_S.map((stoppingDelayS) =>
    specNamed("guardian", { arbiter: { stoppingDelayS } }),
  );
  const specs = [...FEATURED, ...specsFor(BASELINES), ...swept];

  const suite = crashSuite(cases);
  const scorecards = await scoreSuite(specs, suite, { seed: FIRST_SEED, trials });

  const points: BenefitPoint[] = [];
  for (const [i, spec] of specs.entries()) {
    const [none, robot] = suite
      .resultsOf(scorecards[i])
      .map((result) => ({ ...result, failures: undefined }));
    const { stoppingDelayS } = resolveGuardianSettings(spec.settings.arbiter);
    points.push({
      arbiter: labelOf(spec),
      stoppingDelayS: spec.name === "guardian" ? stoppingDelayS : null,
      asItIs: !swept.includes(spec),
      crashes: { none, robot },
      driving: await drive(spec, drives),
    });
  }
  return {
    drives: drivesFolder ? basename(drivesFolder) : null,
    crashTable: crashFile ? basename(crashFile) : null,
    cases: cases.length,
    seed: FIRST_SEED,
    trials,
    points,
  };
}
