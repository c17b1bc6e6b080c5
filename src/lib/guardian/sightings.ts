import type { Reading } from "./reading.js";
import { CYCLE_S } from "./types.js";

const NEVER = 1_000_000;
/** A channel's rate is held against its own range over about this long. */
const SLIP_S = 1;
const SLIP_SMOOTHING = 0.2;
const MAX_SLIP_GAP_CYCLES = 10;
/** A slip is a fault from this many SDs of the range, and until it is back under one. */
const SLIP_SD = 2.5;
/** However good the sensor, its point of reflection wanders over a car by about this much. */
const MIN_SLIP_M2 = 0.7 ** 2;
/** Sightings lost for each cycle in which the channel overlooks an object that it has begun on. */
const MISS_COST = 2;

/** What one channel has said about one track. */
export class Sightings {
  /** Cycles with a usable reading, since the channel's last long silence. */
  count = 0;
  silentCycles = NEVER;
  /** Cycles since the channel last said something new, not just the same numbers again. */
  staleCycles = NEVER;
  /** To be added to the channel's rate, for it to agree with its range. 0 for a sound channel. */
  rateFaultMps = 0;

  /** Where the channel's rates say that its range should be, and how far the range is from that. */
  private reckonedM = NaN;
  private slipM = NaN;
  private reckonings = 0;

  reset(): void {
    this.count = this.rateFaultMps = 0;
    this.silentCycles = this.staleCycles = NEVER;
  }

  age(dropoutCycles: number): void {
    this.staleCycles++;
    if (this.silentCycles++ > dropoutCycles) this.count = 0;
  }

  see(): void {
    this.count++;
    this.silentCycles = 0;
  }

  /** The channel has just reported other things, and not this. Once is its frame rate. */
  miss(): void {
    if (this.silentCycles > 1) this.count = Math.max(0, this.count - MISS_COST);
  }

  /** With `check`, the reading's rate is held against its range. Without, that starts afresh. */
  record(reading: Reading, check: boolean): void {
    if (!check || this.staleCycles > MAX_SLIP_GAP_CYCLES) {
      this.reckonedM = reading.rangeM;
      this.slipM = this.rateFaultMps = 0;
      this.reckonings = 1;
    } else if (reading.repeats === 0) this.reckon(reading);
    if (reading.repeats === 0) this.staleCycles = 0;
    this.see();
  }

  private reckon({ rangeM, rangeRateMps, rangeM2 }: Reading): void {
    const sinceS = this.staleCycles * CYCLE_S;
    const reckonedM = this.reckonedM + rangeRateMps * sinceS;
    const offM = rangeM - reckonedM;
    // A plain mean at first, so that an error in the first range is not taken for a slip.
    const young = ++this.reckonings * sinceS < SLIP_S;
    this.reckonedM = reckonedM + (young ? offM / this.reckonings : (offM * sinceS) / SLIP_S);
    const slipM = (this.slipM += (offM - this.slipM) * SLIP_SMOOTHING);
    const sds = this.rateFaultMps === 0 ? SLIP_SD : 1;
    const faulty = slipM * slipM > sds * sds * (rangeM2 > MIN_SLIP_M2 ? rangeM2 : MIN_SLIP_M2);
    this.rateFaultMps = faulty ? slipM / SLIP_S : 0;
  }
}
