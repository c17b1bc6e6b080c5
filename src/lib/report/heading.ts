import { caveatFor } from "../evaluate/bench.js";
import { PREVIEW_LABEL } from "../evaluate/scope.js";
import type { Settings } from "../files/settings-file.js";
import { plural } from "./format.js";
import type { Scenario } from "../sim/scenario.js";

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
  { name, settings }: { name: string; settings: Settings },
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
