// White noise. Over k scans, the variance of x(-k) - 2 x(0) + x(k) is 6 times that of the noise, plus
// a part in proportion to k from any drift. Steady motion adds nothing. So two spans give the noise alone.
import { SENSORS } from "../guardian/types.js";
import type { Estimator } from "./estimator.js";
import { bandOf, BANDS, scansBetween, type Segment } from "./segment.js";
import type { Sums } from "./sums.js";

const QUANTITIES = {
  rangeM: "RangeSdM",
  rangeRateMps: "RateSdMps",
  lateralM: "LateralSdM",
} as const;
/** A step of this many medians, or 6 SD, is a jump to another point and no noise. */
const JUMP_MEDIANS = 9;
/** In m or m/s. A signal in coarse steps may have a median of 0. */
const MIN_JUMP = 0.5;
const SMOOTHED_RATIO = 2.1;

export function addScatter(sums: Sums, segment: Segment): void {
  const { sensor, samples } = segment;
  const scans = scansBetween(segment);
  const middles = [...samples.keys()].filter((at) =>
    [-2, -1, 0, 1].every((step) => scans[at + step] === 1),
  );
  for (const [quantity, setting] of Object.entries(QUANTITIES)) {
    const values = samples.map(({ report }) => report[quantity as keyof typeof QUANTITIES] ?? NaN);
    const bend = (at: number, span: number): number =>
      Math.abs(values[at - span] - 2 * values[at] + values[at + span]);
    const known = middles.filter((at) => !Number.isNaN(bend(at, 1) + bend(at, 2)));
    const median = known.map((at) => bend(at, 2)).sort((a, b) => a - b)[known.length >> 1];
    for (const at of known) {
      if (Math.max(bend(at, 1), bend(at, 2)) > Math.max(MIN_JUMP, JUMP_MEDIANS * median)) continue;
      const name = `${sensor}${setting}`;
      const band = `${name} ${bandOf((samples[at - 2].report.rangeM + samples[at + 2].report.rangeM) / 2)}`;
      sums.add(name, 1);
      sums.add(band, 1);
      sums.add(`${band} short`, bend(at, 1) ** 2);
      sums.add(`${band} long`, bend(at, 2) ** 2);
    }
  }
}

/** Of all the bands together. */
const scatterOver = (sums: Sums, name: string, span: "short" | "long"): number =>
  BANDS.reduce((sum, band) => sum + sums.of(`${name} ${band} ${span}`), 0) / sums.of(name);

/** Noise and drift can at most double the scatter over two scans. More is the mark of a sensor's own filter. */
const isSmoothed = (sums: Sums, name: string): boolean =>
  scatterOver(sums, name, "long") > SMOOTHED_RATIO * scatterOver(sums, name, "short");

function whiteSd(sums: Sums, name: string): number {
  if (isSmoothed(sums, name)) return Math.sqrt(scatterOver(sums, name, "short") / 6);
  const bands = BANDS.map((band) => `${name} ${band}`)
    .filter((band) => sums.of(band) > 0)
    .map((band) => {
      const [short, long] = ["short", "long"].map((span) => sums.ratio(`${band} ${span}`, band));
      return { count: sums.of(band), white: 2 * short - long, drift: Math.max(0, long - short) };
    });
  const mean = (weightOf: (band: (typeof bands)[0]) => number, part: "white" | "drift"): number =>
    bands.reduce((sum, band) => sum + weightOf(band) * band[part], 0) /
    bands.reduce((sum, band) => sum + weightOf(band), 0);
  // Where a drift is large it hides the noise, so that band counts for less.
  const floor =
    Math.max(
      0,
      mean(({ count }) => count, "white"),
    ) +
    mean(({ count }) => count, "drift") / 4 +
    1e-12;
  return Math.sqrt(
    Math.max(0, mean(({ count, drift }) => count / (floor + drift) ** 2, "white") / 6),
  );
}

export const SCATTER: Estimator[] = SENSORS.flatMap((sensor) =>
  Object.values(QUANTITIES).map((setting): Estimator => {
    const name = `${sensor}${setting}` as const;
    return {
      name,
      amount: [name, "report"],
      estimate: (sums) => whiteSd(sums, name),
      needs: "no track that lasts a second has it in five scans running",
      note: (sums) =>
        isSmoothed(sums, name) ? "smoothed; this is all its scatter from scan to scan" : undefined,
    };
  }),
);
