// guardian's whole braking rule. For each confirmed track it asks, in this order:
// how large a gap does each alert need, is the object in the way, and is the threat over?
import type { Alert } from "./alert.js";
import type { EgoMotion } from "./ego-motion.js";
import { overlapM } from "./overlap.js";
import type { GuardianSettings } from "./settings.js";
import { gapNeededM } from "./stopping.js";
import type { Track } from "./track.js";
import type { Rule, Scene } from "./tracking-arbiter.js";
import { CYCLE_S, severity, type Decision } from "./types.js";

/** Slower than this, the car is at rest. */
const CREEP_MPS = 0.1;

/** As hard as any lead can brake. A higher estimate is an overshoot. */
const MAX_LEAD_DECEL_MPS2 = 10;
/** Braking not yet seen is allowed for: this much from this closing speed up, and less below it. */
const UNSEEN_DECEL_MPS2 = 1.5;
const UNSEEN_CLOSING_MPS = 13;
/** Braking that is still building has built further since the report: this share a second. */
const BUILDING_PER_S = 1.5;
/** In a queue the gap to be left is less than `stoppingGapM`: this much closing, or driving. */
const GAP_CLOSING_S = 0.8;
const GAP_DRIVING_S = 0.18;
/** The part of `stoppingDelayS` that stands in for a report's age when the sensor states none. */
const UNSTATED_AGE_S = 0.1;

/** For a Warn, braking counts from this many SDs of its estimate, and soon counts in full. */
const WARN_DECEL_SD = 2.8;
const WARN_DECEL_RAMP = 1.8;
/** The time lost to that caution, which is made up. */
const WARN_CAUTION_S = 0.25;
/** Braking above this may be the start of an emergency stop, which the car follows this late. */
const FIRM_DECEL_MPS2 = 2;
const FOLLOW_S = 0.15;

/** On the radar's word alone, a Brake needs this much overlap, and a Warn this share of its sum. */
const LONE_OVERLAP_M = 0.25;
const WARN_OVERLAP_SHARE = 0.3;
/** An object this far clear of the car has left the path, and holds no alert. */
const CLEAR_M = 0.5;
/** A car that is braking hard goes on for at least this long after the first calm cycle. */
const RELEASE_S = 0.4;

/** Each confirmed track has an alert, and the most severe decides. */
export class GuardianRule implements Rule {
  /** The track that made the latest decision. */
  leading: Track | undefined = undefined;

  constructor(private readonly settings: GuardianSettings) {}

