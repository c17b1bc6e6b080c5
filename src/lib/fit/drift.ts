// Lasting errors. One of SD s and time constant T changes over a time t by a variance of 2 s² (1 - exp(-t / T)).
// Between a range and its own rate, the rate's errors add a variance in proportion to t.
import { Covariance } from "../statistics/covariance.js";
import { changesIn, LAGS_S, type Series } from "./changes.js";
import type { Estimator, SettingName } from "./estimator.js";
import { BANDS } from "./segment.js";
import type { Sums } from "./sums.js";

const TIME_CONSTANTS_S = Array.from({ length: 64 }, (_, step) => 0.1 * 1.06 ** step);
const USUAL_RANGE_M = 40;
const MIN_BAND_SAMPLES = 400;
/** Of the ranges. With less, the part that grows with range cannot be told from the rest. */
const MIN_SPREAD_M = 7;
/** A part that makes up less of the error than this is taken to be none. */
const MIN_PART = 0.15;
/** The time constants that a radar's error in rate may have, for all that a log can tell. */
const RADAR_RATE_S = { least: 0.2, most: 1 };

/** The best curve for one band of range, at one time constant. */
interface Curve {
  band: number;
  count: number;
  rangeM: number;
  /** The drift's. */
  variance: number;
  /** The part that grows with time, a second. */
  growth: number;
  misfit: number;
}

/** Fitted to the slopes between lags, in which white noise has no part. */
function curveOf(
  changes: ReturnType<typeof changesIn>,
  timeS: number,
  grows: boolean,
): Omit<Curve, "band"> {
  const slopes = changes.slice(1).map(({ variance, count }, at) => {
    const [fromS, toS] = [LAGS_S[at], LAGS_S[at + 1]];
    return {
      x: (2 * (Math.exp(-fromS / timeS) - Math.exp(-toS / timeS))) / (toS - fromS),
      y: (variance - changes[at].variance) / (toS - fromS),
      weight: (count * (toS - fromS)) / (variance ** 2 + 1e-12),
    };
  });
  const sum = (term: (x: number, y: number) => number): number =>
    slopes.reduce((all, { x, y, weight }) => all + weight * term(x, y), 0);
  const [meanX, meanY] = grows
    ? [sum((x) => x) / sum(() => 1), sum((_, y) => y) / sum(() => 1)]
    : [0, 0];
  const variance = sum((x, y) => (x - meanX) * (y - meanY)) / sum((x) => (x - meanX) ** 2);
  const growth = meanY - variance * meanX;
  const { count, rangeM } = changes[changes.length >> 1];
  return {
    count,
    rangeM,
    variance,
    growth,
    misfit: sum((x, y) => (y - variance * x - growth) ** 2),
  };
}

const fits = new WeakMap<Sums, Map<Series, { timeS: number; curves: Curve[] }>>();

/** One time constant serves every band. Several figures ask for each fit, so it is kept. */
function fitOf(sums: Sums, series: Series): { timeS: number; curves: Curve[] } {
  const known = fits.get(sums) ?? new Map<Series, ReturnType<typeof fitOf>>();
  const kept = known.get(series);
  if (kept) return kept;
  const bands = BANDS.map((band) => ({ band, changes: changesIn(sums, series, band) })).filter(
    ({ changes }) => changes.every(({ count }) => count >= MIN_BAND_SAMPLES),
  );
  const misfitOf = ({ curves }: { curves: Curve[] }): number =>
    curves.reduce((sum, { misfit }) => sum + misfit, 0);
  const best = TIME_CONSTANTS_S.map((timeS) => ({
    timeS,
    curves: bands.map(({ band, changes }) => ({
      band,
      ...curveOf(changes, timeS, series === "radar range"),
    })),
  })).reduce((one, other) => (misfitOf(other) < misfitOf(one) ? other : one));
  fits.set(sums, known.set(series, best));
  return best;
}

