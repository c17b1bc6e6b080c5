import type { LogRecord } from "./record.js";
import { TIME_SLACK_S } from "./sequencer.js";

/** How long a format's signals last. */
export interface Holding {
  holdS: number;
  /** If not, a sensor's claim lasts only until the next cycle that has records, so that a stale "ok" is never trusted. */
  holdsStatus: boolean;
  /** Whether its records are messages, each from one sender. */
  hasMessages: boolean;
}

/** The latest value of a signal that comes at its own rate, until it goes stale. */
export class Held<Value> {
  private value: Value | undefined = undefined;
  private takenS = -Infinity;

  constructor(private readonly holdS: number) {}

  /** A blank says nothing. */
  take(value: Value | undefined, timeS: number): void {
    if (value === undefined) return;
    this.value = value;
    this.takenS = timeS;
  }

  forget(): void {
    this.value = undefined;
  }

  at(timeS: number): Value | undefined {
    return timeS - this.takenS > this.holdS + TIME_SLACK_S ? undefined : this.value;
  }
}

export const EGO_SIGNALS = ["egoSpeedMps", "egoAccelMps2", "egoYawRateRadps"] as const;

/** The car's own signals. */
export class HeldEgo {
  private readonly speedMps: Held<number>;
  private readonly accelMps2: Held<number>;
  private readonly yawRateRadps: Held<number>;

  constructor(holdS: number) {
    [this.speedMps, this.accelMps2, this.yawRateRadps] = EGO_SIGNALS.map(
      () => new Held<number>(holdS),
    );
  }

  take({ timeS, egoSpeedMps, egoAccelMps2, egoYawRateRadps }: LogRecord): void {
    this.speedMps.take(egoSpeedMps, timeS);
    this.accelMps2.take(egoAccelMps2, timeS);
    this.yawRateRadps.take(egoYawRateRadps, timeS);
  }

  at(timeS: number): Pick<LogRecord, (typeof EGO_SIGNALS)[number]> {
    return {
      egoSpeedMps: this.speedMps.at(timeS),
      egoAccelMps2: this.accelMps2.at(timeS),
      egoYawRateRadps: this.yawRateRadps.at(timeS),
    };
  }
}
