import type { Scenario } from "../../sim/scenarios/scenario.js";
import type { Value } from "../../sim/storyboard/storyboard.js";

const VARIATION_RUNS = 2000;
const MAX_CASE_TRIALS = 20;

/** Too many scenarios to hold. Each is made on request, from the index of its combination. */
export interface Cases {
  /** Of combinations, and of those that break a constraint. */
  total: number;
  leftOut: number;
  /** The ones to run, in order: the rest, or a sample of the rest. */
  combinations: Uint32Array;
  at(index: number): Scenario;
  /** These two are cheaper than making the scenario. */
  wordsAt(index: number): readonly string[];
  parametersAt(index: number): Record<string, Value>;
}

/** In a suite it stands for all its cases, which are judged together. By itself it is the first. */
export interface Variation extends Scenario {
  cases: Cases;
}

export const isVariation = (scenario: Scenario): scenario is Variation => "cases" in scenario;

export const caseName = (variation: string, index: number): string => `${variation}#${index + 1}`;

export const variationOf = (name: string): string => name.replace(/#\d+$/, "");

/** Which case of `scenario` a run's name is, if it is one. A plain scenario is its own case 0. */
export function caseIndexOf(scenario: Scenario, name: string): number | undefined {
  if (!isVariation(scenario)) return name === scenario.name ? 0 : undefined;
  const index = Number(name.slice(scenario.name.length + 1)) - 1;
  return name === caseName(scenario.name, index) ? index : undefined;
}

/** The options that give one case on the command line. */
export function wordsFor(scenario: Scenario, index: number): readonly string[] {
  if (isVariation(scenario)) return scenario.cases.wordsAt(index);
  return scenario.words ?? ["--scenario", scenario.name];
}

export const caseCount = (scenarios: readonly Scenario[]): number =>
  scenarios.reduce((sum, one) => sum + (isVariation(one) ? one.cases.combinations.length : 1), 0);

export function* casesOf(scenarios: readonly Scenario[]): Generator<Scenario> {
  for (const one of scenarios) {
    if (!isVariation(one)) yield one;
    else for (const index of one.cases.combinations) yield one.cases.at(index);
  }
}

/** The scenario or the case that a run is of. */
export function scenarioOfRun(scenarios: readonly Scenario[], name: string): Scenario {
  const one = scenarios.find((each) => caseIndexOf(each, name) !== undefined) as Scenario;
  return isVariation(one) ? one.cases.at(caseIndexOf(one, name) as number) : one;
}

/** The usual number, except that the cases of a variation share a few thousand runs. */
export function defaultTrials(scenarios: readonly Scenario[], usual: number): number {
  if (!scenarios.some(isVariation)) return usual;
  return Math.min(MAX_CASE_TRIALS, Math.ceil(VARIATION_RUNS / caseCount(scenarios)));
}
