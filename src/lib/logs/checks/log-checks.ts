import { withinHalfLane } from "../../arbiters/asking.js";
import type { Observer } from "../../evaluate/loop/loop.js";
import { THREAT_S } from "../../evaluate/measures/early-alerts.js";
import { ttcOf } from "../../guardian/reading.js";
import type { TrackReport } from "../../guardian/types.js";
import { toCycles, toSeconds } from "../../sim/units.js";
import { reportsIn, type LogRecord } from "../reading/record.js";
import { MAX_PAUSE_S } from "../reading/sequencer.js";
import type { RecordedCycle } from "../sources/recording.js";
import { Coverage, USABLE } from "./coverage.js";
import { RateCheck } from "./rate-check.js";

/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;
/** An object that is this near, or will be within a second, may next be at range 0. */
const NEAR_BUMPER_M = 6;
const PAUSE_CYCLES = toCycles(MAX_PAUSE_S);

const isBlind = ({ status, reports }: LogRecord): boolean =>
  !!status && reports.length === 0 && status.radar !== "ok" && status.camera !== "ok";

/** What a log holds, whichever arbiter it is played through. warnings.ts says what is amiss in it. */
export class LogChecks implements Observer<RecordedCycle> {
  readonly all = new Coverage();
  /** By themselves, so that a sound report of something harmless does not stand in for them. */
  readonly threats = new Coverage();
  readonly rates = new RateCheck();
  readonly cycles = { all: 0, withRecords: 0, withReports: 0, inPath: 0, withLead: 0 };
  /** Those with a pause on either side of their one time. */
  loneStretches = 0;
  blindRecords = 0;
  /** Ranges of exactly 0 that no object led up to. */
  zeroRanges = 0;
  /** Whether any report in path has another range than the one before. */
  rangeMoves = false;
  /** The first pause that began while an object was closing in. */
  cutOff: { timeS: number; ttcS: number } | undefined;

  private stretches = 0;
  private withRecordsBefore = 0;
  private nearBumperCycle = -Infinity;
  private earlier: TrackReport[] = [];
  private latest = { timeS: 0, ttcS: Infinity };

  /** The truth is interpolated and observed afresh, so only its presence matters. */
  constructor(readonly isTruth: boolean) {}

  get usableCycles(): number {
    return this.isTruth ? this.cycles.withLead : this.all.usable.countedCycles;
  }

  /** The mean time from one cycle with records to the next, pauses aside. */
  get stepS(): number {
    const { cycles, stretches } = this;
    return toSeconds(cycles.all - stretches) / (cycles.withRecords - stretches);
  }

  /** It runs on through every stretch of the log, with a gap between them. */
  private get cycle(): number {
    return this.cycles.all + this.stretches * (PAUSE_CYCLES + 1);
  }

  /** @param isPause Whether its run goes on. */
  endStretch(isPause: boolean): void {
    const wasClosingIn = this.cycle - this.threats.usable.to <= USABLE.gapCycles;
    if (isPause && wasClosingIn) this.cutOff ??= { ...this.latest };
    if (this.cycles.withRecords === this.withRecordsBefore + 1) this.loneStretches++;
    this.withRecordsBefore = this.cycles.withRecords;
    this.stretches++;
  }

  observe({ records, scene, timeS }: RecordedCycle): void {
    const { cycles } = this;
    cycles.all++;
    if (scene.lead) cycles.withLead++;
    if (records.length === 0) return;
    cycles.withRecords++;
    this.latest.timeS = timeS;
    for (const record of records) {
      this.rates.add(record);
      if (isBlind(record)) this.blindRecords++;
    }
    const reports = reportsIn(records);
    const inPath = reports.filter(withinHalfLane);
    if (reports.length > 0) cycles.withReports++;
    if (inPath.length > 0) this.observePath(inPath, timeS);
  }

  observeSkipped(cycle: RecordedCycle): void {
    this.observe(cycle);
  }

  private observePath(inPath: TrackReport[], timeS: number): void {
    const fresh = inPath.filter((report) => !this.isHeld(report) && !this.isMarker(report));
    const threats = fresh.filter((report) => ttcOf(report) < THREAT_S);
    this.cycles.inPath++;
    this.rangeMoves ||= inPath.some(
      ({ rangeM }) => rangeM !== (this.earlier[0] ?? inPath[0]).rangeM,
    );
    this.earlier = inPath;
    if (threats.length > 0) this.latest.ttcS = Math.min(...threats.map(ttcOf));
    if (!this.isTruth) this.all.add(this.cycle, timeS, fresh);
    this.threats.add(this.cycle, timeS, threats);
  }

  /** A logger that is faster than its sensor repeats the last report. */
  private isHeld({ sensor, rangeM, rangeRateMps }: TrackReport): boolean {
    if (this.isTruth || Math.abs(rangeRateMps) <= MOVING_MPS || rangeM === 0) return false;
    return this.earlier.some(
      (one) => one.sensor === sensor && one.rangeM === rangeM && one.rangeRateMps === rangeRateMps,
    );
  }

  /** Many loggers write a range of 0 for "no object". */
  private isMarker({ rangeM, rangeRateMps }: TrackReport): boolean {
    const isMarker = rangeM === 0 && this.cycle - this.nearBumperCycle > PAUSE_CYCLES;
    if (isMarker) this.zeroRanges++;
    else if (rangeM + Math.min(0, rangeRateMps) < NEAR_BUMPER_M) this.nearBumperCycle = this.cycle;
    return isMarker;
  }
}
