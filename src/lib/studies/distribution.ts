import { REQUIRED_TTC_S } from "../evaluate/measures/alert-timing.js";
import type { Run } from "../evaluate/runs/run.js";
import { THREAT_SCENARIOS } from "../evaluate/rows.js";
import { formatValue, plural } from "../report/format.js";
import { SCENARIOS } from "../sim/scenarios/acceptance.js";
import { trueTtcS } from "../sim/road/time-to-contact.js";
import { Histogram } from "../statistics/histogram.js";
import { notApplicableTo, type Answer } from "./standing.js";

export const THREATS = SCENARIOS.filter(({ name }) => THREAT_SCENARIOS.includes(name));

/** Something measured once a run, and the axis that it is binned on. */
export interface Measure {
  title: string;
  unit: "s" | "cycles";
  decision: "Warn" | "Brake";
  /** Null when the run never responded. */
  read: (run: Run) => number | null;
  min: number;
  max: number;
  /** The value of a perfectly timed decision. */
  ideal: number;
}

const TTC_AXIS = { unit: "s", min: 0, max: 4 } as const;
const ERROR_AXIS = { unit: "cycles", min: -20.5, max: 20.5, ideal: 0 } as const;
const LATENCY_AXIS = { unit: "cycles", min: -0.5, max: 20.5, ideal: 0 } as const;

export const MEASURES = {
  warnTtc: {
    ...TTC_AXIS,
    title: "True TTC at the first Warn",
    decision: "Warn",
    ideal: REQUIRED_TTC_S.Warn,
    read: (run) => run.firstWarnTtcS,
  },
  brakeTtc: {
    ...TTC_AXIS,
    title: "True TTC at the first Brake",
    decision: "Brake",
    ideal: REQUIRED_TTC_S.Brake,
    read: (run) => run.firstBrakeTtcS,
  },
  warnLatency: {
    ...LATENCY_AXIS,
    title: "Latency to Warn",
    decision: "Warn",
    read: (run) => run.warnLatencyCycles ?? null,
  },
  brakeLatency: {
    ...LATENCY_AXIS,
    title: "Latency to Brake",
    decision: "Brake",
    read: (run) => run.brakeLatencyCycles ?? null,
  },
  warnError: {
    ...ERROR_AXIS,
    title: "Timing error of the first Warn",
    decision: "Warn",
    read: (run) => run.warnErrorCycles ?? null,
  },
  brakeError: {
    ...ERROR_AXIS,
    title: "Timing error of the first Brake",
    decision: "Brake",
    read: (run) => run.brakeErrorCycles ?? null,
  },
} satisfies Record<string, Measure>;

export interface Sample {
  seed: number;
  value: number | null;
  /** On the axis: its value, or a bin at the side. */
  position: number;
}

export interface Distribution {
  arbiter: string;
  scenario: string;
  /** Ascending, with the runs that never responded last. */
  samples: Sample[];
  median: number | null;
  /** The 1st and 99th percentiles of the runs that responded. */
  low: number | null;
  high: number | null;
  misses: number;
}

/** Bins beside the axis for the runs that have no place on it, so that none is ever dropped. */
export function sideBins({ min, max }: Measure): Record<"less" | "more" | "∞" | "never", number> {
  const gap = (max - min) / 9;
  return { less: min - gap, more: max + gap, "∞": max + 2 * gap, never: max + 3 * gap };
}

function positionOf(value: number | null, measure: Measure): number {
  const { min, max } = measure;
  const side = sideBins(measure);
  if (value === null) return side.never;
  if (value === Infinity) return side["∞"];
  if (value < min) return side.less;
  if (value >= max) return side.more;
  return value;
}

/**
 * The stretch of the axis that each cycle of a scenario covers. An alert can come only in a cycle,
 * so bins of one width would hold one cycle here and none or two there, and draw a comb.
 */
