import type { Sample } from "../../files/csv-header.js";
import { numberIn, timestampIn } from "../../files/csv-values.js";
import { UNITS, type Field } from "./fields.js";

/** Logs are sampled between about 1 kHz and once in 2 s. */
const MAX_STEP_S = 2;
/** Of the range's travel, how much a column may leave unexplained and still be its rate. */
const MAX_MISFIT = 0.3;
const MIN_TRAVEL_M = 1;
const MAX_RANGE_M = 1000;
const MAX_ROAD_SPEED_MPS = 70;
const MAX_PAIRED_SPEEDS = 10;

/** A column's numbers, with NaN for anything else. */
export const valuesIn = ({ records }: Sample, index: number): number[] =>
  records.map((record) => numberIn(record[index]) ?? timestampIn(record[index]) ?? NaN);

const stepsOf = (values: number[]): number[] => values.slice(1).map((v, i) => v - values[i]);

const isCount = (values: number[]): boolean => stepsOf(values).every((step) => step === 1);

/** A column that only rises. A clock is preferred to a count of lines. */
export function findClock(sample: Sample): number | undefined {
  const rising = [...sample.names.keys()]
    .map((index) => ({ index, steps: stepsOf(valuesIn(sample, index)) }))
    .filter(({ steps }) => steps.every((step) => step >= 0) && steps.some((step) => step > 0));
  return (rising.find(({ index }) => !isCount(valuesIn(sample, index))) ?? rising.at(0))?.index;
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

const allWithin = (values: number[], max: number): boolean =>
  values.some((value) => value > 0) && !values.some((value) => value < 0 || value > max);

export type Motion = Partial<Record<Field, number>> & { range_m: number };

/** Finds a range by the column, or the two speeds, that give its rate of change. */
export function findMotion(
  sample: Sample,
  timesS: number[],
  indices: number[],
): Motion | undefined {
  const values = new Map(indices.map((index) => [index, valuesIn(sample, index)]));
  const of = (index: number): number[] => values.get(index) ?? [];
  // A column that never passes 1 is a confidence or a flag.
  const speeds = indices.filter(
    (i) => allWithin(of(i), MAX_ROAD_SPEED_MPS) && of(i).some((value) => value > 1),
  );
  const pairs = speeds.slice(0, MAX_PAIRED_SPEEDS);
  // Simplest first, since the first to fit is taken.
  const rates = [
    ...indices.map((i) => ({ columns: { range_rate_mps: i }, ratesMps: of(i) })),
    ...pairs.flatMap((lead) =>
      pairs.map((own) => ({
        columns: { lead_speed_mps: lead, ego_speed_mps: own },
        ratesMps: of(lead).map((speed, i) => speed - of(own)[i]),
      })),
    ),
    ...indices.map((i) => ({ columns: { closing_speed_mps: i }, ratesMps: of(i).map((v) => -v) })),
  ];
  const ranges = indices.filter(
    (index) => allWithin(of(index), MAX_RANGE_M) && !isCount(of(index)),
  );
  for (const { columns, ratesMps } of rates) {
    const used: number[] = Object.values(columns);
    const range = ranges.find((i) => !used.includes(i) && fits(misfit(timesS, of(i), ratesMps)));
    if (range === undefined) continue;
    const left = speeds.filter((index) => index !== range && !used.includes(index));
    return { range_m: range, ...(left.length === 1 && { ego_speed_mps: left[0] }), ...columns };
  }
  return undefined;
}

/** For a few columns with no header and too little motion to tell: the order of the log format. */
export function motionByOrder(sample: Sample, indices: number[]): Motion | undefined {
  const [range_m, range_rate_mps, ego_speed_mps] = indices;
  if (
    indices.length === 0 ||
    indices.length > 3 ||
    !allWithin(valuesIn(sample, range_m), MAX_RANGE_M)
  )
    return undefined;
  return { range_m, range_rate_mps, ego_speed_mps };
}
