import { toCycles } from "../../sim/units.js";
import { reportsIn, type LineError, type LogRecord } from "../reading/record.js";
import { MAX_RECORDS_PER_CYCLE, tooManyRecords, type LogRun } from "../reading/sequencer.js";
import { Recording } from "./recording.js";

/** Plays records as the reports they are. Each belongs to the cycle nearest its time. */
export class RecordedReports extends Recording {
  private egoSpeedMps: number | undefined;
  private egoAccelMps2: number | undefined;
  private egoYawRateRadps: number | undefined;

  constructor(
    file: string,
    run: LogRun,
    startS: number,
    private readonly error: LineError,
  ) {
    super(file, run);
    this.index = toCycles(startS - run.originS);
  }

  protected *cyclesCompletedBy(record: LogRecord | undefined): Generator<void> {
    const openCycle = record ? toCycles(record.timeS - this.run.originS) : this.index + 1;
    for (; this.index < openCycle; this.index++) {
      this.reports = reportsIn(this.records);
      this.setEgo(this.egoSpeedMps, this.egoAccelMps2, this.egoYawRateRadps);
      yield;
      this.records = [];
    }
    if (record) this.gather(record);
  }

  private gather(record: LogRecord): void {
    const count = this.records.push(record);
    if (count > MAX_RECORDS_PER_CYCLE) throw this.error(tooManyRecords(), record.line);
    this.egoSpeedMps = record.egoSpeedMps ?? this.egoSpeedMps;
    this.egoAccelMps2 = record.egoAccelMps2 ?? this.egoAccelMps2;
    this.egoYawRateRadps = record.egoYawRateRadps ?? this.egoYawRateRadps;
    // A claim lasts until the next cycle that has records, so that a stale "ok" is never trusted.
    if (count === 1) this.status = undefined;
    if (record.status) this.status = { ...this.status, ...record.status };
  }
}
