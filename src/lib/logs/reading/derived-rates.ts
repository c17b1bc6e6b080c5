import type { TrackReport } from "../../guardian/types.js";
import type { Counts, LineError, LogRecord } from "./record.js";
import { TIME_SLACK_S, type Stretch } from "./sequencer.js";

/** Longer is smoother, and later: the rate lags by half of this. */
export const RATE_WINDOW_S = 0.5;
/** Over less, the slope is mostly noise. */
const MIN_SPAN_S = 0.2;
/** A range farther than these allow from where the object was heading is another object's. */
const MAX_JUMP_M = 3;
const MAX_ACCEL_MPS2 = 10;
const MAX_RATE_MPS = 70;
const MAX_OBJECTS = 1000;

interface History {
  ranges: { timeS: number; rangeM: number }[];
  rateMps: number | undefined;
}

/** Gives each report that has no rate the slope of its object's recent ranges. Like a sensor, it never looks ahead. */
export class DerivedRates implements Stretch {
  private readonly histories = new Map<string, History>();

  constructor(
    private readonly next: Stretch,
    private readonly counts: Counts,
    private readonly error: LineError,
  ) {}

  add(record: LogRecord): void {
    if (this.histories.size > MAX_OBJECTS) this.forgetBefore(record.timeS - RATE_WINDOW_S);
    const reports = record.reports.flatMap((report) => {
      if (!Number.isNaN(report.rangeRateMps)) return report;
      const rangeRateMps = this.rateOf(report, record);
      return rangeRateMps === undefined ? [] : { ...report, rangeRateMps };
    });
    this.counts.ratelessRanges += record.reports.length - reports.length;
    this.next.add({ ...record, reports });
  }

  end(isPause: boolean): void {
    this.next.end(isPause);
  }

  private rateOf(report: TrackReport, { timeS, line }: LogRecord): number | undefined {
    const { rangeM } = report;
    const key = report.sensor + report.objectId;
    const history = this.histories.get(key);
    const last = history?.ranges.at(-1);
    if (last?.timeS === timeS && last.rangeM !== rangeM) {
      throw this.error(
        "one object has two ranges at one time, so no rate can be derived; tell the objects apart with --column object_id=COLUMN, or map a finer time",
        line,
      );
    }
    if (!history || !last || jumps(rangeM - last.rangeM, timeS - last.timeS, history.rateMps)) {
      this.histories.set(key, { ranges: [{ timeS, rangeM }], rateMps: undefined });
      return undefined;
    }
    const { ranges } = history;
    if (timeS > last.timeS) ranges.push({ timeS, rangeM });
    while (ranges.length > 2 && timeS - ranges[0].timeS > RATE_WINDOW_S + TIME_SLACK_S) {
      ranges.shift();
    }
    if (timeS - ranges[0].timeS >= MIN_SPAN_S - TIME_SLACK_S) history.rateMps = slopeOf(ranges);
    return history.rateMps;
  }

  private forgetBefore(timeS: number): void {
    for (const [key, { ranges }] of this.histories) {
      if (ranges[ranges.length - 1].timeS < timeS) this.histories.delete(key);
    }
  }
}

function jumps(stepM: number, stepS: number, rateMps: number | undefined): boolean {
  if (rateMps === undefined) return Math.abs(stepM) > MAX_JUMP_M + MAX_RATE_MPS * stepS;
  return Math.abs(stepM - rateMps * stepS) > MAX_JUMP_M + MAX_ACCEL_MPS2 * stepS ** 2;
}

/** By least squares. */
function slopeOf(ranges: History["ranges"]): number {
  const [first] = ranges;
  const meanS = ranges.reduce((sum, { timeS }) => sum + (timeS - first.timeS), 0) / ranges.length;
  let [covariance, variance] = [0, 0];
  for (const { timeS, rangeM } of ranges) {
    const offsetS = timeS - first.timeS - meanS;
    covariance += offsetS * (rangeM - first.rangeM);
    variance += offsetS * offsetS;
  }
  return covariance / variance;
}
