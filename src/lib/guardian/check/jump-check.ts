import { CYCLE_S } from "../types.js";

/** A wheel takes this long to settle, and with it any acceleration that is worked out from it. */
const SETTLING_S = 1.3;

/** How fast a car can change one of its signals, and the step that a slow bus may add. */
export interface Slew {
  risePerS: number;
  fallPerS: number;
  step: number;
}

/** A signal that changes faster than a car can is wrong, as is the speed of a wheel that spins. */
export class JumpCheck {
  /** As near to the signal as the car could have come. */
  private reachable = NaN;
  private beforeJump = NaN;
  private settlingS = 0;

  constructor(private readonly slew: Slew) {}

  get distrusts(): boolean {
    return this.settlingS > 0;
  }

  /** The signal or, for a while after a jump, its value before that. NaN is a gap in it. */
  vet(signal: number): number {
    const { risePerS, fallPerS, step } = this.slew;
    const least = this.reachable - fallPerS * CYCLE_S;
    const most = this.reachable + risePerS * CYCLE_S;
    // More jumps do not prolong the wait, or a signal that keeps glitching would be held for ever.
    this.settlingS = Number.isNaN(signal) ? 0 : this.settlingS - CYCLE_S;
    if (!this.distrusts) this.beforeJump = this.reachable;
    this.reachable = signal < least ? least : signal > most ? most : signal;
    if (!this.distrusts && Math.abs(signal - this.reachable) > step) this.settlingS = SETTLING_S;
    return this.distrusts ? this.beforeJump : signal;
  }
}
