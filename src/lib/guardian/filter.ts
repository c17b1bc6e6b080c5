import type { EgoMotion } from "./ego-motion.js";
import type { Reading } from "./reading.js";
import type { GuardianSettings } from "./settings.js";
import type { Sightings } from "./sightings.js";
import { CYCLE_S } from "./types.js";

type Car = Pick<EgoMotion, "accelMps2">;
type Tuning = Pick<GuardianSettings, "accelDriftMps2" | "newTrackAccelSdMps2">;

const DT = CYCLE_S;
const HALF_DT2 = (DT * DT) / 2;

// The covariance that white jerk of unit density adds in one cycle.
const Q_AA = DT;
const Q_VA = (DT * DT) / 2;
const Q_VV = (DT * DT * DT) / 3;
const Q_RA = (DT * DT * DT) / 6;
const Q_RV = (DT * DT * DT * DT) / 8;
const Q_RR = (DT * DT * DT * DT * DT) / 20;

/** Errors in the rate that keep one sign, above this mean in SDs, are a manoeuvre and not noise. */
const SURPRISE_SD = 1;
const SURPRISE_SMOOTHING = 0.5;
/** Acceleration may then wander up to this many times more, in variance, so that it catches up. */
const MANOEUVRE_GAIN = 20;
/** No brake builds faster in a cycle, so from a noisy sensor a larger step is an outlier. */
const MAX_ACCEL_STEP_MPS2 = 1.8;
const NOISY_RATE_M2PS2 = 0.3 ** 2;
/** The lasting acceleration is a mean over about 0.4 s. */
const LASTING_SMOOTHING = 0.13;
/** The usual variance of acceleration follows a rise slowly, as when a channel is lost. */
const USUAL_GROWTH = 1.03;
/**
 * A camera infers range and rate from an image. Its errors grow with range and last for many
 * cycles, so beside a radar it is weighed as if they were this share of the range.
 */
const CAMERA_ERROR_SHARE = 0.1;

/**
 * A constant-acceleration Kalman filter over range (r), range rate (v) and the object's
 * acceleration (a), as they are now. The car's own acceleration is a known input, so braking the
 * car does not look like the lead pulling away. With that input at zero, `accelMps2` is relative.
 */
export class MotionFilter {
  rangeM = NaN;
  rangeRateMps = NaN;
  accelMps2 = NaN;
  lastingAccelMps2 = NaN;

  // The upper triangle of the covariance.
  rr = NaN;
  vv = NaN;
  private aa = NaN;
  private usualAa = NaN;
  private rv = NaN;
  private ra = NaN;
  private va = NaN;

  private egoAccelMps2 = NaN;
  /** A running mean of the rate's errors, in SDs. It stays near 0 until the object manoeuvres. */
  private surprise = NaN;

  /** What the sensors' noise alone makes it. A manoeuvre does not widen it. */
  get accelSdMps2(): number {
    return Math.sqrt(this.usualAa);
  }

  /** Added to both variances of a reading from a camera that does not lead. */
  get cameraDoubt(): number {
    return (CAMERA_ERROR_SHARE * this.rangeM) ** 2;
  }

  start(first: Reading, { accelMps2: egoAccelMps2 }: Car, { newTrackAccelSdMps2 }: Tuning): void {
    this.rangeM = Math.max(0, first.rangeM + first.rangeRateMps * first.ageS);
    this.rangeRateMps = first.rangeRateMps - egoAccelMps2 * first.ageS;
    this.egoAccelMps2 = egoAccelMps2;
    this.rr = first.rangeM2;
    this.vv = first.rateM2ps2;
    this.aa = this.usualAa = newTrackAccelSdMps2 * newTrackAccelSdMps2;
    this.accelMps2 = this.lastingAccelMps2 = this.rv = this.ra = this.va = this.surprise = 0;
  }

