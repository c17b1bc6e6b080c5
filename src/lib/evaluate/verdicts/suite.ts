import type { Scenario } from "../../sim/scenarios/scenario.js";
import type { Run } from "../runs/run.js";
import { caseIndexOf, isVariation } from "../runs/variation.js";

/** Scenarios, and the rows that judge them. A table, a protocol and a crash table are each one. */
export interface Suite {
  scenarios: readonly Scenario[];
  rows: readonly Row[];
  /** Measures that are shown, and decide nothing. */
  figures?: readonly Check[];
  /** Rows that no arbiter can meet. They are measured and shown, and decide nothing. */
  unjudged?: readonly Row[];
  /** By scenario, where some count for more than others. */
  weights?: ReadonlyMap<string, number>;
  /** The runs of each scenario, where a user does not say and the usual number is not meant. */
  trials?: number;
}

/** One row of a table. Each of its checks is judged alone, and the worst is shown. */
export interface Row {
  id: string;
  kind: "required" | "guard" | "scenario" | "recording";
  title: string;
  /** Where the number comes from. */
  origin: string;
  target: Target;
  checks: Check[];
}

export interface Target {
  /** A `share` is a rate of runs, from 0 to 1. `episodes` are counted, a rate `per 100 km` is judged by its upper bound, and the rest are medians over responders. */
  unit: "share" | "episodes" | "per 100 km" | "cycles" | "s" | "m" | "km/h";
  bound: "at least" | "at most";
  value: number;
}

export type Measure = (run: Run) => number | boolean | null | undefined;

/** One measure of one scenario's runs. */
export interface Check {
  scenario: string;
  /** Tells two checks of one scenario apart. */
  label: string;
  /** True or false for a share. For a median, null is a miss and gives no sample. */
  measure: Measure;
  /** Makes it a check of several scenarios together: the weight of each, or undefined if not one. */
  weightOf?: (scenario: string) => number | undefined;
  /** It asks for quiet, which is no merit in an arbiter that was not shown the neighbours. */
  wantsQuiet?: boolean;
}

export function checksOf(scenarios: readonly string[], measure: Measure, aspect?: string): Check[] {
  return scenarios.map((scenario) => ({
    scenario,
    label: aspect ? `${scenario}, ${aspect}` : scenario,
    measure,
  }));
}

/** The check of one scenario, or of all the cases of a variation together. */
export function checkOf(scenario: Scenario, measure: Measure): Check {
  const [check] = checksOf([scenario.name], measure);
  if (!isVariation(scenario)) return check;
  return {
    ...check,
    weightOf: (name) => (caseIndexOf(scenario, name) === undefined ? undefined : 1),
  };
}

export function sampleOf({ measure }: Pick<Check, "measure">, run: Run): number | null {
  const value = measure(run) ?? null;
  return typeof value === "boolean" ? Number(value) : value;
}

export const atLeast = (value: number, unit: Target["unit"] = "share"): Target => ({
  unit,
  bound: "at least",
  value,
});

export const atMost = (value: number, unit: Target["unit"] = "share"): Target => ({
  unit,
  bound: "at most",
  value,
});

export function meets(value: number | null, { bound, value: limit }: Target): boolean {
  return value !== null && (bound === "at least" ? value >= limit : value <= limit);
}

/** How far a value is on the good side of a target. */
export function marginOf(value: number | null, target: Target): number | null {
  if (value === null) return null;
  return target.bound === "at least" ? value - target.value : target.value - value;
}
