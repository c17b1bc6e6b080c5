import type { SettingTable, ValuesOf } from "../../guardian/setting-table.js";
import type { Decision } from "../../guardian/types.js";
import { CYCLE_S } from "../units.js";

// prettier-ignore
export const CAR_SETTINGS = {
  deadTimeS: {
    default: 0.2, min: 0, max: 2, unit: "s",
    reason: "From a decision until the brake starts to follow it, to the nearest 0.01 s.",
  },
  jerkMps3: {
    default: 25, min: 1, max: 1000, unit: "m/s³",
    reason: "How fast deceleration builds, and how fast it falls away.",
  },
  decelMps2: {
    default: 9, min: 0.5, max: 15, unit: "m/s²",
    reason: "Full automatic braking on a dry road.",
  },
} satisfies SettingTable;

export type CarSettings = ValuesOf<typeof CAR_SETTINGS>;

/** A driver robot. It starts braking `reactionS` after the first alert and never lets go. */
export interface Driver {
  reactionS: number;
  rampS: number;
  decelMps2: number;
}

export const TICKS_PER_CYCLE = 5;
export const TICK_S = CYCLE_S / TICKS_PER_CYCLE;

/** The brake follows each decision after a dead time, within a jerk limit. There is no throttle. */
export class Car {
  speedMps = 0;
  travelledM = 0;
  peakDecelMps2 = 0;

  private decelMps2 = 0;
  private ticks = 0;
  private firstAlertTick = Infinity;
  /** The braking asked for, in each tick still inside the dead time. */
  private readonly pendingMps2: number[];
  private oldest = 0;

  constructor(
    speedMps: number,
    private readonly settings: CarSettings,
    private readonly driver?: Driver,
  ) {
    this.speedMps = speedMps;
    this.pendingMps2 = new Array<number>(Math.round(settings.deadTimeS / TICK_S) + 1).fill(0);
  }

  get accelMps2(): number {
    return this.speedMps > 0 && this.decelMps2 > 0 ? -this.decelMps2 : 0;
  }

  /** Moves on by one tick under `decision`. Brake gives `askedMps2`, up to the car's limit. */
  tick(decision: Decision, askedMps2 = Infinity): void {
    const { pendingMps2, settings } = this;
    if (decision !== "NoAction") this.firstAlertTick = Math.min(this.firstAlertTick, this.ticks);
    pendingMps2[this.oldest] = decision === "Brake" ? Math.min(askedMps2, settings.decelMps2) : 0;
    if (++this.oldest === pendingMps2.length) this.oldest = 0;
    this.ticks++;
    const demandMps2 = Math.max(pendingMps2[this.oldest], this.driverDemandMps2());

    if (demandMps2 === 0 && this.decelMps2 === 0) {
      this.travelledM += this.speedMps * TICK_S;
      return;
    }

    const maxChangeMps2 = settings.jerkMps3 * TICK_S;
    const changeMps2 = Math.max(
      -maxChangeMps2,
      Math.min(maxChangeMps2, demandMps2 - this.decelMps2),
    );
    const speedMps = Math.max(0, this.speedMps - (this.decelMps2 + changeMps2 / 2) * TICK_S);
    this.travelledM += ((this.speedMps + speedMps) / 2) * TICK_S;
    this.decelMps2 += changeMps2;
    this.speedMps = speedMps;
    this.peakDecelMps2 = Math.max(this.peakDecelMps2, -this.accelMps2);
  }

  private driverDemandMps2(): number {
    if (this.driver === undefined) return 0;
    const { reactionS, rampS, decelMps2 } = this.driver;
    const brakingTicks = this.ticks - this.firstAlertTick - Math.round(reactionS / TICK_S);
    return brakingTicks > 0 ? decelMps2 * Math.min(1, (brakingTicks * TICK_S) / rampS) : 0;
  }
}
