import jStat from "jstat";

export const DEFAULT_CONFIDENCE = 0.95;

export interface Interval {
  lower: number;
  upper: number;
}

export const zScore = (probability: number): number => jStat.normal.inv(probability, 0, 1);

function wilson(rate: number, trials: number, z: number): Interval {
  const pull = (z * z) / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const halfWidth = (z * Math.sqrt((rate * (1 - rate) + pull / 4) / trials)) / (1 + pull);
  // At the ends the bound is exact, where the subtraction would leave a rounding error.
  return { lower: rate === 0 ? 0 : centre - halfWidth, upper: rate === 1 ? 1 : centre + halfWidth };
}

/** The two-sided Wilson score interval of a rate seen in `trials`. */
export function wilsonInterval(rate: number, trials: number, confidence: number): Interval {
  return wilson(rate, trials, zScore((1 + confidence) / 2));
}

/** One-sided Wilson bounds: each holds on its own with the given confidence. */
export function wilsonBounds(rate: number, trials: number, confidence: number): Interval {
  return wilson(rate, trials, zScore(confidence));
}

/** The smallest sample whose lower bound can reach `target`, even with no failure in it. */
export function trialsNeeded(target: number, confidence: number): number {
  return Math.ceil((target * zScore(confidence) ** 2) / (1 - target));
}
