/** `[timeS, speedMps]` breakpoints, in time order. Linear between them and level beyond them. */
export type SpeedProfile = readonly (readonly [timeS: number, speedMps: number])[];

/** The distance covered from time 0, exactly. A profile that starts at rest before then counts from its start. */
export function distanceAt(profile: SpeedProfile, timeS: number): number {
  let distanceM = 0;
  let fromS = 0;
  let fromMps = profile[0][1];
  for (let i = 0; i < profile.length; i++) {
    const toS = profile[i][0];
    const toMps = profile[i][1];
    if (toS > timeS) {
      const thenMps = fromMps + ((toMps - fromMps) * (timeS - fromS)) / (toS - fromS);
      return distanceM + ((fromMps + thenMps) / 2) * (timeS - fromS);
    }
    distanceM += ((fromMps + toMps) / 2) * (toS - fromS);
    fromS = toS;
    fromMps = toMps;
  }
  return distanceM + fromMps * (timeS - fromS);
}

/** Follows a speed profile forwards in time, without searching its breakpoints at every step. */
export class SpeedFollower {
  speedMps = 0;
  accelMps2 = 0;
  /** The time of the breakpoint ahead. */
  nextS = -Infinity;

  private next = -1;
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
