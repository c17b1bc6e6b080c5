import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { SettingsFile } from "../../lib/files/settings-file.js";
import type { Entry } from "../../lib/gate/plan-file.js";
import { merged } from "../../lib/tuning/assignments.js";
import { readSettings, specOf, type BenchOptions } from "../bench-options.js";
import { sideOf } from "../compare-sides.js";

/** The bench for an entry, with the command's options over the entry's own, and any to compare it with. */
export async function benchesFor(
  { settings: { file, ...inline } = {}, sensors }: Entry,
  options: BenchOptions & { against?: string },
  locate: (path: string) => string,
): Promise<BenchSpec[]> {
  const inFile = file === undefined ? {} : await readSettings(locate(file));
  const own = { ...merged([inFile, inline]), preset: sensors ?? inline.preset ?? inFile.preset };
  const spec = await specOf(options, own);
  return options.against === undefined
    ? [spec]
    : [spec, await otherBench(options.against, options, spec, own)];
}

/**
 * It gets the same sensors and car, and those of the entry's parameters that it declares. The
 * command's parameters are the change under test: given to both, they would be compared with themselves.
 */
async function otherBench(
  against: string,
  options: BenchOptions,
  { settings: { sensors, car }, preset }: BenchSpec,
  entry: SettingsFile,
): Promise<BenchSpec> {
  const bare = { settings: undefined, param: undefined, sensors: undefined, noiseless: undefined };
  const side = sideOf(against, { ...options, ...bare });
  const declared = (await specOf(side)).origin?.parameters ?? {};
  const arbiter = Object.entries(entry.arbiter ?? {}).filter(([name]) => name in declared);
  return specOf(side, { arbiter: Object.fromEntries(arbiter), sensors, car, preset });
}
