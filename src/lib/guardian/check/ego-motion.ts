import { CYCLE_S, type EgoState } from "../types.js";
import { JumpCheck } from "./jump-check.js";
import { within } from "./reading.js";

/** More than tyres can give. */
const MAX_ACCEL_MPS2 = 12;
/** Faster than any road car. */
export const MAX_SPEED_MPS = 150;
const MAX_YAW_RATE_RADPS = 2;
/** Smooths differences of speed, which arrives in steps on most vehicle buses. */
const ACCEL_SMOOTHING_S = 0.25;

/** An engine gives no more than this, nor the sharpest swerve. */
const SPEED_SLEW = { risePerS: 5, fallPerS: MAX_ACCEL_MPS2, step: 1.5 };
const YAW_RATE_SLEW = { risePerS: 1, fallPerS: 1, step: 0.03 };

const limited = (accelMps2: number): number =>
  Math.max(-MAX_ACCEL_MPS2, Math.min(MAX_ACCEL_MPS2, accelMps2));

/** The next estimate of an acceleration that is not given. */
export const accelAfter = (beforeMps2: number, changeMps: number): number =>
  limited(beforeMps2 + (changeMps / CYCLE_S - beforeMps2) * (CYCLE_S / ACCEL_SMOOTHING_S));

/** The car's own motion, as far as it can be believed. A missing or senseless state is not `known`. */
export class EgoMotion {
  known = false;
  speedMps = 0;
  accelMps2 = 0;
  hasYawRate = false;
  /** 0 without one. It still has the gyro's offset. */
  yawRateRadps = 0;

  readonly speedCheck = new JumpCheck(SPEED_SLEW);
  readonly yawRateCheck = new JumpCheck(YAW_RATE_SLEW);

  /** 0 unless the car is slowing. */
  get decelMps2(): number {
    return Math.max(0, -this.accelMps2);
  }

  update(ego: EgoState | undefined): void {
    const { speedMps, accelMps2, yawRateRadps }: Partial<EgoState> = ego ?? {};
    const { speedMps: beforeMps, speedCheck, yawRateCheck } = this;
    const wasSound = this.known && !speedCheck.distrusts;
    this.known = within(speedMps, 0, MAX_SPEED_MPS);
    this.hasYawRate = this.known && within(yawRateRadps, -MAX_YAW_RATE_RADPS, MAX_YAW_RATE_RADPS);
    this.speedMps = speedCheck.vet(this.known ? (speedMps as number) : NaN) || 0;
    this.yawRateRadps = yawRateCheck.vet(this.hasYawRate ? (yawRateRadps as number) : NaN) || 0;
    if (!this.known || speedCheck.distrusts) this.accelMps2 = 0;
    else if (Number.isFinite(accelMps2)) this.accelMps2 = limited(accelMps2 as number);
    else if (wasSound) this.accelMps2 = accelAfter(this.accelMps2, this.speedMps - beforeMps);
  }
}
