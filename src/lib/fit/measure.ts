import jStat from "jstat";
import type { Setting } from "../guardian/setting-table.js";
import { SENSOR_SETTINGS, type SensorSettings } from "../sim/sensors/settings.js";
import { poissonLower, poissonUpper } from "../statistics/poisson.js";
import { zScore, type Interval } from "../statistics/wilson.js";
import type { Estimator } from "./estimator.js";
import type { Sums } from "./sums.js";

/** Of each end of a 95% interval. */
const CONFIDENCE = 0.975;

export interface Measured {
  value: number;
  interval: Interval;
}

interface Data {
  sums: Sums;
  resamples: readonly Sums[];
  /** That the figure rests on. */
  windows: number;
}

/** Within what the setting allows. Undefined if the logs cannot show it, or more than a few resamples cannot. */
export function measure(
  estimator: Estimator,
  { sums, resamples, windows }: Data,
  settings: SensorSettings,
): Measured | undefined {
  const { min, max, integer }: Setting = SENSOR_SETTINGS[estimator.name];
  const allowed = (value: number): number =>
    Number(Math.min(max, Math.max(min, value)).toPrecision(3));
  const value = estimator.estimate(sums, settings, 0);
  // Resampling a few windows understates how much they vary.
  const count = Math.max(2, windows);
  const widening =
    (jStat.studentt.inv(CONFIDENCE, count - 1) / zScore(CONFIDENCE)) *
    Math.sqrt(count / (count - 1));
  function end(lean: number): number {
    const distances = resamples
      .map((one) => lean * (estimator.estimate(one, settings, lean) - value))
      .map((distance) => (Number.isNaN(distance) ? Infinity : Math.max(0, distance)))
      .sort((a, b) => a - b);
    return value + lean * widening * distances[Math.floor(CONFIDENCE * distances.length) - 1];
  }
  let [lower, upper] = [end(-1), end(1)];
  if (!Number.isFinite(lower + upper)) return undefined;
  if (estimator.events) {
    const [events, exposure] = estimator.events.map((name) => sums.of(name));
    lower = Math.min(lower, value + (poissonLower(events, CONFIDENCE) - events) / exposure);
    upper = Math.max(upper, value + (poissonUpper(events, CONFIDENCE) - events) / exposure);
  }
  const interval = { lower: allowed(lower), upper: allowed(upper) };
  // A drift that may be none is taken to be none, so that noise does not invent a small one.
  if (estimator.drift && interval.lower === 0) return { value: 0, interval };
  const rounded = integer ? Math.round(allowed(value)) : allowed(value);
  return {
    value: rounded,
    interval: {
      lower: Math.min(interval.lower, rounded),
      upper: Math.max(interval.upper, rounded),
    },
  };
}
