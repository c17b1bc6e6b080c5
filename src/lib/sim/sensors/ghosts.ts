import type { TrackReport } from "../../guardian/types.js";
import { TARGET_BOX } from "../road/road-object.js";
import type { ChannelModel } from "./model.js";
import type { Streams } from "./object-sensor.js";

const MAX_ID = 8;
export const GHOST_RANGE_M = { min: 5, max: 120 };
const MAX_RATE_MPS = 10;
export const MIN_GHOST_CONFIDENCE = 0.05;

/** Reports with no object behind them. */
interface Ghost {
  report: TrackReport;
  /** Before the noise, which each cycle adds afresh to the report. */
  rangeM: number;
  lastCycle: number;
}

/** One channel's ghosts, which come by chance and last a cycle or a few. */
export class Ghosts {
  /** Until this cycle there are none. */
  dueCycle: number;

  private nextCycle: number;
  private readonly living: Ghost[] = [];

  constructor(
    readonly model: ChannelModel,
    private readonly streams: Streams,
  ) {
    this.dueCycle = this.nextCycle = streams.noise.cyclesBefore(model.ghostsPerCycle);
  }

  /** Call it in each cycle from `dueCycle` on. A blind channel's ghosts come and go unreported. */
  addTo(reports: TrackReport[], cycle: number): void {
    const { model, living } = this;
    if (cycle === this.nextCycle) {
      living.push(this.newGhost(cycle));
      this.nextCycle = cycle + 1 + this.streams.noise.cyclesBefore(model.ghostsPerCycle);
    }
    let kept = 0;
    for (const ghost of living) {
      if (cycle < model.blindCycle) reports.push(this.reportOf(ghost));
      if (ghost.lastCycle > cycle) living[kept++] = ghost;
    }
    while (living.length > kept) living.pop();
    this.dueCycle = kept > 0 ? cycle + 1 : this.nextCycle;
  }

  private newGhost(cycle: number): Ghost {
    const { sensor, ghostMaxCycles, ghostMaxConfidence, ghostsAsideM } = this.model;
    const { noise, lateral } = this.streams;
    const report: TrackReport = {
      sensor,
      objectId: noise.integer(1, MAX_ID),
      rangeM: noise.between(GHOST_RANGE_M.min, GHOST_RANGE_M.max),
      rangeRateMps: noise.between(-MAX_RATE_MPS, MAX_RATE_MPS),
      confidence: noise.between(MIN_GHOST_CONFIDENCE, ghostMaxConfidence),
    };
    const lastCycle = cycle + noise.integer(1, ghostMaxCycles) - 1;
    if (lateral) report.lateralM = lateral.between(-ghostsAsideM, ghostsAsideM);
    return { report, rangeM: report.rangeM, lastCycle };
  }

  /** It has every field that a real report has, and none so clean as to give it away. */
  private reportOf({ report, rangeM }: Ghost): TrackReport {
    const { model } = this;
    report.rangeM = Math.max(0, rangeM + model.range.whiteSd * this.streams.noise.normal());
    if (model.describesItself) model.describe(report, TARGET_BOX.widthM);
    return report;
  }
}
