// How much errors change over time. The truth cancels between a range and its own rate, and between two sensors.
import { CYCLE_S } from "../sim/units.js";
import { bandOf, type Pair, type Segment } from "./segment.js";
import type { Sums } from "./sums.js";

const LAG_CYCLES = [2, 4, 6, 10, 16, 24, 36, 50, 70];
export const LAGS_S = LAG_CYCLES.map((cycles) => cycles * CYCLE_S);

export type Series = "radar range" | "range difference" | "rate difference";

interface Point {
  cycle: number;
  rangeM: number;
  error: number;
}

/** At each lag, in one band of range. */
export function changesIn(
  sums: Sums,
  series: Series,
  band: number,
): { count: number; rangeM: number; variance: number }[] {
  return LAG_CYCLES.map((_, lag) => {
    const cell = `${series} ${band} ${lag}`;
    return {
      count: sums.of(cell),
      rangeM: sums.ratio(`${cell} range`, cell),
      variance: sums.ratio(`${cell} change`, cell),
    };
  });
}

function addChanges(sums: Sums, series: Series, points: readonly Point[]): void {
  // Short tracks would count only at short lags, and so bend the curve.
  if ((points.at(-1)?.cycle ?? 0) - (points.at(0)?.cycle ?? 0) <= Math.max(...LAG_CYCLES)) return;
  const byCycle = new Map(points.map((point) => [point.cycle, point]));
  sums.add(series, points.length);
  for (const from of points) {
    LAG_CYCLES.forEach((cycles, lag) => {
      const to = byCycle.get(from.cycle + cycles);
      if (!to) return;
      const rangeM = (from.rangeM + to.rangeM) / 2;
      const cell = `${series} ${bandOf(rangeM)} ${lag}`;
      sums.add(cell, 1);
      sums.add(`${cell} range`, rangeM);
      sums.add(`${cell} change`, (to.error - from.error) ** 2);
    });
  }
}

/** Between the radar's range and where its rate says that the range has gone. */
export function addDisagreement(sums: Sums, { sensor, samples }: Segment): void {
  if (sensor !== "radar") return;
  let claimedM = 0;
  const points = samples.map(({ cycle, timeS, report }, at) => {
    const last = samples[Math.max(0, at - 1)];
    claimedM += ((last.report.rangeRateMps + report.rangeRateMps) / 2) * (timeS - last.timeS);
    return { cycle, rangeM: report.rangeM, error: report.rangeM - claimedM };
  });
  addChanges(sums, "radar range", points);
}

export function addDifferences(sums: Sums, { both }: Pair): void {
  const pointsOf = (quantity: "rangeM" | "rangeRateMps"): Point[] =>
    both.map(({ cycle, radar, camera }) => ({
      cycle,
      rangeM: radar.rangeM,
      error: camera[quantity] - radar[quantity],
    }));
  addChanges(sums, "range difference", pointsOf("rangeM"));
  addChanges(sums, "rate difference", pointsOf("rangeRateMps"));
}
