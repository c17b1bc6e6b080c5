import { FaultTally } from "../../sim/faults/fault-tally.js";
import type { Run } from "../runs/run.js";
import { marginOf, type Check, type Row, type Suite, type Target } from "./suite.js";
import { InjuryTally } from "./injury-tally.js";
import { Tally } from "./tally.js";
import { judgeCheck, type CheckResult } from "./check-result.js";

export type Status = CheckResult["status"] | "not run";

export interface RowResult extends Omit<Row, "checks"> {
  status: Status;
  /** The check that is shown for the row. Null when none could be judged. */
  worst: CheckResult | null;
  /** How far the worst value is on the good side of the target. */
  margin: number | null;
  /** Some of the row's scenarios did not run, or are not applicable. */
  partial: boolean;
  checks: CheckResult[];
}

export interface AcceptanceTable {
  /** Something ran, and every row that ran is met. */
  passed: boolean;
  partial: boolean;
  rows: RowResult[];
}

const MAX_REMARKS = 20;
const NO_THREAT =
  "a car that never brakes touches nothing here, so an arbiter that does nothing has no contact either.";
const BADNESS = { "not applicable": 0, met: 0, inconclusive: 1, missed: 2 };

/** The scenarios that move alike in every run, and whose own row asks only for no contact. */
function scriptedThreatsIn({ scenarios, rows }: Suite): Set<string> {
  const ids = new Set(rows.map(({ id }) => id));
  const threats = scenarios.filter(
    ({ name, encounter, expect = "no-contact" }) =>
      ids.has(`scenario:${name}`) &&
      typeof encounter === "object" &&
      "objects" in encounter &&
      (expect === "no-contact" || expect === "no-avoidable-contact"),
  );
  return new Set(threats.map(({ name }) => name));
}

/** A tally for every check of a suite. It takes runs as they come, and judges them when asked. */
export class SuiteTally {
  runs = 0;
  /** The first few that differ, of what the runs remarked on. */
  readonly remarks = new Set<string>();
  readonly faults = new FaultTally();
  readonly injuries = new InjuryTally();

  private readonly tallies = new Map<Check, Tally>();
  private readonly byScenario = new Map<string, Tally[]>();
  private readonly pooled: Tally[] = [];
  private readonly scriptedThreats: Set<string>;

  constructor(private readonly suite: Suite) {
    this.scriptedThreats = scriptedThreatsIn(suite);
    for (const { checks, target } of [...suite.rows, ...(suite.unjudged ?? [])])
      for (const one of checks) this.open(one, target);
    for (const figure of suite.figures ?? []) this.open(figure);
  }

  add(runs: Iterable<Run>): this {
    for (const run of runs) {
      this.runs++;
      this.faults.add(run.faults);
      this.injuries.add(run);
      run.remarks?.forEach((one) => this.remark(run, one));
      if (run.avoidable === null && this.scriptedThreats.has(run.scenario))
        this.remark(run, NO_THREAT);
      for (const tally of this.byScenario.get(run.scenario) ?? []) tally.add(run);
      for (const tally of this.pooled) {
        const weight = tally.check.weightOf?.(run.scenario);
        if (weight !== undefined) tally.add(run, weight);
      }
    }
    return this;
  }

  /** The check must be one of the suite's. */
  tallyOf(check: Check): Tally {
    return this.tallies.get(check) as Tally;
  }

  /** @param confidence Judge each row by its one-sided bound at this level, not by its value. */
  judge(confidence?: number, rows = this.suite.rows): AcceptanceTable {
    const results = rows.map((row) => this.judgeRow(row, confidence));
    const ran = results.filter((row) => row.worst !== null);
    return {
      passed: ran.length > 0 && ran.every((row) => row.status === "met"),
      partial: results.some((row) => row.partial),
      rows: results,
    };
  }

  private remark({ scenario }: Run, remark: string): void {
    if (this.remarks.size < MAX_REMARKS) this.remarks.add(`${scenario}: ${remark}`);
  }

  private open(check: Check, target?: Target): void {
    const tally = new Tally(check, target);
    const { scenario, weightOf } = check;
    this.tallies.set(check, tally);
    if (weightOf) this.pooled.push(tally);
    else this.byScenario.set(scenario, [...(this.byScenario.get(scenario) ?? []), tally]);
  }

  private judgeRow({ checks: all, ...row }: Row, confidence: number | undefined): RowResult {
    const checks = all
      .map((check) => this.tallyOf(check))
      .filter(({ runs }) => runs > 0)
      .map((tally) => judgeCheck(tally, row.target, confidence));
    const margin = (check: CheckResult): number => marginOf(check.value, row.target) ?? -Infinity;
    const judged = checks.filter(({ status }) => status !== "not applicable");
    const worst = judged
      .toSorted(
        (a, b) =>
          BADNESS[b.status] - BADNESS[a.status] || margin(a) - margin(b) || b.failures - a.failures,
      )
      .at(0);
    return {
      ...row,
      status: worst?.status ?? (this.wasPlanned(all) ? "not applicable" : "not run"),
      worst: worst ?? null,
      margin: marginOf(worst?.value ?? null, row.target),
      partial: judged.length < all.length,
      checks,
    };
  }

  /** A scenario that was planned gives no runs only when the arbiter cannot take it. */
  private wasPlanned(checks: readonly Check[]): boolean {
    const { scenarios } = this.suite;
    return checks.every(({ scenario }) => scenarios.some(({ name }) => name === scenario));
  }
}
