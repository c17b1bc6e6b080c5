import type { Settings } from "../../lib/evaluate/bench.js";
import { InputError, quoted } from "../../lib/input-error.js";
import { scenarioNamed } from "../../lib/protocols/catalogue.js";
import { MAX_SEED } from "../../lib/sim/random.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import { PRESET_NAMES, type Preset } from "../../lib/sim/sensors/settings.js";
import { merged } from "../../lib/tuning/assignments.js";
import { parameter, settingsInUrl } from "../address.js";
import { scenarioFileInUrl, scenarioInFile } from "./scenario-file.js";

export const DEFAULTS = { scenario: "hard-braking", seed: 1, arbiter: "guardian" };

/** The whole state of the replay page. Its address is the only copy. */
export interface ReplayState {
  scenario: Scenario;
  seed: number;
  /** One, or two to overlay. */
  arbiters: string[];
  settings: Settings;
  /** In place of the scenario's own. */
  preset: Preset | undefined;
  cycle: number | undefined;
}

function wholeNumber(name: string, max: number): number | undefined {
  const text = parameter(name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new InputError(`${name} must be a whole number from 0 to ${max}, not ${quoted(text)}`);
}

function presetInUrl(): Preset | undefined {
  const text = parameter("sensors");
  if (text === undefined || PRESET_NAMES.includes(text as Preset))
    return text as Preset | undefined;
  throw new InputError(`sensors must be ${PRESET_NAMES.join(" or ")}, not ${quoted(text)}`);
}

/** Throws an InputError that names a bad parameter. */
export async function stateInUrl(): Promise<ReplayState> {
  const name = parameter("scenario") ?? DEFAULTS.scenario;
  const text = scenarioFileInUrl();
  return {
    scenario: text === null ? scenarioNamed(name) : await scenarioInFile(name, text),
    seed: wholeNumber("seed", MAX_SEED) ?? DEFAULTS.seed,
    arbiters: [parameter("arbiter") ?? DEFAULTS.arbiter, parameter("versus") ?? []].flat(),
    settings: merged([await settingsInUrl(), { faults: [parameter("fault") || []].flat() }]),
    preset: presetInUrl(),
    cycle: wholeNumber("cycle", Number.MAX_SAFE_INTEGER),
  };
}
