import { withinHalfLane } from "../../arbiters/asking.js";
import type { Sensor, TrackReport } from "../../guardian/types.js";
import type { Sighting, Trail, TrailWatcher } from "../trails.js";
import { USABLE } from "./coverage.js";

/** A window closes when the rate claims this much travel, or the range shows much more. */
const CLAIMED_M = 3;
const UNCLAIMED_M = 15;
/** A change slower than this allows is a sensor's bias, and says nothing of units. */
const MAX_WINDOW_S = 5;
/** Beyond these, the id has passed to another object. */
const MAX_JUMP_M = 8;
const MAX_JUMP_MPS = 60;
/** At contact the range stops while the rate goes on. */
const CONTACT_M = 3;
/** Ghosts that happen to line up look like a jumping object, but do not last. */
const MIN_STEPS = 5;

const MIN_EVIDENCE_M = 9;
/** The mildest slip of units is mph for m/s, a factor of 2.2. */
const TOLERATED_FACTOR = 1.9;

interface Window {
  from: Sighting;
  claimedM: number;
  steps: number;
}

/** Notices that a sensor's range rate has the wrong sign or unit, a slip that would hide every threat. */
export class RateCheck implements TrailWatcher<Window> {
  /** Even a log of one record a second can show it. */
  readonly maxGapS = 1.05;

  private claimedM = 0;
  private seenM = 0;

  constructor(private readonly sensor: Sensor) {}

  wants(report: TrackReport): boolean {
    return report.confidence >= USABLE.confidence && withinHalfLane(report);
  }

  /** The rate is in doubt, so it cannot say where an object was heading. */
  mayFollow(last: Sighting, { timeS, report }: Sighting): boolean {
    return (
      Math.abs(report.rangeM - last.report.rangeM) <=
      MAX_JUMP_M + MAX_JUMP_MPS * (timeS - last.timeS)
    );
  }

  start(from: Sighting): Window {
    return { from, claimedM: 0, steps: 0 };
  }

  extend({ last, note: window }: Trail<Window>, next: Sighting): void {
    const goesOn = this.mayFollow(last, next) && this.staysOpen(window, last, next);
    if (!goesOn) Object.assign(window, this.start(next));
  }

  warning(): string | undefined {
    const { claimedM, seenM, sensor } = this;
    if (Math.max(claimedM, Math.abs(seenM)) < MIN_EVIDENCE_M) return undefined;
    const ratio = seenM / claimedM;
    if (ratio > 1 / TOLERATED_FACTOR && ratio < TOLERATED_FACTOR) return undefined;
    const opening = `the ${sensor}'s range and range rate disagree`;
    if (ratio < 0 && claimedM >= CLAIMED_M) {
      return `${opening} in sign, which hides every threat. The rate must be negative when closing; map a closing speed with --column closing_speed_mps=COLUMN`;
    }
    return `${opening} in scale: the range moves ${Math.abs(seenM).toFixed(0)} m where the rate says ${claimedM.toFixed(0)} m. Check the units of range, rate and time, and map them as in --column range_rate_mps=COLUMN:km/h`;
  }

  private staysOpen(window: Window, last: Sighting, { timeS, report }: Sighting): boolean {
    if (timeS - window.from.timeS > MAX_WINDOW_S || report.rangeM < CONTACT_M) return false;
    window.claimedM +=
      ((last.report.rangeRateMps + report.rangeRateMps) / 2) * (timeS - last.timeS);
    if (++window.steps < MIN_STEPS) return true;

    const seenM = report.rangeM - window.from.report.rangeM;
    if (Math.abs(window.claimedM) < CLAIMED_M && Math.abs(seenM) < UNCLAIMED_M) return true;
    this.claimedM += Math.abs(window.claimedM);
    this.seenM += window.claimedM < 0 ? -seenM : seenM;
    return false;
  }
}
