import { SENSORS, type Sensor, type SensorStatus } from "../../guardian/types.js";
import { CYCLES_PER_S } from "../../sim/units.js";
import { Held, HeldEgo, type Holding } from "../reading/held.js";
import { reportsIn, type LineError, type LogRecord } from "../reading/record.js";
import { MAX_RECORDS_PER_CYCLE, tooManyRecords, type LogRun } from "../reading/sequencer.js";
import { Recording } from "./recording.js";

const CYCLE_US = 1e6 / CYCLES_PER_S;

/** Plays records as the reports they are. Each belongs to the cycle nearest its time. */
export class RecordedReports extends Recording {
  private readonly held: HeldEgo;
  private readonly heldStatus: Record<Sensor, Held<SensorStatus[Sensor]>>;

  constructor(
    file: string,
    run: LogRun,
    startS: number,
    private readonly error: LineError,
    private readonly format: Holding,
  ) {
    super(file, run);
    const { holdS } = format;
    this.index = this.cycleOf(startS);
    this.held = new HeldEgo(holdS);
    this.heldStatus = { radar: new Held(holdS), camera: new Held(holdS) };
  }

  protected *cyclesCompletedBy(record: LogRecord | undefined): Generator<void> {
    const openCycle = record ? this.cycleOf(record.timeS) : this.index + 1;
    for (; this.index < openCycle; this.index++) {
      this.reports = reportsIn(this.records);
      const { timeS } = this;
      const { egoSpeedMps, egoAccelMps2, egoYawRateRadps } = this.held.at(timeS);
      this.setEgo(egoSpeedMps, egoAccelMps2, egoYawRateRadps);
      this.setStatus(timeS);
      yield;
      this.records = [];
    }
    if (record) this.gather(record);
  }

  private gather(record: LogRecord): void {
    const count = this.records.push(record);
    if (count > MAX_RECORDS_PER_CYCLE) throw this.error(tooManyRecords(), record.line);
    this.held.take(record);
    if (count === 1 && !this.format.holdsStatus)
      for (const sensor of SENSORS) this.heldStatus[sensor].forget();
    const { status, timeS } = record;
    if (status) for (const sensor of SENSORS) this.heldStatus[sensor].take(status[sensor], timeS);
  }

  private setStatus(timeS: number): void {
    let status: SensorStatus | undefined;
    for (const sensor of SENSORS) {
      const claim = this.heldStatus[sensor].at(timeS);
      if (claim) (status ??= {})[sensor] = claim;
    }
    this.status = status;
  }

  /** To the microsecond, so that a record half way between two cycles goes the same way on any clock. */
  private cycleOf(timeS: number): number {
    return Math.round(Math.round((timeS - this.run.originS) * 1e6) / CYCLE_US);
  }
}
