import type { CsvReader } from "../files/csv-reader.js";
import type { SensorStatus, TrackReport } from "../guardian/types.js";
import { toCycles } from "../sim/units.js";
import type { LogRecord } from "./log-reader.js";
import type { Player } from "./player.js";
import { MAX_ROWS_PER_CYCLE, tooManyRows, type Stretch } from "./sequencer.js";

/** Plays rows as the reports they are. Each belongs to the cycle nearest its time. */
export class RecordedCycles implements Stretch {
  private cycle: number | undefined;
  private reports: TrackReport[] = [];
  private rows = 0;
  private egoSpeedMps: number | undefined;
  private egoAccelMps2: number | undefined;
  private egoYawRateRadps: number | undefined;
  private status: SensorStatus | undefined;

  constructor(
    private readonly player: Player,
    private readonly error: CsvReader["error"],
  ) {}

  add(row: LogRecord): void {
    const cycle = toCycles(row.timeS - this.player.run.originS);
    for (this.cycle ??= cycle; this.cycle < cycle; this.cycle++) this.play(this.cycle);
    if (++this.rows > MAX_ROWS_PER_CYCLE) throw this.error(tooManyRows(), row.line);
    if (row.report) this.reports.push(row.report);
    this.egoSpeedMps = row.egoSpeedMps ?? this.egoSpeedMps;
    this.egoAccelMps2 = row.egoAccelMps2 ?? this.egoAccelMps2;
    this.egoYawRateRadps = row.egoYawRateRadps ?? this.egoYawRateRadps;
    // A claim lasts until the next cycle that has rows, so that a stale "ok" is never trusted.
    if (this.rows === 1) this.status = undefined;
    if (row.status) this.status = { ...this.status, ...row.status };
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
    this.rows = 0;
  }
}
