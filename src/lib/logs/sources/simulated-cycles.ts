import type { Sensors } from "../../sim/sensors/sensors.js";
import { RoadObject } from "../../sim/road/road-object.js";
import { CYCLES_PER_S, toSeconds } from "../../sim/units.js";
import type { LineError, LogRecord } from "../reading/record.js";
import type { Player } from "./player.js";
import { TIME_SLACK_S, type Stretch } from "../reading/sequencer.js";

/** Takes records as the truth about one lead, interpolates it to 20 Hz, and observes it with noise. */
export class SimulatedCycles implements Stretch {
  private previous: LogRecord | undefined;
  private cycle = 0;
  private readonly lead = { ...new RoadObject({ name: "lead" }).target, lateralM: 0 };

  constructor(
    private readonly player: Player,
    private readonly sensors: Sensors,
    private readonly error: LineError,
  ) {}

  add(record: LogRecord): void {
    const { originS } = this.player.run;
    const from = this.previous ?? record;
    if (!this.previous)
      this.cycle = Math.ceil((record.timeS - originS - TIME_SLACK_S) * CYCLES_PER_S) + 0;
    this.requireOneLead(from.timeS === record.timeS ? from : record, record);
    record.egoSpeedMps ??= from.egoSpeedMps;
    record.egoAccelMps2 ??= from.egoAccelMps2;

    for (; ; this.cycle++) {
      const timeS = originS + toSeconds(this.cycle);
      if (timeS > record.timeS + TIME_SLACK_S) break;
      if (timeS >= record.timeS - TIME_SLACK_S) this.play(record, record, 0);
      else this.play(from, record, (timeS - from.timeS) / (record.timeS - from.timeS));
    }
    this.previous = record;
  }

  end(): void {
    this.player.end();
  }

  private play(from: LogRecord, to: LogRecord, share: number): void {
    const mix = (a: number, b = a): number => a + (b - a) * share;
    const { lead, sensors } = this;
    const [before, after] = [from.reports.at(0), to.reports.at(0)];
    lead.exposed = before !== undefined;
    if (before) {
      lead.rangeM = mix(before.rangeM, after?.rangeM);
      lead.closingMps = -mix(before.rangeRateMps, after?.rangeRateMps);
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

  private requireOneLead(first: LogRecord, { reports, line }: LogRecord): void {
    const [a, b] = [first.reports.at(0), reports.at(0)];
    if (reports.length <= 1 && a?.rangeM === b?.rangeM && a?.rangeRateMps === b?.rangeRateMps)
      return;
    throw this.error(
      "a second object at the same time; simulated sensors need the truth about one lead, on a clock that tells its records apart",
      line,
    );
  }
}
