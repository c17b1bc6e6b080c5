import type { Lead } from "./sensors.js";
import { CYCLE_S, toCycles } from "./units.js";

export const OPEN_LOOP_CYCLES = 200;

/** A lead's motion relative to a car that never reacts. */
export interface LeadScript {
  rangeM: number;
  closingMps: number;
  confidence: number;
  /** From `startS` the closing speed grows at `accelMps2`, up to `capMps`. */
  braking?: { startS: number; accelMps2: number; capMps: number };
  /** Absent until `atS`; from then its confidence climbs to the full value. */
  entry?: { atS: number; confidence: number; confidenceRisePerS: number };
}

/** Ground truth for each cycle of an open-loop run: null where the road is empty. */
export type Timeline = readonly (Lead | null)[];

/** Each cycle updates closing speed, then range. After contact the lead stays at range 0. */
export function playScript({ braking, entry, ...initial }: LeadScript): Timeline {
  let { rangeM, closingMps } = initial;
  let confidence = entry?.confidence ?? initial.confidence;
  return Array.from({ length: OPEN_LOOP_CYCLES }, (_, cycle) => {
    if (entry) {
      if (cycle < toCycles(entry.atS)) return null;
      confidence = Math.min(initial.confidence, confidence + entry.confidenceRisePerS * CYCLE_S);
    }
    if (braking && cycle >= toCycles(braking.startS)) {
      closingMps = Math.min(braking.capMps, closingMps + braking.accelMps2 * CYCLE_S);
    }
    rangeM = Math.max(0, rangeM - closingMps * CYCLE_S);
    return { rangeM, closingMps, confidence };
  });
}
