import type { CsvReader } from "../files/csv-reader.js";
import { quoted } from "../input-error.js";
import type { LogRecord } from "./log-reader.js";

export const MAX_ROWS_PER_CYCLE = 1024;
const MAX_LATE_S = 0.1;
const MAX_PAUSE_S = 2;
/** Covers rounding in differences of large timestamps. */
export const TIME_SLACK_S = 1e-6;

/** A stretch of one run with no pause in it. Its rows arrive in time order. */
export interface Stretch {
  add(row: LogRecord): void;
  end(): void;
}

export interface LogRun {
  name: string;
  /** From 0, in the order of the file. */
  index: number;
  /** The time of its first row, from which cycles are counted. */
  originS: number;
}

/** Puts slightly late rows back in order, and splits a log into runs and those into stretches. */
export class Sequencer {
  readonly counts = { runs: 0, lateRows: 0, pauses: 0 };

  private readonly endedRuns = new Set<string>();
  private run: LogRun | undefined;
  private stretch: Stretch | undefined;
  /** The last 0.1 s of rows, which a late one may still come between. */
  private readonly waiting: LogRecord[] = [];
  private latestS = -Infinity;
  private releasedS = -Infinity;

  constructor(
    private readonly error: CsvReader["error"],
    private readonly startStretch: (run: LogRun) => Stretch,
  ) {}

  add(row: LogRecord): void {
    const run = this.run?.name === row.run ? this.run : this.startRun(row);
    const { waiting } = this;
    const lateS = this.latestS - row.timeS;
    if (lateS > MAX_LATE_S + TIME_SLACK_S) {
      throw this.error(
        `time runs backwards by ${Number(lateS.toPrecision(3))} s; sort the rows by time, or tell the runs apart in a run column`,
      );
    }
    if (lateS > 0) this.counts.lateRows++;
    else this.latestS = row.timeS;

    let place = waiting.length;
    while (place > 0 && waiting[place - 1].timeS > row.timeS) place--;
    waiting.splice(place, 0, row);
    this.release(run, this.latestS - MAX_LATE_S - TIME_SLACK_S);
    // 0.1 s touches at most three cycles.
    if (waiting.length > 3 * MAX_ROWS_PER_CYCLE) throw this.error(tooManyRows());
  }

  end(): void {
    if (!this.run) return;
    this.release(this.run, Infinity);
    this.endStretch();
    this.endedRuns.add(this.run.name);
    this.latestS = -Infinity;
  }

  private startRun(row: LogRecord): LogRun {
    this.end();
    if (this.endedRuns.has(row.run)) {
      throw this.error(
        `run ${quoted(row.run)} comes back after another run; sort the rows by run, then time`,
      );
    }
    this.run = { name: row.run, index: this.counts.runs++, originS: row.timeS };
    return this.run;
  }

  private release(run: LogRun, beforeS: number): void {
    while (this.waiting.length > 0 && this.waiting[0].timeS < beforeS) {
      const row = this.waiting.shift() as LogRecord;
      if (this.stretch && row.timeS - this.releasedS > MAX_PAUSE_S + TIME_SLACK_S) {
        this.counts.pauses++;
        this.endStretch();
      }
      this.stretch ??= this.startStretch(run);
      this.stretch.add(row);
      this.releasedS = row.timeS;
    }
  }

  private endStretch(): void {
    this.stretch?.end();
    this.stretch = undefined;
  }
}

export const tooManyRows = (): string =>
  `more than ${MAX_ROWS_PER_CYCLE} rows fall in one 50 ms cycle; is the time in seconds?`;
