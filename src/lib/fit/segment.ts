import type { Sensor, TrackReport } from "../guardian/types.js";
import type { Sighting } from "../logs/trails.js";

export interface Sample extends Sighting {
  cycle: number;
}

/** One track, within one window of time. */
export interface Segment {
  sensor: Sensor;
  /** From one of the sensor's scans to the next. */
  periodS: number;
  samples: readonly Sample[];
}

/** The two sensors' tracks of one object. */
export interface Pair {
  radar: Segment;
  camera: Segment;
  /** The cycles in which both report it. */
  both: { cycle: number; radar: TrackReport; camera: TrackReport }[];
}

/** For each sample but the last, how many scans later the next comes. */
export function scansBetween({ samples, periodS }: Segment): number[] {
  const steps = samples.slice(1).map(({ timeS }, at) => (timeS - samples[at].timeS) / periodS);
  // A scan that is only logged late has a short step after it.
  return steps.map((step, at) =>
    Math.max(1, Math.round(step - Math.max(0, 1 - (steps[at + 1] ?? 1)))),
  );
}

/** Errors may grow with range, so they are kept apart in bands that end here. */
const BAND_ENDS_M = [20, 35, 55, 85, Infinity];
export const BANDS = [...BAND_ENDS_M.keys()];
export const bandOf = (rangeM: number): number => BAND_ENDS_M.findIndex((endM) => rangeM < endM);
