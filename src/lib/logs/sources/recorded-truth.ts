import { RoadObject } from "../../sim/road/road-object.js";
import { viewOf } from "../../sim/road/view.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { Sensors } from "../../sim/sensors/sensors.js";
import { Sight } from "../../sim/sensors/sight.js";
import { CYCLES_PER_S, toSeconds } from "../../sim/units.js";
import type { LogRecord } from "../reading/record.js";
import { MAX_RECORDS_PER_CYCLE, TIME_SLACK_S, type LogRun } from "../reading/sequencer.js";
import { Recording } from "./recording.js";

/** Takes records as the truth about one lead, interpolates it to 20 Hz, and observes it with noise. */
export class RecordedTruth extends Recording {
  private readonly lead = new RoadObject({ name: "lead" });
  private readonly sight: Sight;
  private readonly sensors: Sensors;
  private previous: LogRecord | undefined;

  constructor(
    file: string,
    run: LogRun,
    startS: number,
    { model, seed }: { model: SensorModel; seed: number },
  ) {
    super(file, run);
    this.index = Math.ceil((startS - run.originS - TIME_SLACK_S) * CYCLES_PER_S) + 0;
    this.sight = new Sight(model);
    this.sensors = new Sensors(model, seed);
    this.reports = this.sensors.reports;
    this.status = this.sensors.status;
  }

  protected *cyclesCompletedBy(record: LogRecord | undefined): Generator<void> {
    if (!record) return;
    const from = this.previous ?? record;
    // A clock that stands still must not fill the memory.
    if (this.records.length < MAX_RECORDS_PER_CYCLE) this.records.push(record);

    for (; ; this.index++) {
      const timeS = this.run.originS + toSeconds(this.index);
      if (timeS > record.timeS + TIME_SLACK_S) break;
      if (timeS >= record.timeS - TIME_SLACK_S) this.observe(record, record, 0);
      else this.observe(from, record, (timeS - from.timeS) / (record.timeS - from.timeS));
      yield;
      this.records = [];
    }
    this.previous = record;
  }

  private observe(from: LogRecord, to: LogRecord, share: number): void {
    const mix = (a: number, b = a): number => a + (b - a) * share;
    const { lead, sensors } = this;
    const [before, after] = [from.reports.at(0), to.reports.at(0)];
    lead.present = before !== undefined;
    if (before) {
      lead.gapM = mix(before.rangeM, after?.rangeM);
      lead.speedMps = mix(before.rangeRateMps, after?.rangeRateMps);
    }
    const view = viewOf(lead, lead.gapM, -lead.speedMps);
    this.scene = { views: [view], lead: before && view };
    sensors.observe(this.sight.next(this.scene.views));
    this.firstGhost = sensors.realReports;
    this.setEgo(
      from.egoSpeedMps === undefined ? undefined : mix(from.egoSpeedMps, to.egoSpeedMps),
      from.egoAccelMps2 === undefined ? undefined : mix(from.egoAccelMps2, to.egoAccelMps2),
    );
  }
}
