import type { EgoMotion } from "./ego-motion.js";
import type { GuardianSettings } from "./settings.js";
import { gapNeededM } from "./stopping.js";
import type { Alert, Track } from "./track.js";
import type { Rule } from "./tracking-arbiter.js";
import { severity, type Decision } from "./types.js";

/** guardian's braking rule. Each confirmed track has an alert, and the most severe decides. */
export class GuardianRule implements Rule {
  /** The track that made the latest decision. */
  leading: Track | undefined = undefined;

  constructor(private readonly settings: GuardianSettings) {}

  decide(tracks: readonly Track[], ego: EgoMotion): Decision {
    let leading: Track | undefined;
    for (const track of tracks) {
      if (!track.confirmed) continue;
      // A coasting track is not judged, so silence neither raises an alert nor lowers one.
      if (track.silentCycles === 0) judge(track, ego, this.settings);
      if (leading === undefined || outranks(track.alert, leading.alert)) leading = track;
    }
    this.leading = leading;
    return leading === undefined ? "NoAction" : leading.alert.decision;
  }
}

function judge(track: Track, ego: EgoMotion, settings: GuardianSettings): void {
  const { alert, motion } = track;
  const { lookAheadS, brakeTtcS, warnTtcS } = settings;
  const closingMps = -(motion.rangeRateMps + (motion.accelMps2 - ego.accelMps2) * lookAheadS);
  const gapM = Math.max(0, motion.rangeM + motion.rangeRateMps * lookAheadS);
  const standing = ego.known && ego.speedMps < settings.standstillMps;
  const closes = closingMps > (standing ? settings.standstillMps : settings.minClosingMps);

  // Brake needs the gap that the hard threshold asks for, or the room to stop if that is more.
  const roomM = closes && ego.known ? roomToStopM(track, ego, settings) : 0;
  alert.brakeGapM = Math.max(brakeTtcS * closingMps, roomM);
  alert.warnGapM = Math.max(warnTtcS * closingMps, roomM + (warnTtcS - brakeTtcS) * closingMps);
  alert.gapM = gapM;
  alert.closingMps = closes ? closingMps : 0;
  alert.wanted = "NoAction";
  if (closes && gapM < alert.warnGapM) alert.wanted = gapM < alert.brakeGapM ? "Brake" : "Warn";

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

function roomToStopM({ motion }: Track, ego: EgoMotion, settings: GuardianSettings): number {
  const leadBrakes = -motion.accelMps2 > settings.leadBrakingMps2;
  const approach = {
    egoSpeedMps: ego.speedMps,
    egoDecelMps2: Math.max(0, -ego.accelMps2),
    leadSpeedMps: Math.max(0, ego.speedMps + motion.rangeRateMps),
    leadDecelMps2: leadBrakes ? settings.leadBrakingMarginMps2 - motion.accelMps2 : 0,
  };
  return gapNeededM(approach, settings.stoppingDelayS, settings.stoppingDecelMps2);
}

/** Hysteresis. A car that is really braking sees the stop through, or it would brake in bursts. */
function threatRemains(track: Track, ego: EgoMotion, settings: GuardianSettings): boolean {
  const { decision, ttcS, brakeGapM, warnGapM, closingMps } = track.alert;
  if (decision === "Brake" && ego.known) {
    const leadBrakes = -track.motion.accelMps2 > settings.leadBrakingMps2;
    return ttcS < settings.threatOverTtcS || (leadBrakes && ego.speedMps > 0);
  }
  const limitM = decision === "Brake" ? brakeGapM : warnGapM;
  return closingMps > 0 && track.alert.gapM < limitM + settings.releaseMarginS * closingMps;
}

function outranks(a: Alert, b: Alert): boolean {
  return a.decision === b.decision ? a.ttcS < b.ttcS : severity(a.decision) > severity(b.decision);
}
