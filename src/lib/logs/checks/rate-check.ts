import { withinHalfLane } from "../../arbiters/asking.js";
import { SENSORS, type Sensor, type TrackReport } from "../../guardian/types.js";
import type { LogRecord } from "../reading/record.js";
import { USABLE } from "./coverage.js";

/** A window closes when the rate claims this much travel, or the range shows much more. */
const CLAIMED_M = 3;
const UNCLAIMED_M = 15;
/** A change slower than this allows is a sensor's bias, and says nothing of units. */
const MAX_WINDOW_S = 5;
/** Beyond either, the id has passed to another object. */
const MAX_GAP_S = 1.05;
const MAX_JUMP_M = 8;
const MAX_JUMP_MPS = 60;
const SAME_RATE_MPS = 3;
const SAME_RANGE_M = 4;
/** At contact the range stops while the rate goes on. */
const CONTACT_M = 3;
const MAX_OBJECTS = 1000;
/** Ghosts that happen to share an id look like a jumping object, but do not last. */
const MIN_STEPS = 5;

const MIN_EVIDENCE_M = 9;
/** The mildest slip of units is mph for m/s, a factor of 2.2. */
const TOLERATED_FACTOR = 1.9;

interface Window {
  startS: number;
  startRangeM: number;
  claimedM: number;
  steps: number;
  lastS: number;
  last: TrackReport;
}

/** Notices a range rate of the wrong sign or unit, a slip that would hide every threat. */
export class RateCheck {
  private readonly windows = new Map<string, Window>();
  private readonly sums = { radar: { claimedM: 0, seenM: 0 }, camera: { claimedM: 0, seenM: 0 } };
  private run = "";

  private latest: Window | undefined;

  add({ run, timeS, reports }: LogRecord): void {
    if (run !== this.run || this.windows.size > MAX_OBJECTS) this.windows.clear();
    if (run !== this.run) this.latest = undefined;
    this.run = run;
    for (const report of reports) {
      if (report.confidence >= USABLE.confidence && withinHalfLane(report))
        this.follow(timeS, report);
    }
  }

  warnings(): string[] {
    return SENSORS.flatMap((sensor) => this.warningFor(sensor) ?? []);
  }

  private follow(timeS: number, report: TrackReport): void {
    const key = report.sensor + report.objectId;
    let window = this.windows.get(key) ?? this.renamed(timeS, report);
    // A ghost that shares the id must not break the window of the object that came first.
    if (window?.lastS === timeS) return;
    if (!window || !this.extend(window, timeS, report)) {
      window = {
        startS: timeS,
        startRangeM: report.rangeM,
        claimedM: 0,
        steps: 0,
        lastS: timeS,
        last: report,
      };
    }
    this.windows.set(key, (this.latest = window));
  }

  /** Some loggers number every report afresh. A new id at the last report's rate is its object. */
  private renamed(timeS: number, report: TrackReport): Window | undefined {
    const { latest } = this;
    if (!latest || latest.lastS === timeS || latest.last.sensor !== report.sensor) return undefined;
    const isAlike =
      Math.abs(report.rangeRateMps - latest.last.rangeRateMps) < SAME_RATE_MPS &&
      Math.abs(report.rangeM - latest.last.rangeM) < SAME_RANGE_M;
    return isAlike ? { ...latest } : undefined;
  }

  /** Returns whether the window is still open. */
  private extend(window: Window, timeS: number, report: TrackReport): boolean {
    const stepS = timeS - window.lastS;
    const jumped = Math.abs(report.rangeM - window.last.rangeM) > MAX_JUMP_M + MAX_JUMP_MPS * stepS;
    if (jumped || stepS > MAX_GAP_S || timeS - window.startS > MAX_WINDOW_S) return false;
    if (report.rangeM < CONTACT_M) return false;
    window.claimedM += ((window.last.rangeRateMps + report.rangeRateMps) / 2) * stepS;
    window.lastS = timeS;
    window.last = report;
    if (++window.steps < MIN_STEPS) return true;

    const seenM = report.rangeM - window.startRangeM;
    if (Math.abs(window.claimedM) < CLAIMED_M && Math.abs(seenM) < UNCLAIMED_M) return true;
    const sums = this.sums[report.sensor];
    sums.claimedM += Math.abs(window.claimedM);
    sums.seenM += window.claimedM < 0 ? -seenM : seenM;
    return false;
  }

  private warningFor(sensor: Sensor): string | undefined {
    const { claimedM, seenM } = this.sums[sensor];
    if (Math.max(claimedM, Math.abs(seenM)) < MIN_EVIDENCE_M) return undefined;
    const ratio = seenM / claimedM;
    if (ratio > 1 / TOLERATED_FACTOR && ratio < TOLERATED_FACTOR) return undefined;
    const opening = `the ${sensor}'s range and range rate disagree`;
    if (ratio < 0 && claimedM >= CLAIMED_M) {
      return `${opening} in sign, which hides every threat. The rate must be negative when closing; map a closing speed with --column closing_speed_mps=COLUMN`;
    }
    return `${opening} in scale: the range moves ${Math.abs(seenM).toFixed(0)} m where the rate says ${claimedM.toFixed(0)} m. Check the units of range, rate and time, and map them as in --column range_rate_mps=COLUMN:km/h`;
  }
}
