import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { SettingsFile } from "../../lib/files/settings-file.js";
import type { Entry } from "../../lib/gate/plan-file.js";
import { merged } from "../../lib/tuning/assignments.js";
import { readSettings, specOf, type BenchOptions } from "../bench-options.js";
import { isProgramSide, sideOf } from "../compare-sides.js";
import { isJsonFile } from "../scenarios.js";

/** The bench for an entry, with the command's options over the entry's own, and any to compare it with. */
export async function benchesFor(
  entry: Entry,
  { against, ...given }: BenchOptions & { against?: string },
  locate: (path: string) => string,
): Promise<BenchSpec[]> {
  const { file, ...inline } = entry.settings ?? {};
  const inFile = file === undefined ? {} : await readSettings(locate(file));
  const preset = entry.sensors ?? inline.preset ?? inFile.preset;
  // Recorded reports pass through no sensor model, and `replay` refuses to be given one.
  const isSimulated = !entry.recordings || entry.simulateSensors;
  const options = isSimulated ? given : { ...given, sensors: undefined, noiseless: undefined };
  const base = { ...merged([inFile, inline]), preset: isSimulated ? preset : undefined };
  if (against === undefined) return [await specOf(options, base)];

  const isOthersAlone = isProgramSide(against) && options.arbiterCommand === undefined;
  const own = isOthersAlone ? { ...options, allLanes: undefined, needsEgo: undefined } : options;
  // The other's settings file takes the place of the command's, as in `compare`.
  const shared = isJsonFile(against) ? { ...own, settings: undefined } : own;
  const conditions = await specOf(shared, base);
  return [await specOf(own, base), await otherBench(against, options, conditions, base)];
}

/**
 * It gets those sensors, faults and car, and those of the entry's parameters that it declares. The
 * command's parameters are the change under test: given to both, they would be compared with themselves.
 */
async function otherBench(
  against: string,
  options: BenchOptions,
  { settings: { sensors, car, faults }, preset }: BenchSpec,
  entry: SettingsFile,
): Promise<BenchSpec> {
  const bare = {
    settings: undefined,
    param: undefined,
    sensors: undefined,
    noiseless: undefined,
    fault: undefined,
  };
  const side = sideOf(against, { ...options, ...bare });
  const declared = (await specOf(side)).origin?.parameters ?? {};
  const arbiter = Object.entries(entry.arbiter ?? {}).filter(([name]) => name in declared);
  return specOf(side, { arbiter: Object.fromEntries(arbiter), sensors, car, faults, preset });
}
