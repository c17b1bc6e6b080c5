import { quoted } from "../../input-error.js";
import type { Counts, LineError, LogRecord } from "./record.js";

export const MAX_RECORDS_PER_CYCLE = 1024;
const MAX_LATE_S = 0.1;
export const MAX_PAUSE_S = 2;
/** Covers rounding in differences of large timestamps. */
export const TIME_SLACK_S = 1e-6;

/** A stretch of one run with no pause in it. Its records arrive in time order. */
export interface Stretch {
  add(record: LogRecord): void;
  /** @param isPause Whether its run goes on. */
  end(isPause: boolean): void;
}

export interface LogRun {
  name: string;
  /** The time of its first record, from which cycles are counted. */
  originS: number;
}

/** Puts slightly late records back in order, and splits a log into runs and those into stretches. */
export class Sequencer {
  private readonly endedRuns = new Set<string>();
  private run: LogRun | undefined;
  private stretch: Stretch | undefined;
  /** The last 0.1 s of records, which a late one may still come between. */
  private readonly waiting: LogRecord[] = [];
  private latestS = -Infinity;
  private releasedS = -Infinity;

  constructor(
    private readonly counts: Counts,
    private readonly error: LineError,
    private readonly startStretch: (run: LogRun, startS: number) => Stretch,
  ) {}

  add(record: LogRecord): void {
    const run = this.run?.name === record.run ? this.run : this.startRun(record);
    const { waiting } = this;
    const lateS = this.latestS - record.timeS;
    if (lateS > MAX_LATE_S + TIME_SLACK_S) {
      throw this.error(
        `time runs backwards by ${Number(lateS.toPrecision(3))} s; sort the records by time, or tell the runs apart with --column run=COLUMN`,
      );
    }
    if (lateS > 0) this.counts.lateRows++;
    else this.latestS = record.timeS;

    let place = waiting.length;
    while (place > 0 && waiting[place - 1].timeS > record.timeS) place--;
    if (place === waiting.length) waiting.push(record);
    else waiting.splice(place, 0, record);
    this.release(run, this.latestS - MAX_LATE_S - TIME_SLACK_S);
    // 0.1 s touches at most three cycles.
    if (waiting.length > 3 * MAX_RECORDS_PER_CYCLE) throw this.error(tooManyRecords());
  }

  end(): void {
    if (!this.run) return;
    this.release(this.run, Infinity);
    this.endStretch(false);
    this.endedRuns.add(this.run.name);
    this.latestS = -Infinity;
  }

  private startRun(record: LogRecord): LogRun {
    this.end();
    if (this.endedRuns.has(record.run)) {
      throw this.error(
        `run ${quoted(record.run)} comes back after another run; sort the records by run, then time`,
      );
    }
    this.counts.runs++;
    this.run = { name: record.run, originS: record.timeS };
    return this.run;
  }

  private release(run: LogRun, beforeS: number): void {
    while (this.waiting.length > 0 && this.waiting[0].timeS < beforeS) {
      const record = this.waiting.shift() as LogRecord;
      if (this.stretch && record.timeS - this.releasedS > MAX_PAUSE_S + TIME_SLACK_S) {
        this.counts.pauses++;
        this.endStretch(true);
      }
      this.stretch ??= this.startStretch(run, record.timeS);
      this.stretch.add(record);
      this.releasedS = record.timeS;
    }
  }

  private endStretch(isPause: boolean): void {
    this.stretch?.end(isPause);
    this.stretch = undefined;
  }
}

export const tooManyRecords = (): string =>
  `more than ${MAX_RECORDS_PER_CYCLE} records fall in one 50 ms cycle; is the time in seconds?`;
