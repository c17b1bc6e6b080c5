import type { Scenario } from "../sim/scenario.js";
import { SCENARIOS } from "../sim/scenarios.js";
import { rowFor, ROWS, type Row, type Target } from "./rows.js";
import type { Run } from "./run.js";
import { Tally, type CheckResult } from "./tally.js";

export type Status = CheckResult["status"] | "not run" | "not applicable";

export interface RowResult extends Omit<Row, "checks"> {
  status: Status;
  /** The check that is shown for the row. Null when none ran. */
  worst: CheckResult | null;
  /** How far the worst value is on the good side of the target. */
  margin: number | null;
  /** Some of the row's scenarios did not run. */
  partial: boolean;
  checks: CheckResult[];
}

export interface AcceptanceTable {
  /** Something ran, and every row that ran is met. */
  passed: boolean;
  partial: boolean;
  rows: RowResult[];
}

export interface Judging {
  /** Judge each row by its one-sided bound at this level, not by its measured value. */
  confidence?: number;
  /** Scenarios that the arbiter cannot run. */
  notApplicable?: readonly string[];
}

/** The table's rows, and one more for each scenario that they do not cover. */
export function rowsFor(scenarios: readonly Scenario[]): Row[] {
  const covered = new Set(SCENARIOS.map(({ name }) => name));
  const extra = scenarios.flatMap((scenario) =>
    scenario.loop === "closed" && !covered.has(scenario.name) ? [rowFor(scenario)] : [],
  );
  return [...ROWS, ...extra];
}

/** Takes runs as they come, and judges them when asked. */
export class TableBuilder {
  private readonly tallies: Tally[][];
  private readonly byScenario = new Map<string, Tally[]>();

  constructor(private readonly rows: readonly Row[] = ROWS) {
    this.tallies = rows.map((row) => row.checks.map((check) => new Tally(check, row.target)));
    for (const tally of this.tallies.flat()) {
      const { scenario } = tally.check;
      this.byScenario.set(scenario, [...(this.byScenario.get(scenario) ?? []), tally]);
    }
  }

  add(runs: Iterable<Run>): this {
    for (const run of runs) {
      for (const tally of this.byScenario.get(run.scenario) ?? []) tally.add(run);
    }
    return this;
  }

  judge(judging: Judging = {}): AcceptanceTable {
    return tableOf(this.rows.map((row, index) => judgeRow(row, this.tallies[index], judging)));
  }
}

export function tableOf(rows: RowResult[]): AcceptanceTable {
  const ran = rows.filter((row) => row.worst !== null);
  return {
    passed: ran.length > 0 && ran.every((row) => row.status === "met"),
    partial: rows.some((row) => row.partial),
    rows,
  };
}

const BADNESS = { met: 0, inconclusive: 1, missed: 2 };

function judgeRow(row: Row, tallies: Tally[], judging: Judging): RowResult {
  const checks = tallies
    .filter(({ runs }) => runs > 0)
    .map((tally) => tally.result(judging.confidence));
  const margin = (check: CheckResult): number => marginOf(check.value, row.target) ?? -Infinity;
  const worst = checks
    .toSorted(
      (a, b) =>
        BADNESS[b.status] - BADNESS[a.status] || margin(a) - margin(b) || b.failures - a.failures,
    )
    .at(0);
  const applies = row.checks.some(({ scenario }) => !judging.notApplicable?.includes(scenario));
  return {
    id: row.id,
    kind: row.kind,
    title: row.title,
    origin: row.origin,
    target: row.target,
    status: worst?.status ?? (applies ? "not run" : "not applicable"),
    worst: worst ?? null,
    margin: marginOf(worst?.value ?? null, row.target),
    partial: checks.length < row.checks.length,
    checks,
  };
}

function marginOf(value: number | null, target: Target): number | null {
  if (value === null) return null;
  return target.bound === "at least" ? value - target.value : target.value - value;
}