/** The variance of the drift that a series is to show, less or more what cannot be told from it. */
function ownVariance(
  sums: Sums,
  series: Series,
  { band, variance, growth }: Curve,
  lean: number,
): number {
  if (series === "radar range")
    return variance + (lean > 0 ? (Math.max(0, growth) * RADAR_RATE_S.most) / 2 : 0);
  // The rest are differences, in which the radar's own error has a part.
  const radar = fitOf(sums, "radar range").curves.find((curve) => curve.band === band);
  if (!radar) return NaN;
  if (series === "range difference")
    return variance - Math.max(0, ownVariance(sums, "radar range", radar, -lean));
  return variance - (lean < 0 ? Math.max(0, radar.growth) / (2 * RADAR_RATE_S.least) : 0);
}

/** The SD at any range, and what each metre adds to it. */
function partsOf(sums: Sums, series: Series, lean: number): [number, number] {
  const { timeS, curves } = fitOf(sums, series);
  const line = new Covariance();
  for (const curve of curves) {
    const variance = ownVariance(sums, series, curve, lean);
    // With its sign, so that noise about no drift at all averages out.
    line.add(
      curve.rangeM,
      Math.sign(variance) * Math.sqrt(Math.abs(variance)),
      curve.count / curve.rangeM,
    );
  }
  const { meanX: rangeM, meanY: sd, slope, sdX } = line;
  if (!(sdX >= MIN_SPREAD_M)) return [NaN, NaN];
  // A slower drift than any that is tried would come out too small.
  const stretch = lean > 0 && timeS === TIME_CONSTANTS_S.at(-1) ? 2 : 1;
  const share = (slope * rangeM) / sd;
  const part = share < MIN_PART ? 0 : share > 1 - MIN_PART ? 1 : share;
  return [stretch * sd * (1 - part), (stretch * sd * part) / rangeM];
}

/** Whether the radar's drift makes up much of how fast the two ranges part. */
function isMixed(sums: Sums, series: Series): boolean {
  const paceOf = ({ timeS, curves }: ReturnType<typeof fitOf>): number =>
    curves.reduce((sum, { variance }) => sum + variance, 0) / curves.length / timeS;
  return (
    series === "range difference" &&
    paceOf(fitOf(sums, "radar range")) > MIN_PART * paceOf(fitOf(sums, series))
  );
}

function estimators(
  series: Series,
  needs: string,
  names: [SettingName, SettingName, SettingName],
): Estimator[] {
  const common = {
    amount: [series, "report"] as Estimator["amount"],
    needs: `it takes ${needs}, in long tracks at several ranges`,
  };
  return [
    ...[0, 1].map((part): Estimator => ({
      ...common,
      name: names[part],
      drift: { series, sdPerUnit: part === 0 ? 1 : USUAL_RANGE_M },
      estimate: (sums, _, lean) => partsOf(sums, series, lean)[part],
    })),
    {
      ...common,
      name: names[2],
      drift: { series, sdPerUnit: 0 },
      estimate(sums) {
        const { timeS, curves } = fitOf(sums, series);
        const isAtEnd = timeS === TIME_CONSTANTS_S[0] || timeS === TIME_CONSTANTS_S.at(-1);
        return isAtEnd || curves.length === 0 || isMixed(sums, series) ? NaN : timeS;
      },
      needs: "no drift of its own shows with a time constant from 0.1 to 4 s",
    },
  ];
}

const BOTH = "both sensors on one object";

export const DRIFTS: Estimator[] = [
  ...estimators("radar range", "a range and a measured rate", [
    "radarRangeDriftM",
    "radarRangeDriftShare",
    "radarRangeDriftS",
  ]),
  ...estimators("range difference", BOTH, [
    "cameraRangeDriftM",
    "cameraRangeDriftShare",
    "cameraRangeDriftS",
  ]),
  ...estimators("rate difference", BOTH, [
    "cameraRateDriftMps",
    "cameraRateDriftPerS",
    "cameraRateDriftS",
  ]),
];
