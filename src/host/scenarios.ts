import { InputError, quoted } from "../lib/input-error.js";
import { scenarioNamed } from "../lib/protocols/catalogue.js";
import type { Scenario } from "../lib/sim/scenario.js";
import { SCENARIOS } from "../lib/sim/scenarios.js";
import { readText } from "./files.js";

export const isJsonFile = (argument: string): boolean => /\.json$/i.test(argument);

export async function loadScenario(nameOrFile: string): Promise<Scenario> {
  if (!isJsonFile(nameOrFile)) return scenarioNamed(nameOrFile);
  const { parseScenario } = await import("../lib/files/scenario-file.js");
  return parseScenario(nameOrFile, await readText(nameOrFile));
}

export interface ScenarioSet {
  scenarios: readonly Scenario[];
  /** What to pass as --scenario to get the scenario of this name again. */
  argumentFor: (name: string) => string;
}

/** The scenarios asked for, or all those of the acceptance table. */
export async function loadScenarios(list: readonly string[] | undefined): Promise<ScenarioSet> {
  const given = [...new Set(list)];
  const scenarios = list ? await Promise.all(given.map(loadScenario)) : SCENARIOS;
  const names = scenarios.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new InputError(`two scenarios are called ${quoted(repeated)}`);
  return { scenarios, argumentFor: (name) => given.at(names.indexOf(name)) ?? name };
}