  decide(scene: Scene): Decision {
    const { tracks } = scene;
    let leading: Track | undefined;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      if (!track.confirmed) continue;
      // A coasting track is not judged, so silence neither raises an alert nor lowers one.
      if (track.silentCycles === 0) this.judge(track, scene);
      if (leading === undefined || outranks(track.alert, leading.alert)) leading = track;
    }
    this.leading = leading;
    return leading === undefined ? "NoAction" : leading.alert.decision;
  }

  private judge(track: Track, scene: Scene): void {
    const { alert, motion } = track;
    const { ego } = scene;
    const { lookAheadS, warnTtcS, brakeTtcS } = this.settings;
    const gapM = Math.max(0, motion.rangeM + motion.rangeRateMps * lookAheadS);
    const closingMps = this.closingMps(track, ego);
    alert.gapM = gapM;
    alert.closingMps = closingMps;
    alert.warnGapM = warnTtcS * closingMps;
    alert.brakeGapM = brakeTtcS * closingMps;
    alert.excuse = undefined;
    if (ego.known && closingMps > 0) this.leaveRoomToStop(track, ego);
    alert.wanted = gapM < alert.brakeGapM ? "Brake" : gapM < alert.warnGapM ? "Warn" : "NoAction";

    alert.overlapM = Infinity;
    if (track.lateral.known) this.excuseIfNotInTheWay(track, ego);
    if (alert.wanted === "Brake" && track.mayBeScenery && scene.cameraWorks()) {
      excuse(alert, "Warn", "plate");
    }
    this.riseOrFall(track, ego);
  }

  /** A moment from now, and 0 for an object that is not closing. */
  private closingMps({ motion }: Track, ego: EgoMotion): number {
    const { lookAheadS, minClosingMps, standstillMps } = this.settings;
    const closingMps = -(motion.rangeRateMps + (motion.accelMps2 - ego.accelMps2) * lookAheadS);
    if (!ego.known || ego.speedMps >= standstillMps || closingMps > standstillMps) {
      return closingMps > minClosingMps ? closingMps : 0;
    }
    // At a crawl the rate is mostly noise, and the car's own speed is the better measure.
    const creepMps = Math.min(ego.speedMps, closingMps + minClosingMps);
    return creepMps > CREEP_MPS ? creepMps : 0;
  }

  /** Brake while the car can still stop short of where the lead will be. */
  private leaveRoomToStop(track: Track, ego: EgoMotion): void {
    const { alert } = track;
    const { warnTtcS, brakeTtcS, stoppingDelayS } = this.settings;
    const delayS = stoppingDelayS - Math.min(track.statedAgeS, UNSTATED_AGE_S);
    const leadMps2 = this.plannedLeadDecelMps2(track);
    const roomM = this.roomM(track, ego, leadMps2, delayS);

    // A driver who is braking enough is left to it, until the room to stop itself runs out.
    const brakesEnough =
      ego.decelMps2 > 0 &&
      alert.gapM >
        this.gapToLeaveM(alert, ego) + gapNeededM(ego, track.speedMps, leadMps2, 0, ego.decelMps2);
    if (brakesEnough && alert.gapM < alert.brakeGapM) alert.excuse = "driver";
    alert.brakeGapM = brakesEnough ? roomM : Math.max(alert.brakeGapM, roomM);

    const warningS = warnTtcS - brakeTtcS;
    alert.warnGapM = Math.max(alert.warnGapM, roomM + warningS * alert.closingMps);
    if (track.motion.accelMps2 < 0) this.warnOfBrakingLead(track, ego, delayS + warningS);
  }

  /** The braking that the lead is taken to keep up until it is at rest. */
  private plannedLeadDecelMps2({ motion, alert, statedAgeS }: Track): number {
    const { leadBrakingMps2, leadBrakingMarginMps2 } = this.settings;
    const seenMps2 = Math.min(MAX_LEAD_DECEL_MPS2, -motion.accelMps2);
    if (seenMps2 <= leadBrakingMps2) return unseenDecelMps2(alert);
    const builtMps2 = BUILDING_PER_S * statedAgeS * Math.max(0, seenMps2 + motion.lastingAccelMps2);
    return seenMps2 + builtMps2 + leadBrakingMarginMps2 + unseenDecelMps2(alert);
  }

  /** Behind a braking lead TTC falls faster than time passes, so the Warn has to come sooner. */
  private warnOfBrakingLead(track: Track, ego: EgoMotion, delayS: number): void {
    const { alert, motion } = track;
    const { accelSdMps2 } = motion;
    const seenMps2 = -motion.accelMps2;
    const plainMps2 = Math.min(
      seenMps2,
      WARN_DECEL_RAMP * (seenMps2 - WARN_DECEL_SD * accelSdMps2),
    );
    alert.warnGapM = Math.max(
      alert.warnGapM,
      // If it goes on like this, the room to stop runs out within a warning's time.
      plainMps2 > 0
        ? this.roomM(track, ego, plainMps2 + unseenDecelMps2(alert), delayS + WARN_CAUTION_S)
        : 0,
      // It is so close that, if this is an emergency stop, Brake is about to be due.
      seenMps2 > FIRM_DECEL_MPS2 ? this.roomM(track, ego, MAX_LEAD_DECEL_MPS2, FOLLOW_S) : 0,
    );
  }

  /** The gap in which the car stops short, if it brakes after `delayS`. */
  private roomM(track: Track, ego: EgoMotion, leadDecelMps2: number, delayS: number): number {
    const { stoppingDecelMps2 } = this.settings;
    const usedM = gapNeededM(ego, track.speedMps, leadDecelMps2, delayS, stoppingDecelMps2);
    return usedM + this.gapToLeaveM(track.alert, ego);
  }

  private gapToLeaveM({ closingMps }: Alert, { speedMps }: EgoMotion): number {
    return Math.min(
      this.settings.stoppingGapM,
      GAP_CLOSING_S * closingMps,
      GAP_DRIVING_S * speedMps,
    );
  }

  /**
   * An alert needs the object to overlap the car when the car gets there. A radar alone places
   * things poorly, so for it the overlap must also be deep or have lasted.
   */
  private excuseIfNotInTheWay(track: Track, ego: EgoMotion): void {
    const { alert, lateral } = track;
    const neededMS = this.overlapNeededMS(track, ego);
    alert.overlapM = overlapM(track, ego, this.settings);
    const sumMS = alert.overlapMS + alert.overlapM * Math.min(2, lateral.intervalCycles) * CYCLE_S;
    alert.overlapMS = Math.max(0, Math.min(sumMS, 2 * this.settings.pathlessOverlapMS));

    const warnMS = WARN_OVERLAP_SHARE * Math.min(neededMS, this.settings.stillOverlapMS);
    if (alert.overlapM <= 0 || alert.overlapMS < warnMS) excuse(alert, "NoAction", "aside");
    else if (alert.overlapMS < neededMS || (neededMS > 0 && alert.overlapM < LONE_OVERLAP_M))
      excuse(alert, "Warn", "unsure");
  }

  private overlapNeededMS(track: Track, ego: EgoMotion): number {
    const { movingOverlapMS, stillOverlapMS, pathlessOverlapMS } = this.settings;
    if (track.seenByCamera) return 0;
    if (track.course === "ahead") return movingOverlapMS;
    // Oncoming traffic is dead ahead on every bend, and no Brake would avoid it.
    if (track.course === "oncoming") return Infinity;
    return ego.knowsPath ? stillOverlapMS : pathlessOverlapMS;
  }

  /** An alert rises at once, and falls only after some calm cycles in a row. */
  private riseOrFall(track: Track, ego: EgoMotion): void {
    const { alert } = track;
    if (severity(alert.wanted) >= severity(alert.decision)) {
      if (track.reportedClosing) alert.decision = alert.wanted;
      alert.calmCycles = 0;
    } else if (this.threatRemains(track, ego)) {
      alert.calmCycles = 0;
    } else if (++alert.calmCycles >= this.settings.releaseCycles) {
      alert.decision = alert.wanted;
      alert.calmCycles = 0;
    }
  }

  /** A car that is really braking sees the stop through, or it would brake in bursts. */
  private threatRemains({ alert, motion }: Track, ego: EgoMotion): boolean {
    const { threatOverTtcS, leadBrakingMps2, stoppingDecelMps2, releaseMarginS } = this.settings;
    if (alert.overlapM < -CLEAR_M) return false;
    if (alert.decision === "Brake" && ego.known) {
      const leadBrakes = -motion.accelMps2 > leadBrakingMps2;
      const tooSoon =
        ego.decelMps2 > stoppingDecelMps2 / 2 && alert.closingMps > ego.decelMps2 * RELEASE_S;
      return alert.ttcS < threatOverTtcS || tooSoon || (leadBrakes && ego.speedMps > 0);
    }
    const limitM = alert.decision === "Brake" ? alert.brakeGapM : alert.warnGapM;
    return alert.gapM < limitM + releaseMarginS * alert.closingMps;
  }
}

/** A lead may start to brake, or brake harder. What that costs grows as the closing speed squared. */
function unseenDecelMps2({ closingMps }: Alert): number {
  return UNSEEN_DECEL_MPS2 * Math.min(1, closingMps / UNSEEN_CLOSING_MPS) ** 2;
}

function excuse(alert: Alert, atMost: Decision, why: Alert["excuse"]): void {
  if (severity(alert.wanted) <= severity(atMost)) return;
  alert.wanted = atMost;
  alert.excuse = why;
}

/** The more severe, then one in the path, then the sooner. */
function outranks(a: Alert, b: Alert): boolean {
  if (a.decision !== b.decision) return severity(a.decision) > severity(b.decision);
  const inPath = a.overlapM > 0;
  return inPath === b.overlapM > 0 ? a.ttcS < b.ttcS : inPath;
}
