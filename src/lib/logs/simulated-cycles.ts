import type { CsvReader } from "../files/csv-reader.js";
import type { Sensors } from "../sim/sensors.js";
import { RoadObject } from "../sim/traffic.js";
import { CYCLES_PER_S, toSeconds } from "../sim/units.js";
import type { LogRecord } from "./log-reader.js";
import type { Player } from "./player.js";
import { TIME_SLACK_S, type Stretch } from "./sequencer.js";

/** Takes rows as the truth about one lead, interpolates it to 20 Hz, and observes it with noise. */
export class SimulatedCycles implements Stretch {
  private previous: LogRecord | undefined;
  private cycle = 0;
  private readonly lead = { ...new RoadObject({ name: "lead" }).target, lateralM: 0 };

  constructor(
    private readonly player: Player,
    private readonly sensors: Sensors,
    private readonly error: CsvReader["error"],
  ) {}

  add(row: LogRecord): void {
    const { originS } = this.player.run;
    const from = this.previous ?? row;
    if (!this.previous)
      this.cycle = Math.ceil((row.timeS - originS - TIME_SLACK_S) * CYCLES_PER_S) + 0;
    if (from.timeS === row.timeS) this.requireOneLead(from, row);
    row.egoSpeedMps ??= from.egoSpeedMps;
    row.egoAccelMps2 ??= from.egoAccelMps2;

    for (; ; this.cycle++) {
      const timeS = originS + toSeconds(this.cycle);
      if (timeS > row.timeS + TIME_SLACK_S) break;
      if (timeS >= row.timeS - TIME_SLACK_S) this.play(row, row, 0);
      else this.play(from, row, (timeS - from.timeS) / (row.timeS - from.timeS));
    }
    this.previous = row;
  }

  end(): void {
    this.player.end();
  }

  private play(from: LogRecord, to: LogRecord, share: number): void {
    const mix = (a: number, b = a): number => a + (b - a) * share;
    const { lead, sensors } = this;
    lead.exposed = from.report !== null;
    if (from.report) {
      lead.rangeM = mix(from.report.rangeM, to.report?.rangeM);
      lead.closingMps = -mix(from.report.rangeRateMps, to.report?.rangeRateMps);
    }
    this.player.play({
      cycle: this.cycle,
      reports: sensors.observe([lead]),
      status: sensors.status,
      firstGhost: sensors.realReports,
      lead: lead.exposed ? lead : null,
      egoSpeedMps:
        from.egoSpeedMps === undefined ? undefined : mix(from.egoSpeedMps, to.egoSpeedMps),
      egoAccelMps2:
        from.egoAccelMps2 === undefined ? undefined : mix(from.egoAccelMps2, to.egoAccelMps2),
    });
  }

  private requireOneLead({ report: a }: LogRecord, { report: b, line }: LogRecord): void {
    if (a?.rangeM === b?.rangeM && a?.rangeRateMps === b?.rangeRateMps) return;
    throw this.error(
      "a second object at the same time; simulated sensors need the truth about one lead",
      line,
    );
  }
}
