import { samplesNeededForMedian } from "../../statistics/histogram.js";
import {
  DEFAULT_CONFIDENCE,
  trialsNeeded,
  wilsonBounds,
  wilsonInterval,
  type Interval,
} from "../../statistics/wilson.js";
import { meets, type Target } from "./suite.js";
import type { Tally } from "./tally.js";

export interface CheckResult {
  scenario: string;
  label: string;
  status: "met" | "missed" | "inconclusive" | "not applicable";
  /** The share, or the median over responders. Null when nobody responded. */
  value: number | null;
  /** Two-sided: Wilson for a share, distribution-free for a median. */
  interval: Interval | null;
  /** The one-sided bound that was judged, when a confidence was asked for. */
  bound: number | null;
  trialsNeeded: number | null;
  /** For a rate of false alerts that is not met: the driving that it would take, with no further one. */
  moreKm?: number;
  runs: number;
  responders: number;
  /** For a median: the 99th percentile on its bad side. */
  percentile99: number | null;
  /** Runs that, taken alone, are on the wrong side of the target. */
  failures: number;
  failingSeeds: number[];
  /** How many of the failures each cause explains, if any does. */
  causes?: Tally["causes"];
  /** For a check of several scenarios together: the one that each failing seed is of. */
  failingScenarios?: string[];
}

interface Estimate {
  value: number | null;
  interval: Interval | null;
  bounds: Interval | null;
  needed: number;
}

/** With a confidence, it is the one-sided bound that has to meet the target. */
export function judgeCheck(tally: Tally, target: Target, confidence?: number): CheckResult {
  const { check, runs, failures, failingSeeds, samples, causes } = tally;
  const level = confidence ?? DEFAULT_CONFIDENCE;
  const isShare = target.unit === "share";
  const { value, interval, bounds, needed } = isShare
    ? share(tally, target, level)
    : median(tally, level);
  const wantsHigh = target.bound === "at least";
  const bound = confidence === undefined ? null : (bounds?.[wantsHigh ? "lower" : "upper"] ?? null);
  const tooFew = confidence !== undefined && value !== null && runs < needed;
  const met = meets(confidence === undefined ? value : bound, target);
  const status = tooFew ? "inconclusive" : met ? "met" : "missed";
  const provesNothing = check.wantsQuiet && tally.hiddenNeighbour && meets(value, target);
  return {
    scenario: check.scenario,
    label: check.label,
    status: provesNothing ? "not applicable" : status,
    value,
    interval,
    bound,
    trialsNeeded: tooFew ? needed : null,
    runs,
    responders: samples.count,
    percentile99: isShare ? null : samples.percentile(wantsHigh ? 1 : 99),
    failures,
    failingSeeds,
    ...(Object.keys(causes).length > 0 && { causes }),
    ...(check.weightOf && { failingScenarios: tally.failing.map(({ scenario }) => scenario) }),
  };
}

function share({ runs, failures }: Tally, target: Target, confidence: number): Estimate {
  const wantsHigh = target.bound === "at least";
  const value = (wantsHigh ? runs - failures : failures) / runs;
  return {
    value,
    interval: wilsonInterval(value, runs, confidence),
    bounds: wilsonBounds(value, runs, confidence),
    needed: trialsNeeded(wantsHigh ? target.value : 1 - target.value, confidence),
  };
}

function median({ samples }: Tally, confidence: number): Estimate {
  return {
    value: samples.median(),
    interval: samples.medianBounds((1 - confidence) / 2),
    bounds: samples.medianBounds(1 - confidence),
    needed: samplesNeededForMedian(1 - confidence),
  };
}
