import { CYCLE_S } from "../types.js";

const DT = CYCLE_S;
/** How fast an object's speed across the path wanders, per √s: enough to follow a brisk change of lane. */
const DRIFT_WANDER_MPS = 0.6;

/**
 * A constant-velocity Kalman filter over an object's lateral position and its drift, which is its
 * speed across the car's path. The sweep that a bend gives to everything is a known input.
 */
export class LateralFilter {
  /** While false, nothing else here means anything. */
  known = false;
  /** From the car's centre line, left positive. */
  lateralM = NaN;
  driftMps = NaN;
  varianceM2 = NaN;
  driftM2ps2 = NaN;
  /** Readings in a row that had no lateral position. */
  gaps = 0;

  private covariance = NaN;
  private sweepMps = NaN;

  /** The object crosses the view more slowly than the yaw rate would take something at rest. */
  get driftCancelsSweep(): boolean {
    return Math.abs(this.driftMps + this.sweepMps) < Math.abs(this.sweepMps);
  }

  start(
    lateralM: number,
    ageS: number,
    varianceM2: number,
    sweepMps: number,
    driftSdMps: number,
  ): void {
    this.known = true;
    this.lateralM = lateralM + sweepMps * ageS;
    this.varianceM2 = varianceM2;
    this.driftM2ps2 = driftSdMps ** 2;
    this.sweepMps = sweepMps;
    this.driftMps = this.covariance = this.gaps = 0;
  }

  predict(sweepMps: number): void {
    const q = DRIFT_WANDER_MPS * DRIFT_WANDER_MPS;
    this.sweepMps = sweepMps;
    this.lateralM += (this.driftMps + sweepMps) * DT;
    this.varianceM2 += DT * (2 * this.covariance + DT * this.driftM2ps2) + (q * DT * DT * DT) / 3;
    this.covariance += DT * this.driftM2ps2 + (q * DT * DT) / 2;
    this.driftM2ps2 += q * DT;
  }

  /** What a reading of this age should show. */
  lateralAgoM(ageS: number): number {
    return this.lateralM - (this.driftMps + this.sweepMps) * ageS;
  }

  update(lateralM: number, ageS: number, noiseM2: number): void {
    const { varianceM2, covariance } = this;
    const positionGain = varianceM2 / (varianceM2 + noiseM2);
    const driftGain = covariance / (varianceM2 + noiseM2);
    const errorM = lateralM - this.lateralAgoM(ageS);
    this.lateralM += (positionGain + driftGain * ageS) * errorM;
    this.driftMps += driftGain * errorM;
    this.varianceM2 = positionGain * noiseM2;
    this.covariance = driftGain * noiseM2;
    this.driftM2ps2 -= driftGain * covariance;
    this.gaps = 0;
  }
}
