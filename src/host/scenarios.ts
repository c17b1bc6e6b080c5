import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { crashCases } from "../lib/crashes/crash-cases.js";
import { crashSuite, type CrashSuite } from "../lib/crashes/crash-suite.js";
import { rowFor } from "../lib/evaluate/verdicts/expectations.js";
import { acceptanceSuite } from "../lib/evaluate/rows.js";
import type { Suite } from "../lib/evaluate/verdicts/suite.js";
import { isVariation } from "../lib/evaluate/runs/variation.js";
import { isHidden } from "../lib/files/hidden.js";
import { InputError, quoted } from "../lib/input-error.js";
import { holdsCatalog, isOpenScenarioFile } from "../lib/openscenario/file-name.js";
import type { Choices, OpenScenario, Sample } from "../lib/openscenario/open.js";
import { scenarioNamed, SUITE_NAMES, suiteNamed } from "../lib/protocols/catalogue.js";
import type { Scenario } from "../lib/sim/scenarios/scenario.js";
import { fileError, readText } from "./files.js";
import { warn } from "./terminal/print.js";

export const isJsonFile = (argument: string): boolean => /\.json$/i.test(argument);

export const isFolder = (path: string): boolean => existsSync(`${path}/.`);

/** `choices` are for an OpenSCENARIO file, and are refused with anything else. */
export async function loadScenario(nameOrFile: string, choices: Choices = {}): Promise<Scenario> {
  if (isOpenScenarioFile(nameOrFile)) return (await open(nameOrFile, choices)).scenario();
  refuseChoices(choices);
  if (!isJsonFile(nameOrFile)) return builtInScenario(nameOrFile);
  const { parseScenario } = await import("../lib/files/scenario-file.js");
  return {
    ...parseScenario(nameOrFile, await readText(nameOrFile)),
    words: ["--scenario", nameOrFile],
  };
}

function builtInScenario(name: string): Scenario {
  try {
    return scenarioNamed(name);
  } catch (error) {
    if (name === "" || !isFolder(name)) throw error;
    throw new InputError(
      `${name} is a folder; name a file in it or, to run them all with metrics or gate, end it in /`,
    );
  }
}

async function open(file: string, choices: Choices): Promise<OpenScenario> {
  const { openScenarioFile } = await import("./openscenario.js");
  return openScenarioFile(file, choices);
}

export function refuseChoices({ set, ego }: Choices): void {
  if (set)
    throw new InputError("--set is for a .xosc file's parameters; for a setting use --param");
  if (ego !== undefined) throw new InputError("--ego is for a .xosc file");
}

export interface SuiteOptions extends Choices, Pick<Sample, "sample"> {
  /** A name, or a variation file. */
  suite?: string;
  scenario?: string[];
}

/** In a suite, a variation file stands for all its cases. */
async function loadMember(nameOrFile: string, options: Choices & Sample): Promise<Scenario> {
  if (!isOpenScenarioFile(nameOrFile)) return loadScenario(nameOrFile);
  const file = await open(nameOrFile, options);
  return file.isVariation ? file.variation(options) : file.scenario();
}

/** Commas separate the items, but not inside the path of something that exists. */
function itemsIn(list: string): string[] {
  const pieces = list.split(",");
  const items: string[] = [];
  const itemOf = (length: number): string => pieces.slice(0, length).join().trim();
  while (pieces.length > 0) {
    let length = pieces.length;
    while (length > 1 && !existsSync(itemOf(length))) length--;
    items.push(itemOf(length));
    pieces.splice(0, length);
  }
  return items;
}

/** A folder stands for its scenario files. It ends in a slash, so that it cannot shadow a name. */
async function unfolded(argument: string): Promise<string[]> {
  if (!/[/\\]$/.test(argument)) return [argument];
  const names = await readdir(argument).catch((error: unknown) => {
    throw fileError("read", argument, error);
  });
  const paths = names
    .filter((name) => !isHidden(name))
    .sort()
    .map((name) => join(argument, name));
  const files: string[] = [];
  for (const path of paths) {
    if (isJsonFile(path) || (isOpenScenarioFile(path) && !holdsCatalog(await readText(path))))
      files.push(path);
  }
  if (files.length === 0)
    throw new InputError(`${argument} has no scenario in a .json or .xosc file`);
  const folders = paths.filter(isFolder);
  if (folders.length > 0) warn(`folders inside ${argument} are not run: ${folders.join(", ")}`);
  return files;
}

/** A suite's name may be given as the one scenario, and a variation file as the suite. */
async function askedFor({
  suite,
  scenario = [],
}: SuiteOptions): Promise<{ name?: string; given: string[] }> {
  const given = [...new Set((await Promise.all(scenario.flatMap(itemsIn).map(unfolded))).flat())];
  if (suite === undefined) {
    const isSuite = given.length === 1 && SUITE_NAMES.includes(given[0]);
    return isSuite ? { name: given[0], given: [] } : { given };
  }
  if (!isOpenScenarioFile(suite)) return { name: suite, given };
  if (given.length === 0) return { given: [suite] };
  throw new InputError(`choose among the cases of ${suite} with --set, not --scenario`);
}

/** A suite by name, the acceptance table by default, narrowed to the scenarios asked for. */
export async function loadSuite(options: SuiteOptions & Sample): Promise<Suite> {
  const { name, given } = await askedFor(options);
  if (!given.some(isOpenScenarioFile)) refuseChoices(options);
  const scenarios = await Promise.all(given.map((one) => loadMember(one, options)));
  if (options.sample !== undefined && !scenarios.some(isVariation)) {
    throw new InputError("--sample is for a variation file");
  }
  const whole = suiteNamed(name ?? "acceptance");
  if (given.length === 0) return whole;

  const names = scenarios.map((scenario) => scenario.name);
  const repeated = names.find((each, index) => names.indexOf(each) !== index);
  if (repeated) throw new InputError(`two scenarios are called ${quoted(repeated)}`);
  if (name === undefined && given.every(isOpenScenarioFile)) {
    return { scenarios, rows: scenarios.map((scenario) => rowFor(scenario)) };
  }
  if (name === undefined || name === "acceptance") return acceptanceSuite(scenarios);
  const stranger = names.find((each) => whole.scenarios.every((own) => own.name !== each));
  if (stranger)
    throw new InputError(`${stranger} is not in the suite ${name}; leave the suite out`);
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
