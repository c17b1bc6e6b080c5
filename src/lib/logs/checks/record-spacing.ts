import { withinHalfLane } from "../../arbiters/asking.js";
import type { TrackReport } from "../../guardian/types.js";
import type { LogRecord } from "../reading/record.js";

/** How a log's records are spaced, and what they hold. An instant is all that share one time. */
export class RecordSpacing {
  instants = 0;
  instantsWithReports = 0;
  instantsInPath = 0;
  /** Records with no report in which a sensor says that it is blind, and none says that it works. */
  blindRecords = 0;
  /** Instants with a pause on either side. */
  loneInstants = 0;
  /** Reports of one object at a time that has already placed it elsewhere. */
  repeats = 0;
  /** The last step of the clock, shared among the records that it stood still for. */
  recordStepS = 0;
  /** Whether any report in path has another range than the first. */
  rangeMoves = false;

  private steps = 0;
  private steppedS = 0;
  private instant: { timeS: number; records: number; any: boolean; inPath: boolean } | undefined;
  private instantsInStretch = 0;
  private previous: TrackReport | undefined;

  /** Zero when the clock never moves within a stretch. */
  get meanStepS(): number {
    return this.steps > 0 ? this.steppedS / this.steps : 0;
  }

  add({ timeS, reports, status }: LogRecord): void {
    if (status && reports.length === 0 && status.radar !== "ok" && status.camera !== "ok") {
      this.blindRecords++;
    }
    const instant = this.instant?.timeS === timeS ? this.instant : this.startInstant(timeS);
    instant.records++;
    if (reports.length > 0 && !instant.any) this.instantsWithReports++;
    instant.any ||= reports.length > 0;
    for (const report of reports) {
      if (!withinHalfLane(report)) continue;
      const { previous = report } = this;
      const moved = report.rangeM !== previous.rangeM;
      const isSame = report.sensor === previous.sensor && report.objectId === previous.objectId;
      if (!instant.inPath) this.instantsInPath++;
      else if (isSame && moved && Math.abs(report.rangeRateMps - previous.rangeRateMps) < 2) {
        this.repeats++;
      }
      instant.inPath = true;
      this.rangeMoves ||= moved;
      this.previous = report;
    }
  }

  endStretch(): void {
    if (this.instantsInStretch === 1) this.loneInstants++;
    this.instantsInStretch = 0;
    this.instant = undefined;
  }

  private startInstant(timeS: number): NonNullable<RecordSpacing["instant"]> {
    if (this.instant) {
      const stepS = timeS - this.instant.timeS;
      this.steps++;
      this.steppedS += stepS;
      this.recordStepS = stepS / this.instant.records;
    }
    this.instants++;
    this.instantsInStretch++;
    return (this.instant = { timeS, records: 0, any: false, inPath: false });
  }
}
