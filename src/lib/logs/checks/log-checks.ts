import { withinHalfLane } from "../../arbiters/asking.js";
import type { Observer } from "../../evaluate/loop/loop.js";
import { THREAT_S } from "../../evaluate/measures/early-alerts.js";
import { ttcOf } from "../../guardian/check/reading.js";
import { SENSORS, type TrackReport } from "../../guardian/types.js";
import { fromKph, toSeconds } from "../../sim/units.js";
import { reportsIn, type LogRecord } from "../reading/record.js";
import type { RecordedCycle } from "../sources/recording.js";
import { Trails } from "../trails.js";
import { Coverage, flawOf, PAUSE_CYCLES, USABLE } from "./coverage.js";
import { RateCheck } from "./rate-check.js";
import { SceneryCheck } from "./scenery-check.js";

/** An object that is this near, or will be within a second, may next be at range 0. */
const NEAR_BUMPER_M = 6;
/** A car that is logged as faster than this has its speed in another unit. */
export const TOP_SPEED_KPH = 300;
const TOP_SPEED_MPS = fromKph(TOP_SPEED_KPH);

/** When the reports stopped, and how far from contact an object then was. */
interface LostApproach {
  timeS: number;
  ttcS: number;
}

const isBlind = ({ status, reports }: LogRecord): boolean =>
  !!status && reports.length === 0 && status.radar !== "ok" && status.camera !== "ok";

/** What a log holds, whichever arbiter it is played through. warnings.ts says what is amiss in it. */
export class LogChecks implements Observer<RecordedCycle> {
  readonly coverage = new Coverage();
  readonly rates = SENSORS.map((sensor) => new RateCheck(sensor));
  readonly scenery = new SceneryCheck();
  readonly cycles = {
    all: 0,
    withRecords: 0,
    withReports: 0,
    inPath: 0,
    withLead: 0,
    silent: 0,
    tooFast: 0,
  };
  /** Those with a pause on either side of their one time. */
  loneStretches = 0;
  blindRecords = 0;
  /** Ranges of exactly 0 that no object led up to. */
  zeroRanges = 0;
  /** Whether any report in path has another range than the first. */
  rangeMoves = false;
  /** The first pause that began while an object was closing in. */
  cutOff: LostApproach | undefined;
  /** The same for a time in which the log goes on, and says nothing of objects. */
  fellSilent: LostApproach | undefined;

  private trails = this.freshTrails();
  private stretches = 0;
  /** Since the last record that spoke of objects, if only to say that there were none. */
  private silentCycles = 0;
  private withRecordsBefore = 0;
  private nearBumperCycle = -Infinity;
  private firstRangeM: number | undefined;
  private lastTimeS = 0;
  private lastThreat = { cycle: -Infinity, ttcS: Infinity };

  /** The truth is interpolated and observed afresh, so only its presence matters. */
  constructor(private readonly isTruth: boolean) {}

  get usableCycles(): number {
    return this.isTruth ? this.cycles.withLead : this.coverage.usable.cycles;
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
    if (isPause) this.cutOff ??= this.approachAt(this.cycle, this.lastTimeS);
    if (this.cycles.withRecords === this.withRecordsBefore + 1) this.loneStretches++;
    this.withRecordsBefore = this.cycles.withRecords;
    this.stretches++;
    this.silentCycles = 0;
    this.trails = this.freshTrails();
  }

  observe({ records, scene, timeS, ego }: RecordedCycle): void {
    const { cycles } = this;
    cycles.all++;
    if (scene.lead) cycles.withLead++;
    this.silentCycles = records.some(({ slots }) => slots.length > 0) ? 0 : this.silentCycles + 1;
    if (this.silentCycles === PAUSE_CYCLES) this.beginSilence(timeS);
    if (this.silentCycles > PAUSE_CYCLES) cycles.silent++;
    if (ego && ego.speedMps > TOP_SPEED_MPS) cycles.tooFast++;
    if (records.length === 0) return;
    cycles.withRecords++;
    this.lastTimeS = timeS;
    this.scenery.ego = ego;
    for (const trails of this.trails) trails.follow(records);
    for (const record of records) if (isBlind(record)) this.blindRecords++;
    const reports = reportsIn(records);
    if (reports.length > 0) cycles.withReports++;
    if (reports.some(withinHalfLane)) cycles.inPath++;
    for (const report of reports) if (withinHalfLane(report)) this.observeInPath(report, timeS);
  }

  observeSkipped(cycle: RecordedCycle): void {
    this.observe(cycle);
  }

  /** A silence counts from its start, once it has lasted as long as a pause. */
  private beginSilence(timeS: number): void {
    this.cycles.silent += PAUSE_CYCLES;
    this.fellSilent ??= this.approachAt(this.cycle - PAUSE_CYCLES, timeS - toSeconds(PAUSE_CYCLES));
  }

  /** Undefined if nothing was closing in just then. */
  private approachAt(cycle: number, timeS: number): LostApproach | undefined {
    const { cycle: threatCycle, ttcS } = this.lastThreat;
    return cycle - threatCycle <= USABLE.gapCycles ? { timeS, ttcS } : undefined;
  }

  private freshTrails(): Pick<Trails<unknown>, "follow">[] {
    return SENSORS.flatMap((sensor, index) => [
      new Trails(sensor, this.rates[index]),
      new Trails(sensor, this.scenery),
    ]);
  }

  private observeInPath(report: TrackReport, timeS: number): void {
    const { coverage, cycle } = this;
    this.firstRangeM ??= report.rangeM;
    this.rangeMoves ||= report.rangeM !== this.firstRangeM;
    if (coverage.isHeld(report, cycle) || this.isMarker(report)) return;
    if (!this.isTruth) coverage.add(report, cycle, timeS);
    const ttcS = ttcOf(report);
    const isBelieved = this.isTruth || !flawOf(report);
    if (isBelieved && ttcS < THREAT_S) this.lastThreat = { cycle, ttcS };
  }

  /** Many loggers write a range of 0 for "no object". */
  private isMarker({ rangeM, rangeRateMps }: TrackReport): boolean {
    const isMarker = rangeM === 0 && this.cycle - this.nearBumperCycle > PAUSE_CYCLES;
    if (isMarker) this.zeroRanges++;
    else if (rangeM + Math.min(0, rangeRateMps) < NEAR_BUMPER_M) this.nearBumperCycle = this.cycle;
    return isMarker;
  }
}
