import type { SettingTable, ValuesOf } from "../../guardian/setting-table.js";
import type { Decision } from "../../guardian/types.js";
import { TICK_S } from "../units.js";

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

/** The brake follows each decision after a dead time, within a jerk limit. There is no throttle. */
export class Car {
  speedMps: number;
  travelledM = 0;
  /** Of that, in the latest tick. */
  stepM = 0;
  peakDecelMps2 = 0;

  private decelMps2 = 0;
  private askedMps2 = 0;
  /** Until the first alert nothing can brake, so a tick has little to do. */
  private alerted = false;
  private ticksSinceAlert = 0;
  /** The braking asked for, in each tick still inside the dead time. It is a ring. */
  private readonly pendingMps2: number[] = [];
  private oldest = 0;

  constructor(
    speedMps: number,
    readonly settings: CarSettings,
    private readonly driver?: Driver,
  ) {
    this.speedMps = speedMps;
    for (let tick = 0; tick <= Math.round(settings.deadTimeS / TICK_S); tick++) {
      this.pendingMps2.push(0);
    }
  }

  get accelMps2(): number {
    return this.speedMps > 0 && this.decelMps2 > 0 ? -this.decelMps2 : 0;
  }

  /** Takes the decision for the ticks to come. Brake gives `askedMps2`, up to the car's limit. */
  obey(decision: Decision, askedMps2 = Infinity): void {
    if (decision !== "NoAction") this.alerted = true;
    this.askedMps2 = decision === "Brake" ? Math.min(askedMps2, this.settings.decelMps2) : 0;
  }

  tick(): void {
    const { speedMps: beforeMps, travelledM: beforeM } = this;
    if (beforeMps > 0 && this.alerted === true) this.followDemand();
    this.travelledM = beforeM + ((beforeMps + this.speedMps) / 2) * TICK_S;
    this.stepM = this.travelledM - beforeM;
  }

  private followDemand(): void {
    const { pendingMps2, decelMps2 } = this;
    pendingMps2[this.oldest] = this.askedMps2;
    if (++this.oldest === pendingMps2.length) this.oldest = 0;
    this.ticksSinceAlert++;
    let demandMps2 = pendingMps2[this.oldest];
    if (this.driver !== undefined) demandMps2 = Math.max(demandMps2, this.demandOf(this.driver));

    const maxChangeMps2 = this.settings.jerkMps3 * TICK_S;
    let changeMps2 = demandMps2 - decelMps2;
    if (changeMps2 > maxChangeMps2) changeMps2 = maxChangeMps2;
    else if (changeMps2 < -maxChangeMps2) changeMps2 = -maxChangeMps2;
    const speedMps = this.speedMps - (decelMps2 + changeMps2 / 2) * TICK_S;
    this.decelMps2 = decelMps2 + changeMps2;
    this.speedMps = speedMps > 0 ? speedMps : 0;
    if (speedMps > 0 && this.decelMps2 > this.peakDecelMps2) this.peakDecelMps2 = this.decelMps2;
  }

  private demandOf({ reactionS, rampS, decelMps2 }: Driver): number {
    const brakingTicks = this.ticksSinceAlert - Math.round(reactionS / TICK_S);
    return brakingTicks > 0 ? decelMps2 * Math.min(1, (brakingTicks * TICK_S) / rampS) : 0;
  }
}
