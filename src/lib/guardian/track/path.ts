import type { EgoMotion } from "../check/ego-motion.js";
import { CYCLE_S } from "../types.js";

/** At a crawl, yaw rate over speed is mostly the gyro's error. */
const MIN_TURNING_MPS = 2;
/** The path is followed until it has turned this far: the sine of 64°. */
const MAX_TURN = 0.9;
/** A bend outlasts this, and a driver's weaving does not. */
const BEND_S = 2;
/** Steering that is not a bend is undone in about this long. */
const CORRECTION_S = 0.5;
/** A driver undoes some of the weaving, so the path is doubted by less than one SD of the steering. */
const DOUBT_SD = 0.5;

/** Where the car is going, and how unsure that is. With no yaw rate it is straight. */
export class Path {
  /** As the car is steering now. Left positive. */
  curvaturePerM = 0;

  private meanPerM = NaN;
  private variancePerM2 = 0;
  /** The share of the steering that has not been steady, and the distance in which that is undone. */
  private unsteadyShare = 0;
  private correctionM = NaN;

  update({ hasYawRate, yawRateRadps, speedMps }: EgoMotion, gyroOffsetRadps: number): void {
    if (!hasYawRate) {
      this.curvaturePerM = this.variancePerM2 = 0;
      this.meanPerM = NaN;
      return;
    }
    const turningMps = Math.max(speedMps, MIN_TURNING_MPS);
    this.curvaturePerM = (yawRateRadps - gyroOffsetRadps) / turningMps;
    if (Number.isNaN(this.meanPerM)) this.meanPerM = this.curvaturePerM;
    const offPerM = this.curvaturePerM - this.meanPerM;
    this.meanPerM += offPerM * (CYCLE_S / BEND_S);
    this.variancePerM2 += (offPerM * offPerM - this.variancePerM2) * (CYCLE_S / BEND_S);
    this.unsteadyShare =
      this.variancePerM2 / (this.variancePerM2 + this.meanPerM * this.meanPerM) || 0;
    this.correctionM = CORRECTION_S * turningMps;
  }

  /** How far to the left the path has gone, `rangeM` ahead. */
  lateralM(rangeM: number): number {
    const sine = this.turnAt(rangeM);
    return sine === 0 ? 0 : (sine * rangeM) / (1 + Math.sqrt(1 - sine * sine));
  }

  /** The metres that it goes to the left there for each metre ahead. */
  slope(rangeM: number): number {
    const sine = this.turnAt(rangeM);
    return sine === 0 ? 0 : sine / Math.sqrt(1 - sine * sine);
  }

  /** The doubt in `lateralM`, from how the steering has varied of late. */
  doubtM(rangeM: number): number {
    return (DOUBT_SD * Math.sqrt(this.variancePerM2) * rangeM * rangeM) / 2;
  }

  /** Far off, only steering that has been steady is taken for a bend. */
  private turnAt(rangeM: number): number {
    if (this.curvaturePerM === 0 || rangeM <= 0) return 0;
    const undone = (this.unsteadyShare * rangeM) / (rangeM + this.correctionM);
    return Math.max(-MAX_TURN, Math.min(MAX_TURN, this.curvaturePerM * (1 - undone) * rangeM));
  }
}
