import { holmAdjusted, signTest } from "../../statistics/sign-test.js";
import { DEFAULT_CONFIDENCE } from "../../statistics/wilson.js";
import type { Run } from "../runs/run.js";
import { SuiteTally, type RowResult, type Status } from "../verdicts/suite-tally.js";
import {
  atMost,
  meets,
  sampleOf,
  type Check,
  type Row,
  type Suite,
  type Target,
} from "../verdicts/suite.js";

export type Movement = "same" | "within chance" | "better" | "worse";

type RunName = Pick<Run, "scenario" | "seed">;

const nameOf = ({ scenario, seed }: Run): RunName => ({ scenario, seed });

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
  /** The same with their scenarios, which differ in a check of several. */
  lostRuns: RunName[];
  wonRuns: RunName[];
  /** For a median: the largest changes, in the row's unit. */
  mostShifted: (RunName & { a: number; b: number })[];
}

export interface RowComparison extends Pick<Row, "id" | "title" | "target"> {
  /** Some of its scenarios did not run. */
  partial: boolean;
  statusA: Status;
  statusB: Status;
  /** Worse by more than chance, or met by A and not by B. */
  regressed: boolean;
  checks: CheckComparison[];
}

/** B's run, with A's of the same scenario and seed. Pairs are tallied just as runs are. */
interface Pair extends Run {
  before: Run;
}

type PairChecks = Record<"better" | "worse" | "lost" | "won" | "shift", Check>;

function pairChecks(check: Check, target: Target): PairChecks {
  const ofPair = (
    measure: (a: number | null, b: number | null) => boolean | number | null,
  ): Check => ({
    ...check,
    measure: (pair) => measure(sampleOf(check, (pair as Pair).before), sampleOf(check, pair)),
  });
  // No response is worse than any response.
  const improves = (a: number | null, b: number | null): boolean =>
    a !== b && (a === null || (b !== null && b > a === (target.bound === "at least")));
  return {
    better: ofPair(improves),
    worse: ofPair((a, b) => improves(b, a)),
    lost: ofPair((a, b) => meets(a, target) && !meets(b, target)),
    won: ofPair((a, b) => meets(b, target) && !meets(a, target)),
    shift: ofPair((a, b) =>
      target.unit === "share" || a === null || b === null || a === b ? null : -Math.abs(b - a),
    ),
  };
}

/** Compares two benches that ran on the same seeds, over the scenarios that both could run. */
export class Comparer {
  private readonly sides: SuiteTally[];
  private readonly moves = new Map<Check, PairChecks>();
  private readonly pairs: SuiteTally;
  /** A's runs of the scenarios that B cannot take. */
  private readonly dropped: SuiteTally;

  constructor(private readonly suite: Suite) {
    this.dropped = new SuiteTally(suite);
    this.sides = [new SuiteTally(suite), new SuiteTally(suite)];
    for (const { checks, target } of suite.rows) {
      for (const check of checks) this.moves.set(check, pairChecks(check, target));
    }
    const checks = [...this.moves.values()].flatMap((moves) => Object.values(moves));
    const never = { id: "", kind: "guard", title: "", origin: "", target: atMost(0) } as const;
    this.pairs = new SuiteTally({ scenarios: [], rows: [{ ...never, checks }] });
  }

  get pairCount(): number {
    return this.pairs.runs;
  }

  add(runsA: readonly Run[], runsB: readonly Run[]): void {
    const [a, b] = [inBoth(runsA, runsB), inBoth(runsB, runsA)];
    if (a.length < runsA.length) this.dropped.add(runsA.filter((run) => !a.includes(run)));
    this.sides[0].add(a);
    this.sides[1].add(b);
    this.pairs.add(b.map((run, index): Pair => ({ ...run, before: a[index] })));
  }

  /** Holm's adjustment is over the checks of the rows given. */
  judge(confidence = DEFAULT_CONFIDENCE, rows = this.suite.rows): RowComparison[] {
    const [rowsA, rowsB] = this.sides.map((side) => side.judge(undefined, rows).rows);
    const dropped = this.dropped.judge(undefined, rows).rows;
    const ran = rows.map(({ checks }) =>
      checks.filter((one) => this.sides[0].tallyOf(one).runs > 0),
    );
    const counted = ran.map((checks) => checks.map((check) => this.count(check)));
    const pValues = holmAdjusted(
      counted.flat().map(({ better, worse }) => signTest(better, worse)),
    );
    let next = 0;
    return counted.map((counts, i) => {
      const checks = counts.map((moves, j): CheckComparison => {
        const { scenario, label, value: a } = rowsA[i].checks[j];
        const pValue = pValues[next++];
        const movement = movementOf(moves, pValue < 1 - confidence);
        return { scenario, label, a, b: rowsB[i].checks[j].value, ...moves, pValue, movement };
      });
      return compareRow(
        rowsA[i].worst ? rowsA[i] : { ...dropped[i], partial: true },
        rowsB[i],
        checks,
      );
    });
  }

  private count(check: Check): Moves {
    const moves = this.moves.get(check) as PairChecks;
    const { pairs } = this;
    return {
      better: pairs.tallyOf(moves.better).failures,
      worse: pairs.tallyOf(moves.worse).failures,
      lostSeeds: pairs.tallyOf(moves.lost).failingSeeds,
      wonSeeds: pairs.tallyOf(moves.won).failingSeeds,
      lostRuns: pairs.tallyOf(moves.lost).failing.map(nameOf),
      wonRuns: pairs.tallyOf(moves.won).failing.map(nameOf),
      mostShifted: pairs.tallyOf(moves.shift).lowest.map(({ run }) => ({
        ...nameOf(run),
        a: sampleOf(check, (run as Pair).before) as number,
        b: sampleOf(check, run) as number,
      })),
    };
  }
}

type Moves = Omit<CheckComparison, "scenario" | "label" | "a" | "b" | "pValue" | "movement">;

function inBoth(runs: readonly Run[], others: readonly Run[]): Run[] {
  const names = new Set(others.map(({ scenario }) => scenario));
  return runs.filter(({ scenario }) => names.has(scenario));
}

function movementOf({ better, worse }: Moves, significant: boolean): Movement {
  if (significant) return better > worse ? "better" : "worse";
  return better + worse === 0 ? "same" : "within chance";
}

function compareRow(a: RowResult, b: RowResult, checks: CheckComparison[]): RowComparison {
  const fell = a.status === "met" && b.status !== "met";
  return {
    id: a.id,
    title: a.title,
    target: a.target,
    partial: a.partial,
    statusA: a.status,
    statusB: b.status,
    regressed: fell || checks.some(({ movement }) => movement === "worse"),
    checks,
  };
}