  /** Moves the estimate on by one cycle. Range stops at contact. */
  predict({ accelMps2: egoAccelMps2 }: Car, { accelDriftMps2 }: Tuning): void {
    const relativeAccel = this.accelMps2 - egoAccelMps2;
    const rangeM = this.rangeM + this.rangeRateMps * DT + relativeAccel * HALF_DT2;
    this.rangeM = rangeM > 0 ? rangeM : 0;
    this.rangeRateMps += relativeAccel * DT;
    this.egoAccelMps2 = egoAccelMps2;
    this.lastingAccelMps2 += (this.accelMps2 - this.lastingAccelMps2) * LASTING_SMOOTHING;

    const { rr, rv, ra, vv, va, aa } = this;
    const grownAa = this.usualAa * USUAL_GROWTH;
    this.usualAa = aa < grownAa ? aa : grownAa;
    const excess = Math.abs(this.surprise) - SURPRISE_SD;
    let q = accelDriftMps2 * accelDriftMps2;
    if (excess > 0) q *= 1 + MANOEUVRE_GAIN * Math.min(1, excess);
    const rowR = rr + DT * rv + HALF_DT2 * ra;
    const rowV = rv + DT * vv + HALF_DT2 * va;
    const rowA = ra + DT * va + HALF_DT2 * aa;
    this.rr = rowR + DT * rowV + HALF_DT2 * rowA + q * Q_RR;
    this.rv = rowV + DT * rowA + q * Q_RV;
    this.ra = rowA + q * Q_RA;
    this.vv = vv + 2 * DT * va + DT * DT * aa + q * Q_VV;
    this.va = va + DT * aa + q * Q_VA;
    this.aa = aa + q * Q_AA;
  }

  /** What a reading of this age should show. */
  rangeAgoM(ageS: number): number {
    return this.rangeM - ((this.rangeRateMps + this.rateAgoMps(ageS)) / 2) * ageS;
  }

  rateAgoMps(ageS: number): number {
    return this.rangeRateMps - (this.accelMps2 - this.egoAccelMps2) * ageS;
  }

  /** Corrects the estimate. Only the channel that `leads` can show that the object manoeuvres. */
  update(reading: Reading, by: Sightings, leads: boolean): void {
    const { rr, rv, ra, vv, va } = this;
    const { ageS } = reading;
    const doubt = leads ? 0 : this.cameraDoubt;
    const rangeM2 = reading.rangeM2 + doubt;
    const rateM2ps2 = reading.rateM2ps2 + doubt;
    const rangeVariance = rr + rangeM2;
    const rateVariance = vv + rateM2ps2;
    const scale = 1 / (rangeVariance * rateVariance - rv * rv);

    // The gain: what each state takes from an error in range, and from an error in rate.
    const rByRange = (rr * rateVariance - rv * rv) * scale;
    const vByRange = (rv * rateVariance - vv * rv) * scale;
    const aByRange = (ra * rateVariance - va * rv) * scale;
    const rByRate = (rv * rangeVariance - rr * rv) * scale;
    const vByRate = (vv * rangeVariance - rv * rv) * scale;
    const aByRate = (va * rangeVariance - ra * rv) * scale;

    // The correction is to the state as it was when measured, and is carried on to now.
    const rangeError = reading.rangeM - this.rangeAgoM(ageS);
    const rateError = reading.rangeRateMps + by.rateFaultMps - this.rateAgoMps(ageS);
    const rateChange = vByRange * rangeError + vByRate * rateError;
    let accelChange = aByRange * rangeError + aByRate * rateError;
    if (Math.abs(accelChange) > MAX_ACCEL_STEP_MPS2 && rateM2ps2 > NOISY_RATE_M2PS2) {
      accelChange = Math.sign(accelChange) * MAX_ACCEL_STEP_MPS2;
    }
    this.rangeM +=
      rByRange * rangeError + rByRate * rateError + (rateChange + (accelChange * ageS) / 2) * ageS;
    this.rangeRateMps += rateChange + accelChange * ageS;
    this.accelMps2 += accelChange;
    if (leads) {
      this.surprise += (rateError / Math.sqrt(rateVariance) - this.surprise) * SURPRISE_SMOOTHING;
    }

    this.rr = rByRange * rangeM2;
    this.rv = vByRange * rangeM2;
    this.ra = aByRange * rangeM2;
    this.vv = vByRate * rateM2ps2;
    this.va = aByRate * rateM2ps2;
    this.aa -= aByRange * ra + aByRate * va;
  }
}
