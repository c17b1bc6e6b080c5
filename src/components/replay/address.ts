import type { Settings } from "../../lib/evaluate/bench.js";
import { InputError, quoted } from "../../lib/input-error.js";
import { scenarioNamed } from "../../lib/protocols/catalogue.js";
import { MAX_SEED } from "../../lib/sim/random.js";
import type { Scenario } from "../../lib/sim/scenario.js";
import { parameter, settingsInUrl } from "../links.js";

export const DEFAULTS = { scenario: "hard-braking", seed: 1, arbiter: "guardian" };

/** The whole state of the replay page. Its address is the only copy. */
export interface ReplayState {
  scenario: Scenario;
  seed: number;
  /** One, or two to overlay. */
  arbiters: string[];
  settings: Settings;
  cycle: number | undefined;
}

function wholeNumber(name: string, max: number): number | undefined {
  const text = parameter(name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new InputError(`${name} must be a whole number from 0 to ${max}, not ${quoted(text)}`);
}

/** A scenario file travels in the fragment, which has room for it and is sent to no server. */
export const scenarioFileInUrl = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("file");

export function setScenarioFile(text: string | undefined): void {
  const url = new URL(location.href);
  url.hash = text === undefined ? "" : String(new URLSearchParams({ file: text }));
  history.replaceState(null, "", url);
}

async function scenarioInUrl(): Promise<Scenario> {
  const name = parameter("scenario") ?? DEFAULTS.scenario;
  const text = scenarioFileInUrl();
  if (text === null) return scenarioNamed(name);
  const { parseScenario } = await import("../../lib/files/scenario-file.js");
  return parseScenario(name, text);
}

/** Throws an InputError that names a bad parameter. */
export async function stateInUrl(): Promise<ReplayState> {
  return {
    scenario: await scenarioInUrl(),
    seed: wholeNumber("seed", MAX_SEED) ?? DEFAULTS.seed,
    arbiters: [parameter("arbiter") ?? DEFAULTS.arbiter, parameter("versus") ?? []].flat(),
    settings: await settingsInUrl(),
    cycle: wholeNumber("cycle", Number.MAX_SAFE_INTEGER),
  };
}
