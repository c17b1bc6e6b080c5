import { AT_REST_MPS } from "../track/track.js";
import { CYCLE_S } from "../types.js";
import { beyondNoise } from "./noise.js";
import type { Target } from "./target.js";

/** The spread of a production gyro's offset: 0.5°/s. */
const OFFSET_SD_RADPS = 0.009;
const PRIOR = 1 / (OFFSET_SD_RADPS * OFFSET_SD_RADPS);
/** The error of this check, given a sensor's lasting error in bearing. */
const NOISE_RADPS = 0.004;
/** An object's drift is estimated over about this long, so only so often is it news. */
const DRIFT_LASTS_S = 0.5;
/** An offset moves with temperature, so what was seen is forgotten over this long. */
const MEMORY_S = 20;

/** What is at rest crosses the view at the car's true yaw rate. Any drift that is left is the gyro's offset. */
export class GyroCheck {
  /** To be taken off the yaw rate. 0 for a sound gyro. */
  offsetRadps = 0;
  private weight = 0;
  private weightedRadps = 0;

  /** By least squares, so distant objects count most. */
  update(targets: readonly Target[]): void {
    this.weight *= 1 - CYCLE_S / MEMORY_S;
    this.weightedRadps *= 1 - CYCLE_S / MEMORY_S;
    for (let i = 0; i < targets.length; i++) {
      const { leader, placer, rangeM } = targets[i];
      const { known, driftMps, driftM2ps2 } = placer.lateral;
      if (!known || placer.silentCycles > 0 || Math.abs(leader.speedMps) > AT_REST_MPS) continue;
      // No gyro is so far out, so the object is crossing.
      if (Math.abs(driftMps) > 4 * OFFSET_SD_RADPS * rangeM) continue;
      // A walking pace could pass for an offset, but a walker would not cancel the yaw rate.
      if (leader.mayBeOnFoot && !placer.lateral.driftCancelsSweep) continue;
      const gain = (rangeM / driftM2ps2) * (CYCLE_S / DRIFT_LASTS_S);
      this.weight += gain * rangeM;
      this.weightedRadps += gain * driftMps;
    }
    this.offsetRadps = beyondNoise(this.weightedRadps / (this.weight + PRIOR), NOISE_RADPS);
  }
}
