import type { SensorStatus, TrackReport } from "../../guardian/types.js";
import { toCycles } from "../../sim/units.js";
import type { LineError, LogRecord } from "../reading/record.js";
import type { Player } from "./player.js";
import { MAX_RECORDS_PER_CYCLE, tooManyRecords, type Stretch } from "../reading/sequencer.js";

/** Plays records as the reports they are. Each belongs to the cycle nearest its time. */
export class RecordedCycles implements Stretch {
  private cycle: number | undefined;
  private reports: TrackReport[] = [];
  private records = 0;
  private egoSpeedMps: number | undefined;
  private egoAccelMps2: number | undefined;
  private egoYawRateRadps: number | undefined;
  private status: SensorStatus | undefined;

  constructor(
    private readonly player: Player,
    private readonly error: LineError,
  ) {}

  add(record: LogRecord): void {
    const cycle = toCycles(record.timeS - this.player.run.originS);
    for (this.cycle ??= cycle; this.cycle < cycle; this.cycle++) this.play(this.cycle);
    if (++this.records > MAX_RECORDS_PER_CYCLE) throw this.error(tooManyRecords(), record.line);
    this.reports.push(...record.reports);
    this.egoSpeedMps = record.egoSpeedMps ?? this.egoSpeedMps;
    this.egoAccelMps2 = record.egoAccelMps2 ?? this.egoAccelMps2;
    this.egoYawRateRadps = record.egoYawRateRadps ?? this.egoYawRateRadps;
    // A claim lasts until the next cycle that has records, so that a stale "ok" is never trusted.
    if (this.records === 1) this.status = undefined;
    if (record.status) this.status = { ...this.status, ...record.status };
  }

  end(): void {
    if (this.cycle !== undefined) this.play(this.cycle);
    this.player.end();
  }

  private play(cycle: number): void {
    const { reports, egoSpeedMps, egoAccelMps2, egoYawRateRadps, status } = this;
    this.player.play({
      cycle,
      reports,
      firstGhost: Infinity,
      lead: null,
      egoSpeedMps,
      egoAccelMps2,
      egoYawRateRadps,
      status,
    });
    this.reports = [];
    this.records = 0;
  }
}
