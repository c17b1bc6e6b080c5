// What the loaders in src/data have in common.
import { basename } from "node:path";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import type { BenchSpec, Settings } from "../../lib/evaluate/bench.js";
import type { Pool } from "../../lib/evaluate/grid.js";
import type { Suite } from "../../lib/evaluate/verdicts/suite.js";
import { toJson } from "../../lib/files/json.js";
import { InputError } from "../../lib/input-error.js";
import { headingOf } from "../../lib/report/heading.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import type { Provenance } from "../../lib/studies/provenance.js";
import type { SampledTable } from "../../lib/studies/standing.js";
import { isLibrary } from "../open-bench.js";
import { tallySuite, withPool } from "../pool.js";
import { exit } from "../terminal/exit.js";
import { streams } from "../terminal/streams.js";
import { USER_ARBITER } from "./inputs.js";
import { version } from "./version.js";

export const FIRST_SEED = 1;

export function specNamed(name: string, settings: Settings = {}): BenchSpec {
  // A loader's types are not checked, and a setting outside its part would change nothing.
  const stray = Object.keys(settings).find(
    (part) => !["arbiter", "sensors", "car", "version"].includes(part),
  );
  if (stray)
    throw new InputError(
      `put ${stray} inside arbiter, sensors or car, as in { arbiter: { ${stray}: … } }`,
    );
  if (isLibrary(name)) {
    throw new InputError(
      `pages run the arbiter too, so the site takes a .ts or .js file, not ${basename(name)}`,
    );
  }
  return { name, settings };
}

export const specsFor = (factories: readonly ArbiterFactory[]): BenchSpec[] =>
  factories.map(({ name }) => specNamed(name));

/** guardian, and the user's arbiter if there is one. */
export const FEATURED = ["guardian", USER_ARBITER ?? []].flat().map((name) => specNamed(name));

/** A published page names a user's file, but not the folders above it. */
export const labelOf = ({ name }: BenchSpec): string => basename(name);

/** Each bench's table, in the order of the benches. */
export async function tablesFor(
  specs: readonly BenchSpec[],
  suite: Suite,
  trials: number,
): Promise<SampledTable[]> {
  const suiteTallies = await tallySuite(specs, suite, { seed: FIRST_SEED, trials });
  return suiteTallies.map((suiteTally, i) => ({
    arbiter: labelOf(specs[i]),
    trials,
    ...suiteTally.judge(),
  }));
}

/** For a study that decides as it goes how many runs to make. */
export const withEveryThread = <Result>(use: (pool: Pool) => Promise<Result>): Promise<Result> =>
  withPool({ specs: FEATURED, runs: Infinity }, use);

/** For runs of these scenarios, each with its own sensors. */
export function provenanceOf(trials: number, scenarios?: readonly Scenario[]): Provenance {
  const { sensors } = headingOf(FEATURED[0], scenarios);
  return { ...version(), seed: FIRST_SEED, trials, sensors };
}

/** Ends the loader too, since a user's arbiter may have left a timer running. */
export function writeOutput(output: string | Uint8Array): never {
  streams.out(output);
  exit(0);
}

export const writeJson = (results: unknown): never => writeOutput(toJson(results, 0));
