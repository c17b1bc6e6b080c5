import { holmAdjusted, signTest } from "../statistics/sign-test.js";
import { DEFAULT_CONFIDENCE } from "../statistics/wilson.js";
import { meets, type Check, type Row, type Target } from "./rows.js";
import type { Run } from "./run.js";
import { TableBuilder, type Judging, type RowResult, type Status } from "./table.js";
import { MAX_FAILING_SEEDS } from "./tally.js";

const MOST_SHIFTED = 5;

export type Movement = "same" | "within chance" | "better" | "worse";

export interface CheckComparison {
  scenario: string;
  label: string;
  a: number | null;
  b: number | null;
  /** Seeds on which B did better or worse than A, by any amount. */
  better: number;
  worse: number;
  /** The paired sign test, adjusted by Holm's method for the number of checks. */
  pValue: number;
  movement: Movement;
  /** Seeds that met the target under one and not the other. */
  lostSeeds: number[];
  wonSeeds: number[];
  /** For a median: the largest changes, in the row's unit. */
  mostShifted: { seed: number; a: number; b: number }[];
}

export interface RowComparison extends Pick<Row, "id" | "title" | "target"> {
  statusA: Status;
  statusB: Status;
  /** Worse by more than chance, or met by A and not by B. */
  regressed: boolean;
  checks: CheckComparison[];
}

export interface Comparison {
  regressed: boolean;
  rows: RowComparison[];
}

/** One check's runs under two arbiters, seed by seed. */
class PairTally {
  better = 0;
  worse = 0;
  readonly lostSeeds: number[] = [];
  readonly wonSeeds: number[] = [];
  mostShifted: CheckComparison["mostShifted"] = [];

  constructor(
    readonly check: Check,
    private readonly target: Target,
  ) {}

  add(runA: Run, runB: Run): void {
    const { check, target } = this;
    const [a, b] = [check.sample(runA), check.sample(runB)];
    if (a === b) return;
    // No response is worse than any response.
    const improved = a === null || (b !== null && b > a === (target.bound === "at least"));
    this[improved ? "better" : "worse"]++;
    const seeds = improved ? this.wonSeeds : this.lostSeeds;
    const flipped = meets(a, target) !== meets(b, target);
    if (flipped && seeds.length < MAX_FAILING_SEEDS) seeds.push(runA.seed);
    if (target.unit === "share" || a === null || b === null) return;
    this.mostShifted = [...this.mostShifted, { seed: runA.seed, a, b }]
      .sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a))
      .slice(0, MOST_SHIFTED);
  }
}

/** Compares two arbiters that ran on the same seeds. */
export class ComparisonBuilder {
  private readonly tableA: TableBuilder;
  private readonly tableB: TableBuilder;
  private readonly pairs: PairTally[][];

  constructor(rows: readonly Row[]) {
    this.tableA = new TableBuilder(rows);
    this.tableB = new TableBuilder(rows);
    this.pairs = rows.map((row) => row.checks.map((check) => new PairTally(check, row.target)));
  }

  add(runsA: readonly Run[], runsB: readonly Run[]): void {
    this.tableA.add(runsA);
    this.tableB.add(runsB);
    for (const pair of this.pairs.flat()) {
      runsA.forEach((run, i) => {
        if (run.scenario === pair.check.scenario) pair.add(run, runsB[i]);
      });
    }
  }

  judge({ confidence = DEFAULT_CONFIDENCE, notApplicable }: Judging = {}): Comparison {
    const rowsA = this.tableA.judge({ notApplicable }).rows;
    const rowsB = this.tableB.judge({ notApplicable }).rows;
    const ran = this.pairs.map((pairs, i) =>
      pairs.filter(({ check }) => rowsA[i].checks.some(({ label }) => label === check.label)),
    );
    const all = ran.flat();
    const pValues = holmAdjusted(all.map(({ better, worse }) => signTest(better, worse)));
    const rows = ran.map((pairs, i) => {
      const checks = pairs.map((pair, j): CheckComparison => {
        const { check, better, worse, lostSeeds, wonSeeds, mostShifted } = pair;
        const pValue = pValues[all.indexOf(pair)];
        return {
          scenario: check.scenario,
          label: check.label,
          a: rowsA[i].checks[j].value,
          b: rowsB[i].checks[j].value,
          better,
          worse,
          pValue,
          movement: movementOf(pair, pValue < 1 - confidence),
          lostSeeds,
          wonSeeds,
          mostShifted,
        };
      });
      return compareRow(rowsA[i], rowsB[i], checks);
    });
    return { regressed: rows.some((row) => row.regressed), rows };
  }
}

function movementOf({ better, worse }: PairTally, significant: boolean): Movement {
  if (significant) return better > worse ? "better" : "worse";
  return better + worse === 0 ? "same" : "within chance";
}

function compareRow(a: RowResult, b: RowResult, checks: CheckComparison[]): RowComparison {
  const fell = a.status === "met" && b.status !== "met";
  return {
    id: a.id,
    title: a.title,
    target: a.target,
    statusA: a.status,
    statusB: b.status,
    regressed: fell || checks.some(({ movement }) => movement === "worse"),
    checks,
  };
}
