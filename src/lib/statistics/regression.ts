import jStat from "jstat";
import { wilsonBounds, zScore } from "./wilson.js";

export interface Count {
  successes: number;
  trials: number;
}

export interface RegressionTest {
  threshold: number;
  /** The successes that the later run needs. */
  cutoff: number;
  /** The chance of failing this test when nothing has changed. */
  falseAlarmChance: number;
  passed: boolean;
}

/** feotest's rule: the later run must reach the reference rate's lower bound at its own size. */
export function regressionTest(reference: Count, later: Count, confidence: number): RegressionTest {
  const { successes, trials } = reference;
  // A perfect record does not prove a perfect rate, so it is discounted to its own lower bound.
  const rate =
    successes < trials ? successes / trials : trials / (trials + zScore(confidence) ** 2);
  const threshold = wilsonBounds(rate, later.trials, confidence).lower;
  const cutoff = Math.ceil(later.trials * threshold);
  return {
    threshold,
    cutoff,
    falseAlarmChance: jStat.binomial.cdf(cutoff - 1, later.trials, rate),
    passed: later.successes >= cutoff,
  };
}