export function binsOf(
  scenario: string,
  measure: Measure,
): (position: number) => [from: number, to: number] {
  const { unit, min, max } = measure;
  const encounter = SCENARIOS.find(({ name }) => name === scenario)?.encounter;
  const timeline =
    typeof encounter === "object" && "timeline" in encounter ? encounter.timeline : [];
  const ttcsS = timeline.flatMap((lead) => (lead ? trueTtcS(lead.rangeM, lead.closingMps) : []));
  const sideHalf = (max - min) / 60;
  return (position) => {
    if (position < min || position >= max) return [position - sideHalf, position + sideHalf];
    if (unit === "cycles") return [position - 0.5, position + 0.5];
    const below = Math.max(...ttcsS.filter((ttcS) => ttcS < position));
    const above = Math.min(...ttcsS.filter((ttcS) => ttcS > position));
    return [Math.max(min, (below + position) / 2), Math.min(max, (position + above) / 2)];
  };
}

/** The runs must all be of one arbiter in one scenario. */
export function distributionOf(
  runs: readonly (Run & { arbiter: string })[],
  measure: Measure,
): Distribution {
  const responses = new Histogram();
  const samples = runs.map((run): Sample => {
    const value = measure.read(run);
    if (value !== null) responses.add(value);
    return { seed: run.seed, value, position: positionOf(value, measure) };
  });
  return {
    arbiter: runs[0].arbiter,
    scenario: runs[0].scenario,
    samples: samples.sort((a, b) => a.position - b.position || (a.value ?? 0) - (b.value ?? 0)),
    median: responses.median(),
    low: responses.percentile(1),
    high: responses.percentile(99),
    misses: runs.length - responses.count,
  };
}

/** A named tail, or a stretch of the axis. */
export type Selection = "lowest" | "highest" | "infinite" | "never" | [from: number, to: number];

const TAIL_RUNS = 10;

export function select({ samples }: Distribution, selection: Selection): Sample[] {
  const responders = samples.filter(({ value }) => value !== null);
  if (selection === "lowest") return responders.slice(0, TAIL_RUNS);
  if (selection === "highest") return responders.slice(-TAIL_RUNS).reverse();
  if (selection === "infinite") return samples.filter(({ value }) => value === Infinity);
  if (selection === "never") return samples.filter(({ value }) => value === null);
  return samples.filter(({ position }) => position >= selection[0] && position <= selection[1]);
}

/** The extremes over several distributions, which are never pooled. */
export function envelopeOf(
  distributions: readonly Distribution[],
): Record<"leastMedian" | "greatestMedian" | "high", number | null> & { misses: number } {
  const extreme = (pick: typeof Math.min, key: "median" | "high"): number | null => {
    const values = distributions.flatMap((distribution) => distribution[key] ?? []);
    return values.length > 0 ? pick(...values) : null;
  };
  return {
    leastMedian: extreme(Math.min, "median"),
    greatestMedian: extreme(Math.max, "median"),
    high: extreme(Math.max, "high"),
    misses: distributions.reduce((sum, { misses }) => sum + misses, 0),
  };
}

/** When an arbiter's alerts come, over the threat scenarios. */
export function describeTiming(
  arbiter: string,
  across: (measure: Measure) => Distribution[],
): Answer {
  if (across(MEASURES.warnTtc).length === 0) return [notApplicableTo(arbiter)];
  const firsts = Object.entries({ alert: MEASURES.warnTtc, Brake: MEASURES.brakeTtc }).map(
    ([what, measure]) => ({ what, ...envelopeOf(across(measure)) }),
  );
  const medians = firsts.map(({ what, leastMedian, greatestMedian }) => {
    const ends = new Set([leastMedian, greatestMedian].map((value) => formatValue(value, "s")));
    return leastMedian === null
      ? `no ${what} in any run`
      : `its first ${what} at a median true TTC of ${[...ends].join(" to ")}`;
  });
  const { high } = envelopeOf(across(MEASURES.brakeLatency));
  return [
    `${arbiter} gives ${medians.join(", and ")}.`,
    ...firsts.map(
      ({ what, leastMedian, misses }) =>
        leastMedian !== null && misses > 0 && `In ${plural(misses, "run")} there is no ${what}.`,
    ),
    high !== null &&
      `In each scenario, 99% of the runs that Brake do so ${high > 0 ? `within ${plural(high, "cycle")} of` : "by"} the moment that true TTC crosses the threshold.`,
  ];
}

/** As a replay says it. */
export const describeMeasured = ({ title, unit }: Measure, value: number | null): string =>
  `${title}: ${value === null ? "never" : formatValue(value, unit)}.`;
