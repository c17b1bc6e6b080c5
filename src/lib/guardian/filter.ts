import { CYCLE_S } from "./types.js";

/** The variances of one channel's measurements. */
export interface Noise {
  readonly rangeM2: number;
  readonly rateM2ps2: number;
}

export interface Reading {
  readonly rangeM: number;
  readonly rangeRateMps: number;
  readonly lateralM?: number;
}

const DT = CYCLE_S;
const HALF_DT2 = (DT * DT) / 2;

// The covariance that white jerk of unit density adds in one cycle.
const Q_AA = DT;
const Q_VA = (DT * DT) / 2;
const Q_VV = (DT * DT * DT) / 3;
const Q_RA = (DT * DT * DT) / 6;
const Q_RV = (DT * DT * DT * DT) / 8;
const Q_RR = (DT * DT * DT * DT * DT) / 20;

/**
 * A constant-acceleration Kalman filter over range (r), range rate (v) and the object's
 * acceleration (a). The car's own acceleration is a known input, so braking the car does not look
 * like the lead pulling away. With that input at zero, `accelMps2` is relative to the car.
 */
export class MotionFilter {
  rangeM = 0;
  rangeRateMps = 0;
  accelMps2 = 0;

  // The upper triangle of the covariance.
  private rr = 0;
  private rv = 0;
  private ra = 0;
  private vv = 0;
  private va = 0;
  private aa = 0;

  constructor(first: Reading, noise: Noise, accelSdMps2: number) {
    this.rangeM = first.rangeM;
    this.rangeRateMps = first.rangeRateMps;
    this.rr = noise.rangeM2;
    this.vv = noise.rateM2ps2;
    this.aa = accelSdMps2 * accelSdMps2;
  }

  /** Moves the estimate on by one cycle. Range stops at contact. */
  predict(egoAccelMps2: number, accelDriftMps2: number): void {
    const relativeAccel = this.accelMps2 - egoAccelMps2;
    const rangeM = this.rangeM + this.rangeRateMps * DT + relativeAccel * HALF_DT2;
    this.rangeM = rangeM > 0 ? rangeM : 0;
    this.rangeRateMps += relativeAccel * DT;

    const { rr, rv, ra, vv, va, aa } = this;
    const q = accelDriftMps2 * accelDriftMps2;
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

  /** How far a reading is from the estimate, in standard deviations, squared. */
  distanceSquared(reading: Reading, noise: Noise): number {
    const rangeError = reading.rangeM - this.rangeM;
    const rateError = reading.rangeRateMps - this.rangeRateMps;
    return (
      (rangeError * rangeError) / (this.rr + noise.rangeM2) +
      (rateError * rateError) / (this.vv + noise.rateM2ps2)
    );
  }

  /** Corrects the estimate with a reading. Range and rate noise are independent. */
  update(reading: Reading, noise: Noise): void {
    const { rr, rv, ra, vv, va } = this;
    const rangeVariance = rr + noise.rangeM2;
    const rateVariance = vv + noise.rateM2ps2;
    const scale = 1 / (rangeVariance * rateVariance - rv * rv);

    // The gain: what each state takes from an error in range, and from an error in rate.
    const rByRange = (rr * rateVariance - rv * rv) * scale;
    const vByRange = (rv * rateVariance - vv * rv) * scale;
    const aByRange = (ra * rateVariance - va * rv) * scale;
    const rByRate = (rv * rangeVariance - rr * rv) * scale;
    const vByRate = (vv * rangeVariance - rv * rv) * scale;
    const aByRate = (va * rangeVariance - ra * rv) * scale;

    const rangeError = reading.rangeM - this.rangeM;
    const rateError = reading.rangeRateMps - this.rangeRateMps;
    this.rangeM += rByRange * rangeError + rByRate * rateError;
    this.rangeRateMps += vByRange * rangeError + vByRate * rateError;
    this.accelMps2 += aByRange * rangeError + aByRate * rateError;

    this.rr = rByRange * noise.rangeM2;
    this.rv = vByRange * noise.rangeM2;
    this.ra = aByRange * noise.rangeM2;
    this.vv = vByRate * noise.rateM2ps2;
    this.va = aByRate * noise.rateM2ps2;
    this.aa -= aByRange * ra + aByRate * va;
  }
}
