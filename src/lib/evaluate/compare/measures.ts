// What a comparison looks at beside a suite's rows, whose pass rates hide much.
import { InputError } from "../../input-error.js";
import type { Run } from "../runs/run.js";
import {
  atLeast,
  atMost,
  checkOf,
  type Measure,
  type Row,
  type Suite,
  type Target,
} from "../verdicts/suite.js";
import { Comparer, type CheckComparison, type RowComparison } from "./comparison.js";

interface Compared {
  title: string;
  target: Target;
  measure: Measure;
  regressed(checks: readonly CheckComparison[]): boolean;
}

const rounded = (value: number | undefined): number => Math.round(100 * (value ?? 0)) / 100;

/** Where nothing needs braking for, more room is no merit. */
const ofThreat =
  (measure: Measure): Measure =>
  (run: Run) =>
    typeof run.avoidable === "boolean" ? measure(run) : null;

/** By more than chance, and by enough to matter. */
const worseBy =
  (slack: number): Compared["regressed"] =>
  (checks) =>
    checks.some(
      ({ movement, a, b }) =>
        movement === "worse" && (a === null || b === null || Math.abs(b - a) > slack),
    );

/** The seeds on which B is worse, less those on which it is better. */
export const netLoss = (checks: readonly CheckComparison[]): number =>
  checks.reduce((sum, { better, worse }) => sum + worse - better, 0);

const MEASURES: Record<string, Compared> = {
  margin: {
    title: "Margin to the last chance",
    target: atLeast(0, "s"),
    measure: ofThreat((run) => run.marginS),
    regressed: worseBy(0.25),
  },
  "least-gap": {
    title: "Least gap",
    target: atLeast(0.01, "m"),
    measure: ofThreat((run) => rounded(run.leastGapM)),
    regressed: worseBy(1),
  },
  "impact-speed": {
    title: "Impact speed",
    target: atMost(0, "km/h"),
    measure: ofThreat((run) => rounded(run.impactKph)),
    regressed: worseBy(1),
  },
  contacts: {
    title: "Contacts, whoever is to blame",
    target: atMost(0),
    measure: (run) => run.finish === "contact",
    // Fewer in one scenario must not hide many more in another.
    regressed: (checks) => netLoss(checks) > 0 || worseBy(0)(checks),
  },
};

export interface SuiteComparison {
  regressed: boolean;
  rows: RowComparison[];
  /** Margin, least gap, impact speed and contacts. */
  measures: RowComparison[];
}

/** Compares two benches on a suite's rows, and on the measures above. */
export class SuiteComparer {
  private readonly measures: Row[];
  private readonly comparer: Comparer;

  constructor(private readonly suite: Suite) {
    const closed = suite.scenarios.filter(({ openLoop }) => !openLoop);
    this.measures = Object.entries(MEASURES).map(([id, { title, target, measure }]) => ({
      id,
      kind: "guard",
      title,
      origin: "Ours.",
      target,
      checks: closed.map((one) => checkOf(one, measure)),
    }));
    this.comparer = new Comparer({ ...suite, rows: [...suite.rows, ...this.measures] });
  }

  add(runsA: readonly Run[], runsB: readonly Run[]): void {
    this.comparer.add(runsA, runsB);
  }

  judge(confidence?: number): SuiteComparison {
    const { comparer } = this;
    if (comparer.pairCount === 0)
      throw new InputError("no scenario is applicable to both arbiters");
    const rows = comparer.judge(confidence, this.suite.rows);
    const measures = comparer.judge(confidence, this.measures).map((row) => {
      const checks = row.checks.filter(({ a, b }) => a !== null || b !== null);
      return { ...row, checks, regressed: MEASURES[row.id].regressed(checks) };
    });
    return { regressed: [...rows, ...measures].some((row) => row.regressed), rows, measures };
  }
}
