import type { EgoMotion } from "./ego-motion.js";
import type { GuardianSettings } from "./settings.js";
import { gapNeededM } from "./stopping.js";
import type { Track } from "./track.js";
import { severity } from "./types.js";

/**
 * The whole decision policy, for one confirmed track that a sensor saw in this cycle.
 * A coasting track never gets here, so silence neither raises an alert nor lowers one.
 */
export function decide(track: Track, ego: EgoMotion, settings: GuardianSettings): void {
  const { alert, motion } = track;
  const { lookAheadS, brakeTtcS, warnTtcS } = settings;
  const closingMps = -(motion.rangeRateMps + (motion.accelMps2 - ego.accelMps2) * lookAheadS);
  const rangeM = Math.max(0, motion.rangeM + motion.rangeRateMps * lookAheadS);
  const standing = ego.known && ego.speedMps < settings.standstillMps;
  const closes = closingMps > (standing ? settings.standstillMps : settings.minClosingMps);

  alert.ttcS = closes ? rangeM / closingMps : Infinity;
  alert.riseS = closes && ego.known ? riseToStopS(track, closingMps, ego, settings) : 0;
  const spareTtcS = alert.ttcS - alert.riseS;
  alert.wanted = spareTtcS < brakeTtcS ? "Brake" : spareTtcS < warnTtcS ? "Warn" : "NoAction";

  if (severity(alert.wanted) >= severity(alert.decision)) {
    if (track.reportedClosing) alert.decision = alert.wanted;
    alert.calmCycles = 0;
  } else if (threatRemains(track, ego, settings)) {
    alert.calmCycles = 0;
  } else if (++alert.calmCycles >= settings.releaseCycles) {
    alert.decision = alert.wanted;
    alert.calmCycles = 0;
  }
}

/** How far the hard threshold must rise for the car to stop in the gap. The soft one follows it. */
function riseToStopS(
  { motion }: Track,
  closingMps: number,
  ego: EgoMotion,
  settings: GuardianSettings,
): number {
  const leadBrakes = -motion.accelMps2 > settings.leadBrakingMps2;
  const approach = {
    egoSpeedMps: ego.speedMps,
    egoDecelMps2: Math.max(0, -ego.accelMps2),
    leadSpeedMps: Math.max(0, ego.speedMps + motion.rangeRateMps),
    leadDecelMps2: leadBrakes ? settings.leadBrakingMarginMps2 - motion.accelMps2 : 0,
  };
  const neededM = gapNeededM(approach, settings.stoppingDelayS, settings.stoppingDecelMps2);
  return Math.max(0, neededM / closingMps - settings.brakeTtcS);
}

/** Hysteresis. A car that is really braking sees the stop through, or it would brake in bursts. */
function threatRemains(track: Track, ego: EgoMotion, settings: GuardianSettings): boolean {
  const { decision, ttcS, riseS } = track.alert;
  if (decision === "Brake" && ego.known) {
    const leadBrakes = -track.motion.accelMps2 > settings.leadBrakingMps2;
    return ttcS < settings.threatOverTtcS || (leadBrakes && ego.speedMps > 0);
  }
  const thresholdS = decision === "Brake" ? settings.brakeTtcS : settings.warnTtcS;
  return ttcS < thresholdS + riseS + settings.releaseMarginS;
}
