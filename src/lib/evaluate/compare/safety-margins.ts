import type { RowComparison } from "./comparison.js";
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

interface SafetyMargin {
  title: string;
  target: Target;
  measure: Measure;
  /** A median that worsens by this much or less is shown, but is no regression. */
  slack: number;
}

const rounded = (value: number | undefined): number => Math.round(100 * (value ?? 0)) / 100;

/** How much room a run left, which a pass rate does not show. */
const SAFETY_MARGINS: Record<string, SafetyMargin> = {
  margin: {
    title: "Margin to the last chance",
    target: atLeast(0, "s"),
    measure: (run) => run.marginS,
    slack: 0.25,
  },
  "least-gap": {
    title: "Least gap",
    target: atLeast(0.01, "m"),
    measure: (run) => rounded(run.leastGapM),
    slack: 1,
  },
  "impact-speed": {
    title: "Impact speed",
    target: atMost(0, "km/h"),
    measure: (run) => rounded(run.impactKph),
    slack: 1,
  },
};

/** Where nothing needs braking for, more room is no merit. */
const isThreat = (run: Run): boolean => typeof run.avoidable === "boolean";

export function safetyMarginRows({ scenarios }: Pick<Suite, "scenarios">): Row[] {
  const closed = scenarios.filter(({ openLoop }) => !openLoop);
  return Object.entries(SAFETY_MARGINS).map(([id, { title, target, measure }]) => ({
    id,
    kind: "guard",
    title,
    origin: "Ours.",
    target,
    checks: closed.map((one) => checkOf(one, (run) => (isThreat(run) ? measure(run) : null))),
  }));
}

/** Less room is a regression when it is more than chance, and enough to matter. */
export function judgeSafetyMargin(row: RowComparison): RowComparison {
  const checks = row.checks.filter(({ a, b }) => a !== null || b !== null);
  const regressed = checks.some(
    ({ movement, a, b }) =>
      movement === "worse" &&
      (a === null || b === null || Math.abs(b - a) > SAFETY_MARGINS[row.id].slack),
  );
  return { ...row, checks, regressed };
}
