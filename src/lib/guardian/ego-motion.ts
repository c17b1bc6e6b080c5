import { CYCLE_S, type EgoState } from "./types.js";

/** More than tyres can give. Anything beyond it is a glitch in the speed signal. */
const MAX_ACCEL_MPS2 = 12;
/** Faster than any road car. */
const MAX_SPEED_MPS = 150;
/** Smooths differences of speed, which arrives in steps on most vehicle buses. */
const ACCEL_TIME_CONSTANT_S = 0.25;

/** The car's own motion, cleaned up. A missing or senseless state is simply not `known`. */
export class EgoMotion {
  known = false;
  speedMps = 0;
  accelMps2 = 0;
  curvaturePerM = 0;

  update(ego: EgoState | undefined): void {
    const speedMps = ego?.speedMps;
    if (typeof speedMps !== "number" || !(speedMps >= 0 && speedMps <= MAX_SPEED_MPS)) {
      this.known = false;
      this.speedMps = 0;
      this.accelMps2 = 0;
      return;
    }
    const given = ego?.accelMps2;
    const accelMps2 = Number.isFinite(given) ? (given as number) : this.accelFrom(speedMps);
    this.accelMps2 = Math.max(-MAX_ACCEL_MPS2, Math.min(MAX_ACCEL_MPS2, accelMps2));
    this.speedMps = speedMps;
    this.curvaturePerM = (ego?.yawRateRadps ?? 0) / Math.max(1, speedMps);
    this.known = true;
  }

  private accelFrom(speedMps: number): number {
    if (!this.known) return 0;
    const latestMps2 = (speedMps - this.speedMps) / CYCLE_S;
    return this.accelMps2 + ((latestMps2 - this.accelMps2) * CYCLE_S) / ACCEL_TIME_CONSTANT_S;
  }
}
