import { benchFor, sensorsFor } from "../lib/evaluate/bench.js";
import { parseSettings } from "../lib/files/settings-file.js";
import { Evidence } from "../lib/fit/evidence.js";
import { fitSensors } from "../lib/fit/fit.js";
import { InputError } from "../lib/input-error.js";
import { copiesWarned } from "../lib/logs/exposure.js";
import type { LogResult } from "../lib/logs/log-replay.js";
import { replayLog } from "../lib/logs/log-set.js";
import { summarise } from "../lib/logs/summary.js";
import type { FitOutput } from "../lib/report/fit-report.js";
import { describeWarnings } from "../lib/report/log-summary.js";
import { describeOtherFiles } from "../lib/report/replay-report.js";
import type { Preset } from "../lib/sim/sensors/settings.js";
import { findLogs } from "./log-files.js";
import { mappingFor, type MappingOptions } from "./mappings.js";
import { openLog } from "./open-log.js";
import { Output, readBy } from "./outputs.js";
import { commandsFor } from "./terminal/commands.js";
import { warn } from "./terminal/print.js";

export interface FitOptions extends MappingOptions {
  out?: string;
  force?: boolean;
  sensors: Preset;
}

/** A file that this command wrote has a preset and sensors, and no other part that it would lose. */
const FITTED = readBy("fit", (file, text) => {
  const { preset, sensors, arbiter, car, faults } = parseSettings(file, text);
  return preset && sensors && !(arbiter ?? car ?? faults);
});

/** The logs are played for their reports alone. */
const IDLE = benchFor({ name: "fit", create: () => ({ allLanes: true, step: () => "NoAction" }) });

export async function runFit(paths: readonly string[], options: FitOptions): Promise<FitOutput> {
  const { out = null, sensors: preset } = options;
  const mapping = await mappingFor(options);
  const { logs, failures, otherFiles } = await findLogs(paths, mapping);
  if (failures.length > 0) throw new InputError(failures[0].message);
  if (otherFiles.length > 0) warn(describeOtherFiles(otherFiles));
  const output = out === null ? null : await Output.claim(out, FITTED, options.force);

  const evidence = new Evidence();
  const results: LogResult[] = [];
  for (const log of logs)
    results.push(await replayLog(log, openLog, IDLE, { mapping, observer: evidence }));
  evidence.end();
  const copies = copiesWarned(results, "the intervals are too narrow");
  const warnings = describeWarnings([...results, ...copies]);
  warnings.forEach(warn);

  const isDerived = results.some(({ rateDerived }) => rateDerived);
  const fit = fitSensors(evidence.batches, sensorsFor({ preset }).settings, isDerived);
  if (!Object.keys(fit.sensors).some((name) => /Sd|Dropout/.test(name))) {
    throw new InputError(
      "nothing could be fitted: it takes a minute or so of tracks that last a second or more",
    );
  }
  await output?.replace(
    `${JSON.stringify({ version: 1, preset, sensors: fit.sensors }, null, 2)}\n`,
  );
  return {
    ...{ out, preset, files: results.map(({ file }) => file), hours: summarise(results).hours },
    ...{ warnings, ...fit },
    command: out && commandsFor().line("metrics", "--suite", "road", "--settings", out),
  };
}
