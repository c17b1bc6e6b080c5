import type { SpeedProfile } from "./script.js";

/** Follows a speed profile forwards in time, without searching its breakpoints at every step. */
export class SpeedFollower {
  speedMps = 0;
  accelMps2 = 0;

  /** The breakpoint ahead. */
  private next = -1;
  private nextS = -Infinity;
  private nextMps = 0;

  constructor(private readonly profile: SpeedProfile) {
    this.moveTo(0);
  }

  moveTo(timeS: number): void {
    while (timeS >= this.nextS) this.passBreakpoint();
    const { accelMps2, nextMps } = this;
    this.speedMps = accelMps2 === 0 ? nextMps : nextMps - accelMps2 * (this.nextS - timeS);
  }

  private passBreakpoint(): void {
    const [toS, toMps] = this.profile.at(++this.next) ?? [Infinity, this.nextMps];
    // An infinite span, before the first breakpoint or after the last, gives no acceleration.
    this.accelMps2 = (toMps - this.nextMps) / (toS - this.nextS);
    this.nextS = toS;
    this.nextMps = toMps;
  }
}
