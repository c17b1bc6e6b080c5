import type { Scenario } from "../../sim/scenarios/scenario.js";
import { avoidableContact, meetsExpectation, tooLateToBlame } from "./expectations.js";
import type { Run } from "../runs/run.js";
import { caseIndexOf, isVariation } from "../runs/variation.js";

const COUNTED = {
  runs: () => true,
  avoidableContacts: avoidableContact,
  unavoidableContacts: tooLateToBlame,
  timeouts: (run) => run.finish === "timeout",
  earlyBrakes: (run) => run.earlyBrake === true,
} satisfies Record<string, (run: Run) => boolean>;

/** Of runs. */
export type Counts = Record<keyof typeof COUNTED, number>;

export interface CaseOutcome extends Counts {
  /** Every run met the expectation. */
  passed: boolean;
  maxImpactKph: number;
  /** The run to look at: the first that failed, or else the first. */
  seed: number;
}

const COUNT_NAMES = Object.keys(COUNTED) as (keyof Counts)[];
const COLUMNS = [...COUNT_NAMES, "failures", "maxImpactKph", "seed"] as const;

/** What came of each case of one scenario on one bench, in a few numbers a case. */
export class CaseTally {
  readonly combinations: Uint32Array;
  private readonly columns: Record<(typeof COLUMNS)[number], Float64Array>;

  constructor(readonly scenario: Scenario) {
    const { total = 1, combinations = Uint32Array.of(0) } = isVariation(scenario)
      ? scenario.cases
      : {};
    this.combinations = combinations;
    this.columns = Object.fromEntries(
      COLUMNS.map((name) => [name, new Float64Array(total)]),
    ) as CaseTally["columns"];
  }

  /** Runs of other scenarios are passed by. */
  add(runs: readonly Run[]): void {
    const { scenario, columns } = this;
    for (const run of runs) {
      const index = caseIndexOf(scenario, run.scenario);
      if (index === undefined) continue;
      const isFirstFailure = !meetsExpectation(run, scenario) && columns.failures[index]++ === 0;
      if (isFirstFailure || columns.runs[index] === 0) columns.seed[index] = run.seed;
      for (const name of COUNT_NAMES) columns[name][index] += Number(COUNTED[name](run));
      columns.maxImpactKph[index] = Math.max(columns.maxImpactKph[index], run.impactKph ?? 0);
    }
  }

  outcomeAt(index: number): CaseOutcome {
    const { failures, maxImpactKph, seed } = this.columns;
    return {
      passed: failures[index] === 0,
      ...this.countsBy((column) => column[index]),
      maxImpactKph: maxImpactKph[index],
      seed: seed[index],
    };
  }

  get totals(): Counts & { failingCases: number } {
    return {
      failingCases: this.columns.failures.reduce((sum, failures) => sum + Math.sign(failures), 0),
      ...this.countsBy((column) => column.reduce((sum, count) => sum + count, 0)),
    };
  }

  private countsBy(read: (column: Float64Array) => number): Counts {
    return Object.fromEntries(
      COUNT_NAMES.map((name) => [name, read(this.columns[name])]),
    ) as Counts;
  }
}

/** A tally for each scenario that excuses unavoidable contacts, so that they are counted apart. */
export const caseTalliesFor = (scenarios: readonly Scenario[]): CaseTally[] =>
  scenarios
    .filter(({ expect }) => expect === "no-avoidable-contact")
    .map((one) => new CaseTally(one));
