import type { RateCheck } from "../check/rate-check.js";
import type { Reading } from "../check/reading.js";
import { CYCLE_S } from "../types.js";
import type { Context } from "./track.js";

const DT = CYCLE_S;
const HALF_DT2 = (DT * DT) / 2;

/** A point of reflection wanders over a car, so the range is more than the sum of its rates. */
const WANDER_M2PS = 0.1;
/** Errors in the rate that keep one sign, above this mean in SDs, are a manoeuvre and not noise. */
const SURPRISE_SD = 1;
const SURPRISE_SMOOTHING = 0.5;
/** Acceleration may then wander up to this many times more, in variance, so that it catches up. */
const MANOEUVRE_GAIN = 50;

/**
 * A constant-acceleration Kalman filter over range (r), range rate (v) and the object's
 * acceleration (a), as they are now. The car's own acceleration is a known input, so braking the
 * car does not look like the lead pulling away. With that input at zero, `accelMps2` is relative.
 */
export class MotionFilter {
  rangeM = NaN;
  rangeRateMps = NaN;
  accelMps2 = NaN;

  // The upper triangle of the covariance.
  rr = NaN;
  vv = NaN;
  aa = NaN;
  private rv = NaN;
  private ra = NaN;
  private va = NaN;

  private egoAccelMps2 = NaN;
  /** A running mean of the rate's errors, in SDs. It stays near 0 until the object manoeuvres. */
  private surprise = NaN;

  constructor(first: Reading, { ego: { accelMps2: egoAccelMps2 }, settings }: Context) {
    this.rangeM = Math.max(0, first.rangeM + first.rangeRateMps * first.ageS);
    this.rangeRateMps = first.rangeRateMps - egoAccelMps2 * first.ageS;
    this.egoAccelMps2 = egoAccelMps2;
    this.rr = first.rangeM2;
    this.vv = first.rateM2ps2;
    this.aa = settings.newTrackAccelSdMps2 ** 2;
    this.accelMps2 = this.rv = this.ra = this.va = this.surprise = 0;
  }

  /** Moves the estimate on by one cycle. Range stops at contact. */
  predict({ ego: { accelMps2: egoAccelMps2 }, settings: { accelDriftMps2 } }: Context): void {
    const relativeAccel = this.accelMps2 - egoAccelMps2;
    const rangeM = this.rangeM + this.rangeRateMps * DT + relativeAccel * HALF_DT2;
    this.rangeM = rangeM > 0 ? rangeM : 0;
    this.rangeRateMps += relativeAccel * DT;
    this.egoAccelMps2 = egoAccelMps2;

    const { rr, rv, ra, vv, va, aa } = this;
    const excess = Math.abs(this.surprise) - SURPRISE_SD;
    let q = accelDriftMps2 * accelDriftMps2;
    if (excess > 0) q *= 1 + MANOEUVRE_GAIN * Math.min(1, excess);
    const rowR = rr + DT * rv + HALF_DT2 * ra;
    const rowV = rv + DT * vv + HALF_DT2 * va;
    const rowA = ra + DT * va + HALF_DT2 * aa;
    this.rr = rowR + DT * rowV + HALF_DT2 * rowA + WANDER_M2PS * DT;
    this.rv = rowV + DT * rowA;
    this.ra = rowA;
    this.vv = vv + 2 * DT * va + DT * DT * aa;
    this.va = va + DT * aa;
    this.aa = aa + q * DT;
  }

  /** What a reading of this age should show. */
  rangeAgoM(ageS: number): number {
    return this.rangeM - ((this.rangeRateMps + this.rateAgoMps(ageS)) / 2) * ageS;
  }

  rateAgoMps(ageS: number): number {
    return this.rangeRateMps - (this.accelMps2 - this.egoAccelMps2) * ageS;
  }

  update(reading: Reading, { faultMps }: RateCheck): void {
    const { rr, rv, ra, vv, va } = this;
    const { ageS, rangeM2, rateM2ps2 } = reading;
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
    const rateError = reading.rangeRateMps + faultMps - this.rateAgoMps(ageS);
    const rateChange = vByRange * rangeError + vByRate * rateError;
    const accelChange = aByRange * rangeError + aByRate * rateError;
    this.rangeM +=
      rByRange * rangeError + rByRate * rateError + (rateChange + (accelChange * ageS) / 2) * ageS;
    this.rangeRateMps += rateChange + accelChange * ageS;
    this.accelMps2 += accelChange;
    this.surprise += (rateError / Math.sqrt(rateVariance) - this.surprise) * SURPRISE_SMOOTHING;

    this.rr = rByRange * rangeM2;
    this.rv = vByRange * rangeM2;
    this.ra = aByRange * rangeM2;
    this.vv = vByRate * rateM2ps2;
    this.va = aByRate * rateM2ps2;
    this.aa -= aByRange * ra + aByRate * va;
  }
}
