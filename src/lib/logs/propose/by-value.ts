import type { Sample } from "../../files/csv-header.js";
import { numberIn, timestampIn } from "../../files/csv-values.js";
import { UNITS } from "../fields.js";

/** Logs are sampled between about 1 kHz and once in 2 s. */
const MAX_STEP_S = 2;
/** Of the range's travel, how much a column may leave unexplained and still be its rate. */
const MAX_MISFIT = 0.3;
const MIN_TRAVEL_M = 1;
const MAX_RANGE_M = 1000;
const MAX_ROAD_SPEED_MPS = 70;

/** A column's numbers, with NaN for anything else. */
export const valuesIn = ({ records }: Sample, index: number): number[] =>
  records.map((record) => numberIn(record[index]) ?? timestampIn(record[index]) ?? NaN);

const stepsOf = (values: number[]): number[] => values.slice(1).map((v, i) => v - values[i]);

/** A column that only rises. A clock is preferred to a count of lines, which rises by 1. */
export function findClock(sample: Sample): number | undefined {
  const rising = [...sample.names.keys()]
    .map((index) => ({ index, steps: stepsOf(valuesIn(sample, index)) }))
    .filter(({ steps }) => steps.every((step) => step >= 0) && steps.some((step) => step > 0));
  return (rising.find(({ steps }) => steps.some((step) => step !== 1)) ?? rising.at(0))?.index;
}

/** The unit that makes a clock Unix time, or else gives it a likely step. */
export function clockUnit(values: number[]): string {
  const steps = stepsOf(values).filter((step) => step > 0);
  const step = steps.sort((a, b) => a - b).at(Math.floor(steps.length / 2)) ?? 0;
  const units = Object.entries(UNITS.time_s);
  const unix = units.find(([, toSi]) => values[0] * toSi > 1e9 && values[0] * toSi < 3e9);
  return (unix ?? units.find(([, toSi]) => step * toSi <= MAX_STEP_S))?.[0] ?? "s";
}

/** How badly a rate explains a range's changes: 0 for exactly, 1 for no better than none. */
export function misfit(timesS: number[], rangesM: number[], ratesMps: number[]): number {
  let [claimedM, seenM, missM, travelM] = [0, 0, 0, 0];
  for (let i = 1; i < timesS.length; i++) {
    const stepM = rangesM[i] - rangesM[i - 1];
    const claimM = ((ratesMps[i] + ratesMps[i - 1]) / 2) * (timesS[i] - timesS[i - 1]);
    if (Number.isNaN(stepM + claimM) || rangesM[i] === 0 || rangesM[i - 1] === 0) continue;
    // Compared as sums, in which the noise of single steps cancels.
    missM = Math.max(missM, Math.abs((claimedM += claimM) - (seenM += stepM)));
    travelM = Math.max(travelM, Math.abs(seenM));
  }
  return travelM < MIN_TRAVEL_M ? Infinity : missM / travelM;
}

export const fits = (value: number): boolean => value < MAX_MISFIT;

export const allWithin = (values: number[], max: number): boolean =>
  values.some((value) => value > 0) && !values.some((value) => value < 0 || value > max);

/** Finds a range by the column that is its rate of change, and then a speed if one is left. */
export function findMotion(
  sample: Sample,
  timesS: number[],
  indices: number[],
): { range: number; rate: number; speed: number | undefined } | undefined {
  const columns = indices.map((index) => ({ index, values: valuesIn(sample, index) }));
  const best = columns
    .filter(({ values }) => allWithin(values, MAX_RANGE_M))
    .flatMap((range) =>
      columns
        .filter((rate) => rate !== range)
        .map((rate) => ({ range, rate, misfit: misfit(timesS, range.values, rate.values) })),
    )
    .sort((a, b) => a.misfit - b.misfit)
    .at(0);
  if (!best || !fits(best.misfit)) return undefined;
  const speeds = columns.filter(
    (column) =>
      column !== best.range &&
      column !== best.rate &&
      allWithin(column.values, MAX_ROAD_SPEED_MPS) &&
      // Not a confidence or a flag.
      column.values.some((value) => value > 1),
  );
  const speed = speeds.length === 1 ? speeds[0].index : undefined;
  return { range: best.range.index, rate: best.rate.index, speed };
}
