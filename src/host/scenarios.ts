import { crashCases } from "../lib/crashes/crash-cases.js";
import { crashSuite, type CrashSuite } from "../lib/crashes/crash-suite.js";
import { acceptanceSuite } from "../lib/evaluate/rows.js";
import type { Suite } from "../lib/evaluate/suite.js";
import { InputError, quoted } from "../lib/input-error.js";
import { scenarioNamed, SUITE_NAMES, suiteNamed } from "../lib/protocols/catalogue.js";
import type { Scenario } from "../lib/sim/scenario.js";
import { readText } from "./files.js";

export const isJsonFile = (argument: string): boolean => /\.json$/i.test(argument);

export async function loadScenario(nameOrFile: string): Promise<Scenario> {
  if (!isJsonFile(nameOrFile)) return scenarioNamed(nameOrFile);
  const { parseScenario } = await import("../lib/files/scenario-file.js");
  return {
    ...parseScenario(nameOrFile, await readText(nameOrFile)),
    words: ["--scenario", nameOrFile],
  };
}

export interface SuiteOptions {
  suite?: string;
  scenario?: string[];
}

/** A suite by name, the acceptance table by default, narrowed to the scenarios asked for. */
export async function loadSuite(options: SuiteOptions): Promise<Suite> {
  const given = [...new Set(options.scenario)];
  const {
    suite: name = given.length === 1 && SUITE_NAMES.includes(given[0]) ? given.pop() : undefined,
  } = options;
  const whole = suiteNamed(name ?? "acceptance");
  if (given.length === 0) return whole;

  const scenarios = await Promise.all(given.map(loadScenario));
  const names = scenarios.map((scenario) => scenario.name);
  const repeated = names.find((each, index) => names.indexOf(each) !== index);
  if (repeated) throw new InputError(`two scenarios are called ${quoted(repeated)}`);
  if (name === undefined || name === "acceptance") return acceptanceSuite(scenarios);
  const stranger = names.find((each) => whole.scenarios.every((own) => own.name !== each));
  if (stranger) throw new InputError(`${stranger} is not in the suite ${name}; leave out --suite`);
  return { ...whole, scenarios };
}

export async function loadCrashSuite(
  file: string,
): Promise<{ suite: CrashSuite; profiles: number; cases: number; dropped: number }> {
  const { parseCrashTable } = await import("../lib/crashes/crash-table.js");
  const profiles = parseCrashTable(file, await readText(file));
  const { cases, dropped } = crashCases(profiles);
  if (!cases.some(({ weight }) => weight > 0)) {
    throw new InputError(`${file}: no profile gives a plausible case with a weight above 0`);
  }
  return { suite: crashSuite(cases), profiles: profiles.length, cases: cases.length, dropped };
}
