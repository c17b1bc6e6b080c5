import { caveatFor } from "../../src/lib/evaluate/bench.js";
import { PREVIEW_LABEL } from "../../src/lib/evaluate/scope.js";
import type { Settings } from "../../src/lib/files/settings-file.js";
import { plural } from "../../src/lib/report/format.js";
import type { Scenario } from "../../src/lib/sim/scenario.js";
import type { Subject } from "../subject/subject.js";

/** What every simulated result says about itself. */
export interface Heading {
  label: string;
  arbiter: string;
  /** Changes to the defaults. */
  settings: Settings;
  /** Null with the default sensors and car. */
  caveat: string | null;
}

export function headingOf(
  { name, settings }: Subject,
  scenarios: readonly Scenario[] = [],
): Heading {
  const ownSensors = scenarios
    .filter(({ sensors }) => Object.keys(sensors ?? {}).length > 0)
    .map((scenario) => `${scenario.name} has sensor settings of its own.`);
  const caveat = [caveatFor(settings) ?? [], ownSensors].flat().join(" ") || null;
  return { label: PREVIEW_LABEL, arbiter: name, settings, caveat };
}

export const withCaveat = (verdict: string, { caveat }: Pick<Heading, "caveat">): string[] =>
  caveat ? [verdict, caveat] : [verdict];

export const describeSeeds = (seed: number, trials: number, each: string): string =>
  `${plural(trials, "trial")} a ${each} from seed ${seed}`;
