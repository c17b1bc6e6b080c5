// Says of each sensor setting whether the logs show it, and with what value.
import type { Setting } from "../guardian/setting-table.js";
import { SENSORS, type Sensor } from "../guardian/types.js";
import { SENSOR_SETTINGS, type SensorSettings } from "../sim/sensors/settings.js";
import type { Interval } from "../statistics/wilson.js";
import { CLAIMS } from "./claims.js";
import { DRIFTS } from "./drift.js";
import { DROPOUTS, rateHzOf } from "./dropouts.js";
import type { Estimator, SettingName } from "./estimator.js";
import { GHOSTS } from "./ghosts.js";
import { LATENCIES } from "./latency.js";
import { measure, type Measured } from "./measure.js";
import { SCATTER } from "./scatter.js";
import { Sums, type Batches } from "./sums.js";

/** Each may use the figures before it. */
const ESTIMATORS = [...SCATTER, ...DROPOUTS, ...GHOSTS, ...LATENCIES, ...DRIFTS, ...CLAIMS];
/**
 * A figure is fitted when its interval is within a share of it, or rules out the preset's by a factor.
 * A drift rests on more assumptions, so it is held to more.
 */
const SURE = { share: 0.25, driftShare: 0.18, presetFactor: 1.15 };
/** Fewer give no interval that is worth having. */
const MIN_BATCHES = 5;

/** Why a setting has no estimator. */
const NEVER_SHOWN: [RegExp, string][] = [
  [/Drift/, "this drift cannot be told from an object's own motion, or from the other sensor's"],
  [/Reach|view|harmless/, "a log does not hold the objects that were missed"],
  [/./, "it takes the truth, which a log lacks"],
];

export interface Figure {
  name: SettingName;
  unit: string;
  status: "fitted" | "preset";
  /** What the simulator will use. */
  value: number;
  presetValue: number;
  /** 95%, by resampling the logs in windows of 10 s. Null where there is no estimate. */
  interval: Interval | null;
  data: { count: number; of: string } | null;
  /** Why it is left at the preset's value, or a note on a fitted one. */
  reason: string | null;
}

export interface Fit {
  /** Null for a sensor with no lasting track. */
  ratesHz: Record<Sensor, number | null>;
  sensors: Partial<SensorSettings>;
  figures: Figure[];
}

/** @param isRateDerived From the range, so that it shows nothing of the sensor's own. */
export function fitSensors(batches: Batches, preset: SensorSettings, isRateDerived = false): Fit {
  const sums = Sums.pooled(batches.all);
  const resamples = batches.resamples();
  const settings = { ...preset };
  const left = (name: SettingName, reason: string): Figure => ({
    ...{ name, unit: SENSOR_SETTINGS[name].unit, status: "preset" },
    ...{ value: preset[name], presetValue: preset[name], interval: null, data: null, reason },
  });
  const windowsWith = ({ events, amount }: Estimator): number =>
    batches.all.filter((batch) => batch.of(events?.[1] ?? amount[0]) !== 0).length;
  const measured = (estimator: Estimator): Measured | undefined =>
    measure(estimator, { sums, resamples, windows: windowsWith(estimator) }, settings);
  function barTo(name: SettingName): string | undefined {
    const sensor = SENSORS.find((one) => name.startsWith(one));
    if (sensor && sums.of(`${sensor} reports`) === 0) return `the logs have no ${sensor} report`;
    return isRateDerived && /Rate|Drift/.test(name)
      ? "the range rate is derived, and not measured"
      : undefined;
  }
  function figureOf(estimator: Estimator): Figure {
    const { name, amount, needs } = estimator;
    const bar = barTo(name);
    if (bar) return left(name, bar);
    const found = measured(estimator);
    if (!found) return left(name, needs);
    if (windowsWith(estimator) < MIN_BATCHES)
      return left(name, `it shows in under ${MIN_BATCHES} windows of 10 s`);
    const { value, interval } = found;
    const data = { count: Math.round(sums.of(amount[0])), of: amount[1] };
    const isFitted = estimator.drift?.sdPerUnit
      ? isDriftSure(estimator.drift.series, measured, preset)
      : isSure(found, estimator, preset[name]);
    if (!isFitted) return { ...left(name, "the logs leave it too uncertain"), interval, data };
    settings[name] = value;
    return {
      ...left(name, ""),
      status: "fitted",
      value,
      interval,
      data,
      reason: estimator.note?.(sums) ?? null,
    };
  }

  const figures = ESTIMATORS.map(figureOf);
  const rest = (Object.keys(SENSOR_SETTINGS) as SettingName[])
    .filter((name) => ESTIMATORS.every((estimator) => estimator.name !== name))
    .map((name) =>
      left(name, barTo(name) ?? NEVER_SHOWN.find(([pattern]) => pattern.test(name))?.[1] ?? ""),
    );
  const fitted = figures.filter(({ status }) => status === "fitted");
  return {
    ratesHz: { radar: rateHzOf(sums, "radar") || null, camera: rateHzOf(sums, "camera") || null },
    sensors: Object.fromEntries(fitted.map(({ name, value }) => [name, value])),
    figures: [...figures, ...rest],
  };
}

function isSure(
  { value, interval: { lower, upper } }: Measured,
  { name, drift }: Estimator,
  presetValue: number,
): boolean {
  const { integer }: Setting = SENSOR_SETTINGS[name];
  const slack = Math.max((drift ? SURE.driftShare : SURE.share) * value, integer ? 0.5 : 0);
  const rulesOutPreset =
    presetValue > SURE.presetFactor * upper ||
    (presetValue > 0 && presetValue * SURE.presetFactor < lower);
  return (lower >= value - slack && upper <= value + slack) || (rulesOutPreset && !drift);
}

/** Its two parts are fitted together or not at all, since one alone could leave the whole too small. */
function isDriftSure(
  series: string,
  measured: (estimator: Estimator) => Measured | undefined,
  preset: SensorSettings,
): boolean {
  const parts = ESTIMATORS.filter(
    ({ drift }) => drift?.series === series && drift.sdPerUnit > 0,
  ).map((estimator) => {
    const { value = NaN, interval = { lower: NaN, upper: NaN } } = measured(estimator) ?? {};
    const [sd, upperSd, presetSd] = [value, interval.upper, preset[estimator.name]].map(
      (one) => one * (estimator.drift?.sdPerUnit ?? 0),
    );
    return { sd, upperSd, presetSd, isSure: isSure({ value, interval }, estimator, 0) };
  });
  const total = (of: "sd" | "upperSd" | "presetSd"): number =>
    parts.reduce((sum, part) => sum + part[of], 0);
  if (total("sd") === 0) return 2 * total("upperSd") < total("presetSd");
  return parts.every((part) =>
    part.sd > 0 ? part.isSure : part.upperSd <= SURE.share * total("sd"),
  );
}
