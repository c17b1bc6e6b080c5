import { withinHalfLane } from "../../arbiters/asking.js";
import { THREAT_S } from "../../evaluate/measures/early-alerts.js";
import { ttcOf } from "../../guardian/reading.js";
import type { TrackReport } from "../../guardian/types.js";
import { toCycles } from "../../sim/units.js";
import { reportsIn } from "../reading/record.js";
import { MAX_PAUSE_S } from "../reading/sequencer.js";
import type { RecordedCycle } from "../sources/recording.js";
import { Coverage, USABLE } from "./coverage.js";

/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;
/** An object that is this near, or will be within a second, may next be at range 0. */
const NEAR_BUMPER_M = 6;
const PAUSE_CYCLES = toCycles(MAX_PAUSE_S);

/** What a log says of the car's path, whichever arbiter it is played through. */
export class PathCheck {
  readonly all = new Coverage();
  /** By themselves, so that a sound report of something harmless does not stand in for them. */
  readonly threats = new Coverage();
  /** Ranges of exactly 0 that no object led up to. */
  zeroRanges = 0;
  /** Reports that only repeat the last, as a logger's do when it is faster than its sensor. */
  heldReports = 0;
  /** The first pause that began while an object was closing in. */
  cutOff: { timeS: number; ttcS: number } | undefined;

  /** It runs on through every stretch of the log, with a gap between them. */
  private cycle = 0;
  private leadCycles = 0;
  private nearBumperCycle = -Infinity;
  private earlier: TrackReport[] = [];
  private latest = { timeS: 0, ttcS: Infinity };

  /** The truth is interpolated and observed afresh, so only its presence matters. */
  constructor(readonly isTruth: boolean) {}

  get usableCycles(): number {
    return this.isTruth ? this.leadCycles : this.all.usable.countedCycles;
  }

  startStretch(afterPause: boolean): void {
    const wasClosingIn = this.cycle - this.threats.usable.to <= USABLE.gapCycles;
    if (afterPause && wasClosingIn) this.cutOff ??= { ...this.latest };
    this.cycle += PAUSE_CYCLES + 1;
    this.earlier = [];
  }

  add({ records, scene, timeS }: RecordedCycle): void {
    const cycle = ++this.cycle;
    if (scene.lead) this.leadCycles++;
    this.latest.timeS = timeS;
    const inPath = reportsIn(records).filter(withinHalfLane);
    if (inPath.length === 0) return;
    const fresh = inPath.filter((report) => !this.isHeld(report) && !this.isMarker(report));
    const threats = fresh.filter((report) => ttcOf(report) < THREAT_S);
    this.earlier = inPath;
    if (threats.length > 0) this.latest.ttcS = Math.min(...threats.map(ttcOf));
    if (!this.isTruth) this.all.add(cycle, timeS, fresh);
    this.threats.add(cycle, timeS, threats);
  }

  private isHeld({ sensor, rangeM, rangeRateMps }: TrackReport): boolean {
    if (this.isTruth || Math.abs(rangeRateMps) <= MOVING_MPS || rangeM === 0) return false;
    const isHeld = this.earlier.some(
      (one) => one.sensor === sensor && one.rangeM === rangeM && one.rangeRateMps === rangeRateMps,
    );
    if (isHeld) this.heldReports++;
    return isHeld;
  }

  /** Many loggers write a range of 0 for "no object". */
  private isMarker({ rangeM, rangeRateMps }: TrackReport): boolean {
    const isMarker = rangeM === 0 && this.cycle - this.nearBumperCycle > PAUSE_CYCLES;
    if (isMarker) this.zeroRanges++;
    else if (rangeM + Math.min(0, rangeRateMps) < NEAR_BUMPER_M) this.nearBumperCycle = this.cycle;
    return isMarker;
  }
}
