import jStat from "jstat";
import type { Interval } from "./wilson.js";

/** Exact order statistics in little memory, for values that repeat, as counts of cycles do. */
export class Histogram {
  count = 0;
  private readonly counts = new Map<number, number>();

  add(value: number): void {
    this.counts.set(value, (this.counts.get(value) ?? 0) + 1);
    this.count++;
  }

  /** The mean of the two middle values when the count is even; null when it is 0. */
  median(): number | null {
    if (this.count === 0) return null;
    const middle = (this.count + 1) / 2;
    return (this.ranked(Math.floor(middle)) + this.ranked(Math.ceil(middle))) / 2;
  }

  /** The least value that at least `percent` of the sample does not exceed. */
  percentile(percent: number): number | null {
    if (this.count === 0) return null;
    return this.ranked(Math.max(1, Math.ceil((percent * this.count) / 100)));
  }

  /**
   * Distribution-free bounds on the median, each wrong with a chance of at most `tailChance`.
   * Null when the sample is too small for even its extremes to be that sure.
   */
  medianBounds(tailChance: number): Interval | null {
    let rank = 0;
    let tooHigh = Math.floor(this.count / 2) + 1;
    while (tooHigh - rank > 1) {
      const trial = Math.floor((rank + tooHigh) / 2);
      if (jStat.binomial.cdf(trial - 1, this.count, 0.5) <= tailChance) rank = trial;
      else tooHigh = trial;
    }
    return rank === 0
      ? null
      : { lower: this.ranked(rank), upper: this.ranked(this.count + 1 - rank) };
  }

  /** The value of the given rank, counted from 1. */
  private ranked(rank: number): number {
    let seen = 0;
    for (const [value, count] of [...this.counts].sort(([a], [b]) => a - b)) {
      seen += count;
      if (seen >= rank) return value;
    }
    throw new RangeError(`no rank ${rank} among ${this.count} values`);
  }
}

/** The smallest sample that `medianBounds` can bound. */
export function samplesNeededForMedian(tailChance: number): number {
  return Math.ceil(-Math.log2(tailChance));
}
