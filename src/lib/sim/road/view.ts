import type { Box } from "../motion/script.js";

/** What the sensors claim for a real object, unless its scenario says otherwise. */
export const LEAD_CONFIDENCE = 0.95;

/** An object as it really is, seen from the car's front bumper: range lies along its heading. */
export interface Target extends Box {
  /** On the road, and not hidden behind a nearer object. */
  exposed: boolean;
  rangeM: number;
  closingMps: number;
  lateralM: number;
  harmless: boolean;
  confidence: number;
}

/** Whether the line from the sensors to the centre of `far` passes through `near`. */
export function hides(near: Target, far: Target): boolean {
  const centreM = far.rangeM + far.lengthM / 2;
  const nearEndM = near.rangeM + near.lengthM;
  if (near.harmless || near.rangeM >= far.rangeM || nearEndM <= 0 || centreM <= 0) return false;
  const slope = far.lateralM / centreM;
  const entersM = slope * Math.max(0, near.rangeM) - near.lateralM;
  const leavesM = slope * Math.min(centreM, nearEndM) - near.lateralM;
  const halfM = near.widthM / 2;
  return Math.min(entersM, leavesM) < halfM && Math.max(entersM, leavesM) > -halfM;
}
