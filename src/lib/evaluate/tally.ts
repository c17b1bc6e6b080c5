import { Histogram, samplesNeededForMedian } from "../statistics/histogram.js";
import {
  DEFAULT_CONFIDENCE,
  trialsNeeded,
  wilsonBounds,
  wilsonInterval,
  type Interval,
} from "../statistics/wilson.js";
import { meets, type Check, type Target } from "./rows.js";
import type { Run } from "./run.js";

export const MAX_FAILING_SEEDS = 100;

export interface CheckResult {
  scenario: string;
  label: string;
  status: "met" | "missed" | "inconclusive";
  /** The share, or the median over responders. Null when nobody responded. */
  value: number | null;
  /** Two-sided: Wilson for a share, distribution-free for a median. */
  interval: Interval | null;
  /** The one-sided bound that was judged, when a confidence was asked for. */
  bound: number | null;
  trialsNeeded: number | null;
  runs: number;
  responders: number;
  /** For a median: the 99th percentile on its bad side. */
  percentile99: number | null;
  /** Runs that, taken alone, are on the wrong side of the target. */
  failures: number;
  failingSeeds: number[];
}

/** Adds up one check's runs, in memory that does not grow with their number. */
export class Tally {
  runs = 0;
  private failures = 0;
  private readonly failingSeeds: number[] = [];
  private readonly samples = new Histogram();

  constructor(
    readonly check: Check,
    private readonly target: Target,
  ) {}

  add(run: Run): void {
    const sample = this.check.sample(run);
    this.runs++;
    if (sample !== null) this.samples.add(sample);
    if (meets(sample, this.target)) return;
    if (this.failures++ < MAX_FAILING_SEEDS) this.failingSeeds.push(run.seed);
  }

  /** With a confidence, it is the one-sided bound that has to meet the target. */
  result(confidence?: number): CheckResult {
    const { check, target, runs, failures, samples } = this;
    const level = confidence ?? DEFAULT_CONFIDENCE;
    const isShare = target.unit === "share";
    const { value, interval, bounds, needed } = isShare ? this.share(level) : this.median(level);
    const wantsHigh = target.bound === "at least";
    const bound =
      confidence === undefined ? null : (bounds?.[wantsHigh ? "lower" : "upper"] ?? null);
    const tooFew = confidence !== undefined && value !== null && runs < needed;
    const met = meets(confidence === undefined ? value : bound, target);
    return {
      scenario: check.scenario,
      label: check.label,
      status: tooFew ? "inconclusive" : met ? "met" : "missed",
      value,
      interval,
      bound,
      trialsNeeded: tooFew ? needed : null,
      runs,
      responders: samples.count,
      percentile99: isShare ? null : samples.percentile(wantsHigh ? 1 : 99),
      failures,
      failingSeeds: [...this.failingSeeds],
    };
  }

  private share(confidence: number): Estimate {
    const { runs, failures, target } = this;
    const wantsHigh = target.bound === "at least";
    const value = (wantsHigh ? runs - failures : failures) / runs;
    return {
      value,
      interval: wilsonInterval(value, runs, confidence),
      bounds: wilsonBounds(value, runs, confidence),
      needed: trialsNeeded(wantsHigh ? target.value : 1 - target.value, confidence),
    };
  }

  private median(confidence: number): Estimate {
    return {
      value: this.samples.median(),
      interval: this.samples.medianBounds((1 - confidence) / 2),
      bounds: this.samples.medianBounds(1 - confidence),
      needed: samplesNeededForMedian(1 - confidence),
    };
  }
}

interface Estimate {
  value: number | null;
  interval: Interval | null;
  bounds: Interval | null;
  needed: number;
}
