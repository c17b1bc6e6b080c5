import type { EgoMotion } from "./ego-motion.js";
import type { GuardianSettings } from "./settings.js";
import type { Track } from "./track.js";

/** Nobody holds a sideways speed for longer. */
const HORIZON_S = 2.5;
/** A car that is moving in is still hit if it arrives this long after our front draws level. */
const PASSING_S = 0.8;
/** A car that is moving out is trusted to go on for this long. */
const LEAVING_S = 1;
/** From farther out than this, a car that moves towards us is only heading for the next lane. */
const NEXT_LANE_M = 3.3;
/** Drift counts from this many SDs of its estimate, and soon counts in full. */
const DRIFT_SD = 1.5;
const DRIFT_RAMP = 3;
/** The overlap is understated by this many SDs of the lateral estimate. */
const POSITION_SD = 0.5;

/** By how much an object will overlap the car when the car gets there. Negative: it will be clear. */
export function overlapM(track: Track, ego: EgoMotion, settings: GuardianSettings): number {
  const { lateral } = track;
  const widthM = track.widthM > 0 ? track.widthM : settings.objectWidthM;
  const offsetM = lateral.lateralM - ego.pathLateralM(track.motion.rangeM);
  const untilS = Math.min(track.alert.ttcS, HORIZON_S);
  const missM =
    track.course === "ahead"
      ? trafficMissM(offsetM, plainDriftMps(track, DRIFT_SD), untilS)
      : obstacleMissM(track, ego, offsetM, untilS);
  return (settings.carWidthM + widthM) / 2 - missM - POSITION_SD * Math.sqrt(lateral.varianceM2);
}

/** Traffic changes lane, and goes no farther than the middle of ours. */
function trafficMissM(offsetM: number, driftMps: number, untilS: number): number {
  const apartM = Math.abs(offsetM);
  const speedMps = Math.abs(driftMps);
  if (offsetM * driftMps >= 0) return apartM + speedMps * Math.min(untilS, LEAVING_S);
  return apartM < NEXT_LANE_M ? Math.max(0, apartM - speedMps * (untilS + PASSING_S)) : apartM;
}

/** Something at rest, crossing or oncoming. */
function obstacleMissM(track: Track, ego: EgoMotion, offsetM: number, untilS: number): number {
  // Well placed beside a known path, it is most likely parked, so only a bold drift is believed.
  if (ego.knowsPath && track.seenByCamera) {
    return Math.abs(offsetM + plainDriftMps(track, 2 * DRIFT_SD) * untilS);
  }
  // Otherwise a drift is a bend that we do not know of, and dies away evenly as the gap closes.
  const thenM = Math.abs(offsetM + (plainDriftMps(track, DRIFT_SD) * untilS) / 2);
  return track.seenByCamera ? thenM : Math.max(thenM, Math.abs(offsetM));
}

function plainDriftMps({ lateral }: Track, sds: number): number {
  const speedMps = Math.abs(lateral.driftMps);
  const beyondMps = Math.max(0, speedMps - sds * Math.sqrt(lateral.driftM2ps2));
  return Math.sign(lateral.driftMps) * Math.min(speedMps, DRIFT_RAMP * beyondMps);
}
