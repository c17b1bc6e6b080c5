import { tableToIPC } from "apache-arrow";
import { locate } from "../../lib/arbiters/answer.js";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import { toJson } from "../../lib/files/json.js";
import { arrowOf } from "../../lib/files/run-arrow.js";
import type { RunRecord } from "../../lib/files/run-columns.js";
import { InputError } from "../../lib/input-error.js";
import { headingOf } from "../../lib/report/heading.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import { recordsOf } from "../export-runs.js";
import { withBench } from "../open-bench.js";
import { tallySuite } from "../pool.js";
import { FIRST_SEED, labelOf, provenanceOf, writeOutput } from "./loading.js";

/** With whatever it changes, so that two settings of one arbiter have two names. */
function benchLabel(spec: BenchSpec): string {
  const settings = Object.entries(spec.settings).flatMap(([part, values]) =>
    Object.entries((values ?? {}) as object).map(
      ([name, value]) => `${part === "arbiter" ? "" : `${part}.`}${name}=${value}`,
    ),
  );
  const changes = [...settings, ...(spec.preset ? [`${spec.preset} sensors`] : [])];
  return labelOf(spec) + (changes.length > 0 ? ` (${changes.join(", ")})` : "");
}

/** The benches that can take open-loop scenarios: those that do not need the car's state. */
async function forOpenLoop(specs: readonly BenchSpec[]): Promise<BenchSpec[]> {
  const needsEgo = (spec: BenchSpec): Promise<boolean | undefined> =>
    withBench(spec, ({ arbiter }) => arbiter.create().needsEgo).catch((error: unknown) => {
      throw locate(error, spec.name, "its start");
    });
  const needs = await Promise.all(specs.map(needsEgo));
  return specs.filter((_, index) => !needs[index]);
}

/** Runs the scenarios on each bench, and writes a row a run as Arrow, for `runsIn` to read. */
export async function writeRuns(
  listed: readonly BenchSpec[],
  scenarios: readonly Scenario[],
  trials: number,
): Promise<never> {
  // A study may well list an arbiter that FEATURED has too.
  const specs = [...new Map(listed.map((spec) => [toJson(spec), spec])).values()];
  const twice = specs.map(benchLabel).find((label, index, all) => all.indexOf(label) < index);
  if (twice) throw new InputError(`two benches of this study would both be called ${twice}`);
  const able = scenarios.every(({ openLoop }) => openLoop) ? await forOpenLoop(specs) : specs;
  const records: RunRecord[] = [];
  const suite = { scenarios, rows: [] };
  await tallySuite(able, suite, { seed: FIRST_SEED, trials }, (batch) =>
    batch.forEach((runs, i) =>
      records.push(...recordsOf(runs, { ...able[i], name: benchLabel(able[i]) }, suite)),
    ),
  );
  const benches = specs.map((spec) => [
    benchLabel(spec),
    { arbiter: labelOf(spec), settings: spec.settings, preset: spec.preset },
  ]);
  const sensors = [
    ...new Set(specs.flatMap((spec) => headingOf(spec, scenarios).sensors.split(" and "))),
  ];
  const provenance = { ...provenanceOf(trials), sensors: sensors.sort().join(" and ") };
  const about = toJson({ benches, provenance });
  return writeOutput(tableToIPC(arrowOf(records, { about })));
}
