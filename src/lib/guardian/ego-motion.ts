import { within } from "./reading.js";
import { CYCLE_S, type EgoState } from "./types.js";

/** More than tyres can give. Anything beyond it is a glitch in the speed signal. */
const MAX_ACCEL_MPS2 = 12;
/** Faster than any road car. */
const MAX_SPEED_MPS = 150;
const MAX_YAW_RATE_RADPS = 2;
/** Smooths differences of speed, which arrives in steps on most vehicle buses, and the yaw rate. */
const SMOOTHING = CYCLE_S / 0.25;
/** At a crawl, yaw rate over speed is mostly the gyro's error. */
const MIN_TURNING_MPS = 2;
/** The path is followed until it has turned this far: the sine of 64°. */
const MAX_TURN = 0.9;

/** The car's own motion, cleaned up, and its path. A missing or senseless state is not `known`. */
export class EgoMotion {
  known = false;
  speedMps = 0;
  accelMps2 = 0;
  /** Whether a yaw rate is given. Without one the path is taken as straight. */
  knowsPath = false;
  /** Left positive. */
  curvaturePerM = 0;

  /** 0 unless the car is slowing. */
  get decelMps2(): number {
    return Math.max(0, -this.accelMps2);
  }

  update(ego: EgoState | undefined): void {
    if (ego === undefined && !this.known) return;
    const speedMps = ego?.speedMps;
    if (!within(speedMps, 0, MAX_SPEED_MPS)) {
      this.known = this.knowsPath = false;
      this.speedMps = this.accelMps2 = this.curvaturePerM = 0;
      return;
    }
    const { accelMps2: given, yawRateRadps } = ego as EgoState;
    const accelMps2 = Number.isFinite(given) ? (given as number) : this.accelFrom(speedMps);
    this.accelMps2 = Math.max(-MAX_ACCEL_MPS2, Math.min(MAX_ACCEL_MPS2, accelMps2));
    this.speedMps = speedMps;
    this.known = true;
    this.steer(yawRateRadps);
  }

  /** How far to the left the path has gone, `rangeM` ahead. */
  pathLateralM(rangeM: number): number {
    const sine = this.turnAt(rangeM);
    return (sine * rangeM) / (1 + Math.sqrt(1 - sine * sine));
  }

  /** The metres that it goes to the left there for each metre ahead. */
  pathSlope(rangeM: number): number {
    const sine = this.turnAt(rangeM);
    return sine / Math.sqrt(1 - sine * sine);
  }

  private turnAt(rangeM: number): number {
    return Math.max(-MAX_TURN, Math.min(MAX_TURN, this.curvaturePerM * rangeM));
  }

  private accelFrom(speedMps: number): number {
    if (!this.known) return 0;
    const latestMps2 = (speedMps - this.speedMps) / CYCLE_S;
    return this.accelMps2 + (latestMps2 - this.accelMps2) * SMOOTHING;
  }

  private steer(yawRateRadps: number | undefined): void {
    const given = within(yawRateRadps, -MAX_YAW_RATE_RADPS, MAX_YAW_RATE_RADPS);
    const latestPerM = given ? yawRateRadps / Math.max(this.speedMps, MIN_TURNING_MPS) : 0;
    this.curvaturePerM +=
      (latestPerM - this.curvaturePerM) * (given && this.knowsPath ? SMOOTHING : 1);
    this.knowsPath = given;
  }
}
