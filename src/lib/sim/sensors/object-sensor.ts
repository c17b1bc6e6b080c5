import type { TrackReport } from "../../guardian/types.js";
import type { Random } from "../random.js";
import type { ObjectView } from "../road/view.js";
import { Drifts, Dropouts } from "./errors.js";
import type { ChannelModel } from "./model.js";

/** What both channels draw from. The order of the draws is stored data: a seed replays it. */
export interface Streams {
  /** White noise in range and rate, dropouts and ghosts. */
  noise: Random;
  /** Undefined where the sensors give no lateral position. */
  lateral: Random | undefined;
  /** Undefined where nothing drifts. */
  drift: Random | undefined;
}

/** One channel, as it follows one object through a run. */
export class ObjectSensor {
  /** It is filled in afresh for each cycle. */
  readonly report: TrackReport;

  private readonly rangeSdM: number;
  private readonly rateSdMps: number;
  private readonly hasDetails: boolean;
  private readonly noise: Random;
  private readonly lateralNoise: Random | undefined;
  private readonly dropouts: Dropouts;
  private readonly drifts: Drifts | undefined;

  constructor(
    private readonly model: ChannelModel,
    objectId: number,
    streams: Streams,
  ) {
    this.report = {
      sensor: model.sensor,
      objectId,
      rangeM: NaN,
      rangeRateMps: NaN,
      confidence: NaN,
    };
    this.rangeSdM = model.range.whiteSd;
    this.rateSdMps = model.rate.whiteSd;
    this.hasDetails = streams.lateral !== undefined || model.drifts;
    this.noise = streams.noise;
    this.lateralNoise = streams.lateral;
    this.dropouts = new Dropouts(model.dropoutsPerCycle, model.dropoutMaxCycles, streams.noise);
    this.drifts = model.drifts ? new Drifts(model, streams.drift as Random) : undefined;
  }

  /** For an object in view. Returns whether there is a report in this cycle. */
  measure(view: ObjectView): boolean {
    const { report, noise, drifts } = this;
    if (drifts !== undefined) drifts.step();
    if (this.dropouts.hidesThisCycle()) return false;
    const rangeM = view.rangeM + this.rangeSdM * noise.normal();
    report.rangeRateMps = this.rateSdMps * noise.normal() - view.closingMps;
    report.confidence = view.confidence;
    report.rangeM = rangeM;
    if (this.hasDetails === true) this.addDetails(view);
    else if (rangeM < 0) report.rangeM = 0;
    return true;
  }

  /** All that goes beyond white noise on a range and its rate. */
  private addDetails(view: ObjectView): void {
    const { model, report, lateralNoise } = this;
    if (lateralNoise)
      report.lateralM = view.lateralM + model.lateral.whiteSd * lateralNoise.normal();
    this.drifts?.addTo(report, view);
    if (report.rangeM < 0) report.rangeM = 0;
    if (model.describesItself) model.describe(report, view.object.acrossM);
  }
}
