import { CYCLE_S } from "../types.js";
import type { Reading } from "./reading.js";

/** The rate is held against the range over about this long. */
const WINDOW_S = 1.5;
/** Smooths the range's own noise. */
const SLIP_SMOOTHING = 0.2;
/** A slip is a fault from this many SDs of the range, and until it is back under one. */
const SLIP_SD = 3;

/** Whether one channel's rate for one object agrees with how its own range changes. */
export class RateCheck {
  fails = false;
  /** To be added to the rate, for it to agree with the range. 0 unless it fails. */
  faultMps = 0;
  /** Where the rates say that the range should be, and how far the range is from that. */
  private reckonedM = NaN;
  private slipM = 0;
  private readings = 1;

  constructor(first: Reading) {
    this.reckonedM = first.rangeM;
  }

  add({ rangeM, rangeRateMps, gateRangeM2 }: Reading, sinceCycles: number): void {
    const sinceS = sinceCycles * CYCLE_S;
    // At contact the range stops, whatever the rate.
    const reckonedM = this.reckonedM + rangeRateMps * sinceS;
    const offM = rangeM - (this.reckonedM = reckonedM > 0 ? reckonedM : 0);
    // A plain mean at first, so that an error in the first range is not taken for a slip.
    this.reckonedM +=
      ++this.readings * sinceS < WINDOW_S ? offM / this.readings : (offM * sinceS) / WINDOW_S;
    const slipM = (this.slipM += (offM - this.slipM) * SLIP_SMOOTHING);
    this.fails = slipM * slipM > (this.fails ? 1 : SLIP_SD * SLIP_SD) * gateRangeM2;
    this.faultMps = this.fails ? slipM / WINDOW_S : 0;
  }
}
