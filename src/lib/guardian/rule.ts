// guardian's whole braking rule. Of each object it asks how large a gap each alert needs, and
// whether it is in the way. The worst decides, and its alert holds until the threat is over.
import { beyondNoise } from "./check/noise.js";
import type { Target } from "./check/target.js";
import type { Scene } from "./scene.js";
import { gapNeededM } from "./stopping.js";
import { AT_REST_MPS, SCENERY_WIDTH_M, type Track } from "./track/track.js";
import { severity, type Decision } from "./types.js";

/** A lead may start to brake, or brake harder: by this much from this closing speed up, and less below it. */
const UNSEEN_DECEL_MPS2 = 2.4;
const UNSEEN_CLOSING_MPS = 13;
/** The estimate of a lead's braking lags, so this many of its SDs are added for a Brake. */
const BRAKE_DECEL_SD = 0.35;
/** Braking is sure from this many SDs. A Warn looks far ahead, so it takes no less. */
const WARN_DECEL_SD = 3.1;
/** In a queue the gap to be left is less than `stoppingGapM`: this much closing, or driving. */
const GAP_CLOSING_S = 0.8;
const GAP_DRIVING_S = 0.16;
/** The part of `stoppingDelayS` that stands in for a report's age when the sensor states none. */
const UNSTATED_AGE_S = 0.1;
/** What is still beside the path may yet stop there, so the hard threshold waits about one step. */
const STEP_S = 0.4;
/** The 0.8 s of warning that a driver needs. */
const WARNING_CYCLES = 16;
/** The error in an estimated gap. At a crawl it is much of that time, so a Warn allows for it. */
const GAP_ERROR_M = 0.3;

/** Nobody holds a sideways speed for longer. */
const HORIZON_S = 2.5;
/** A car that is moving in is still hit if it arrives this long after our front draws level. */
const PASSING_S = 0.8;
/** From farther out than this, a car that moves towards us is only heading for the next lane. */
const NEXT_LANE_M = 3.3;
/** Sideways motion counts from this many SDs of its estimate. */
const DRIFT_SD = 1.5;
/** For one who may be on foot it counts from a third of a walking pace, however new the estimate. */
const ON_FOOT_DRIFT_MPS = 0.45;
/** An oncoming driver can steer clear, as tightly as this. */
const SWERVE_PER_M = 0.04;
/** Farther round than this, 30°, a radar sees an object's flank, and its return slides about. */
const FLANK_SLOPE = 0.58;
/** A Warn for scenery needs this share of the overlap over time that a Brake does. */
const WARN_OVERLAP_SHARE = 0.5;

/** A lead that was braking still is, down to this share of what it took to count. */
const STILL_BRAKING_SHARE = 0.8;
/** A car that is braking hard goes on for at least this long after the first calm cycle. */
const RELEASE_S = 0.4;

const saysClosing = (track?: Track): boolean => track?.silentCycles === 0 && track.lastRateMps < 0;

/** What the rule makes of one object in one cycle. */
export class Assessment {
  decision: Decision = "NoAction";
  /** What this cycle alone asks for. Milder than `decision` while that is being held. */
  wanted: Decision = "NoAction";
  /** Why `wanted` is milder than the gap alone would make it. */
  excuse: "driver" | "beside" | "warning" | "aside" | "path" | "unsure" | "plate" | undefined =
    undefined;
  gapM = NaN;
  /** 0 when the object is not closing. */
  closingMps = NaN;
  /** The gaps below which each alert is wanted. */
  warnGapM = NaN;
  brakeGapM = NaN;
  /** The gap that a stop is planned to leave. */
  reserveM = NaN;
  /** With the car, when it gets there. Infinite for an object with no lateral position. */
  overlapM = NaN;
  /** It is crossing into the path, and is not there yet. */
  isBeside = false;

  constructor(public target: Target) {}

  get ttcS(): number {
    return this.closingMps > 0 ? this.gapM / this.closingMps : Infinity;
  }

  limit(atMost: Decision, why: Assessment["excuse"]): void {
    if (severity(this.wanted) <= severity(atMost)) return;
    this.wanted = atMost;
    this.excuse = why;
  }

  /** The more severe, then one in the path, then the sooner. */
  outranks(other: Assessment): boolean {
    if (this.decision !== other.decision) return severity(this.decision) > severity(other.decision);
    const inPath = this.overlapM > 0;
    return inPath === other.overlapM > 0 ? this.ttcS < other.ttcS : inPath;
  }
}

export class Rule {
  decision: Decision = "NoAction";
  /** Of the object that decided, if there was any. */
  deciding: Assessment | undefined = undefined;

  private readonly assessments: Assessment[] = [];
  /** The tracks of the object that the alert is for. Either can carry it on. */
  private heldRadar: Track | null = null;
  private heldCamera: Track | null = null;
  private alertCycles = 0;
  private calmCycles = 0;
  /** How much longer a Brake stands if its object is lost. */
  private blindCycles = 0;

  constructor(private readonly scene: Scene) {}

  decide(): Decision {
    const { targets } = this.scene.crossCheck;
    const wasQuiet = this.decision === "NoAction";
    let held: Assessment | undefined;
    let deciding: Assessment | undefined;
    for (let i = 0; i < targets.length; i++) {
      const it = (this.assessments[i] ??= new Assessment(targets[i]));
      this.assess(it, targets[i]);
      const isHeld = it.target.radar === this.heldRadar || it.target.camera === this.heldCamera;
      if (!wasQuiet && isHeld && held === undefined) this.hold((held = it));
      if (deciding === undefined || it.outranks(deciding)) deciding = it;
    }
    this.deciding = deciding;
    if (wasQuiet && (deciding === undefined || deciding.decision === "NoAction")) return "NoAction";
    const isLostUpClose = this.blindCycles-- > 0 && held === undefined;
    const decision = isLostUpClose ? "Brake" : (deciding?.decision ?? "NoAction");
    if (decision !== this.decision || deciding !== held) this.calmCycles = 0;
    if (decision === "NoAction") this.blindCycles = 0;
    else if (decision === deciding?.decision) this.remember(deciding);
    this.alertCycles = decision === "NoAction" ? 0 : this.alertCycles + 1;
    return (this.decision = decision);
  }

  private assess(it: Assessment, target: Target): void {
    const { ego, settings } = this.scene;
    const { lookAheadS, warnTtcS, brakeTtcS } = settings;
    it.target = target;
    it.gapM = Math.max(0, target.rangeM + target.leader.motion.rangeRateMps * lookAheadS);
    it.closingMps = this.closingMps(target.leader);
    it.warnGapM = warnTtcS * it.closingMps;
    it.brakeGapM = brakeTtcS * it.closingMps;
    it.excuse = undefined;
    it.decision = "NoAction";
    it.isBeside = false;
    it.overlapM = Infinity;
    if (target.placer.lateral.known) this.findOverlap(it);
    if (ego.known && it.closingMps > 0) this.leaveRoomToStop(it);
    it.wanted = it.gapM < it.brakeGapM ? "Brake" : it.gapM < it.warnGapM ? "Warn" : "NoAction";

    if (it.wanted === "Brake" && ego.known) this.warnFirst(it);
    if (it.wanted === "NoAction") return;
    this.excuseIfNotInTheWay(it);
    // An alert rises only in a cycle in which a sensor says that the object is closing.
    if (saysClosing(target.radar) || saysClosing(target.camera)) it.decision = it.wanted;
  }

  // How large a gap does each alert need?

  /** A moment from now, and 0 for an object that is not closing. */
  private closingMps({ motion }: Track): number {
    const { ego, settings } = this.scene;
    const { lookAheadS, minClosingMps, standstillMps } = settings;
    let closingMps = -(motion.rangeRateMps + (motion.accelMps2 - ego.accelMps2) * lookAheadS);
    // What seems to back up so slowly is at rest, and the car's own speed is the better measure.
    if (ego.known && closingMps <= ego.speedMps + standstillMps)
      closingMps = Math.min(closingMps, ego.speedMps);
    return closingMps > minClosingMps ? closingMps : 0;
  }

  /** Brake while the car can still stop short of where the lead will be, and Warn a warning's time before. */
  private leaveRoomToStop(it: Assessment): void {
    const { ego, settings } = this.scene;
    const { warnTtcS, brakeTtcS, stoppingDelayS, stoppingDecelMps2, leadBrakingMps2 } = settings;
    const { motion, statedAgeS } = it.target.leader;
    const delayS = stoppingDelayS - Math.min(statedAgeS, UNSTATED_AGE_S);
    const seenMps2 = Math.max(0, -motion.accelMps2);
    const sdMps2 = Math.sqrt(motion.aa);
    const unseenMps2 = UNSEEN_DECEL_MPS2 * Math.min(1, it.closingMps / UNSEEN_CLOSING_MPS) ** 2;
    const fullMps2 = unseenMps2 + seenMps2 + BRAKE_DECEL_SD * sdMps2;
    const seenShare = beyondNoise(seenMps2, leadBrakingMps2) / seenMps2 || 0;
    const leadMps2 = Math.max(unseenMps2, seenShare * fullMps2);
    const queueM = Math.min(GAP_CLOSING_S * it.closingMps, GAP_DRIVING_S * ego.speedMps);
    it.reserveM = it.isBeside ? 0 : Math.min(settings.stoppingGapM, queueM);
    const roomM = this.roomM(it, leadMps2, delayS, stoppingDecelMps2);

    // A driver who is braking enough is left to it, until the room to stop itself runs out.
    const brakesEnough = ego.decelMps2 > 0 && it.gapM > this.roomM(it, leadMps2, 0, ego.decelMps2);
    if (it.gapM < it.brakeGapM)
      it.excuse = brakesEnough ? "driver" : it.isBeside ? "beside" : undefined;
    if (it.isBeside) it.brakeGapM -= STEP_S * it.closingMps;
    it.brakeGapM = brakesEnough ? roomM : Math.max(it.brakeGapM, roomM);

    const warningS = warnTtcS - brakeTtcS;
    it.warnGapM = Math.max(it.warnGapM + GAP_ERROR_M, roomM + warningS * it.closingMps);
    // Behind a braking lead the room runs out faster than time passes.
    const sureMps2 = beyondNoise(seenMps2, WARN_DECEL_SD * sdMps2);
    if (sureMps2 === 0) return;
    const laterM = this.roomM(it, sureMps2 + unseenMps2, delayS + warningS, stoppingDecelMps2);
    it.warnGapM = Math.max(it.warnGapM, laterM);
  }

  /** The gap in which the car stops short, if it brakes after `delayS`. */
  private roomM(it: Assessment, leadMps2: number, delayS: number, decelMps2: number): number {
    return gapNeededM(this.scene.ego, it.closingMps, leadMps2, delayS, decelMps2) + it.reserveM;
  }

  /** A Brake above the hard threshold follows a Warn. One that is half over may use the reserve to finish. */
  private warnFirst(it: Assessment): void {
    const { alertCycles } = this;
    if (this.decision === "Brake" || alertCycles >= WARNING_CYCLES) return;
    const mayWait =
      alertCycles === 0
        ? it.ttcS >= this.scene.settings.brakeTtcS
        : alertCycles >= WARNING_CYCLES / 2 && it.gapM > it.brakeGapM - it.reserveM;
    if (mayWait) it.limit("Warn", "warning");
  }

  // Is the object in the way?

  /** By how much it will overlap the car when the car gets there. Negative: it will be clear. */
  private findOverlap(it: Assessment): void {
    const { ego, path, settings } = this.scene;
    const { leader, placer } = it.target;
    const offsetM = placer.lateral.lateralM - path.lateralM(leader.motion.rangeM);
    const outwardMps = Math.sign(offsetM) * this.driftMps(it.target);
    const untilS = Math.min(it.ttcS, HORIZON_S);

    let missM = Math.abs(offsetM);
    if (leader.isDriving && !leader.mayBeScenery) {
      // Traffic changes lane, and goes no farther than the middle of ours.
      if (outwardMps > 0) missM += outwardMps * untilS;
      else if (missM < NEXT_LANE_M) missM = Math.max(0, missM + outwardMps * (untilS + PASSING_S));
    } else {
      // With no yaw rate a drift is a bend that we do not know of, and dies away as the gap closes.
      const thenM = Math.abs(missM + outwardMps * (ego.hasYawRate ? untilS : untilS / 2));
      const oncomingM = Math.max(0, -leader.speedMps - AT_REST_MPS) * untilS;
      const swerveM = (SWERVE_PER_M * oncomingM * oncomingM) / 2;
      missM = (leader.mayBeScenery ? Math.max(thenM, missM) : thenM) + swerveM;
    }
    const widthM = leader.widthM || (leader.mayBeScenery ? SCENERY_WIDTH_M : settings.objectWidthM);
    const reachM = (settings.carWidthM + widthM) / 2;
    it.overlapM = reachM - missM;
    it.isBeside =
      it.overlapM > 0 && Math.abs(offsetM) > reachM && ego.hasYawRate && !leader.isDriving;
  }

  /** The drift, less what may be noise. Parked cars are common and stay put, so they have to show more than a person. */
  private driftMps({ leader, placer, driftMps }: Target): number {
    const { ego, gyroCheck } = this.scene;
    const gyroMps = ego.hasYawRate ? gyroCheck.offsetRadps * leader.motion.rangeM : 0;
    const noiseMps = leader.mayBeOnFoot
      ? ON_FOOT_DRIFT_MPS
      : DRIFT_SD * Math.sqrt(placer.lateral.driftM2ps2);
    return beyondNoise(driftMps - gyroMps, noiseMps);
  }

  /** The overlap has to outweigh the doubt in the path. Scenery has to stay in it too, which its track times. */
  private excuseIfNotInTheWay(it: Assessment): void {
    const { ego, path, settings } = this.scene;
    const { leader, camera, rangeM } = it.target;
    const flankM = Math.max(settings.carWidthM / 2, FLANK_SLOPE * rangeM);
    const isFlank = !camera && leader.lateral.known && Math.abs(leader.lateral.lateralM) > flankM;
    if (it.overlapM <= 0 || isFlank) it.limit("NoAction", "aside");
    if (it.wanted === "Warn" && it.overlapM <= path.doubtM(rangeM)) it.limit("NoAction", "path");
    if (!leader.mayBeScenery || !ego.known) return;

    const overlapMS = leader.lateral.known ? leader.overlapMS : Infinity;
    const neededMS = ego.hasYawRate ? settings.stillOverlapMS : settings.pathlessOverlapMS;
    if (overlapMS < WARN_OVERLAP_SHARE * settings.stillOverlapMS) it.limit("NoAction", "unsure");
    if (overlapMS < neededMS) it.limit("Warn", "unsure");
    if (this.scene.cameraWorks()) it.limit("Warn", "plate");
  }

  // Is the threat over?

  /** An alert falls only after some calm cycles in a row. Silence neither raises nor lowers it. */
  private hold(it: Assessment): void {
    if (!it.target.isCoasting) {
      const isCalm = severity(it.wanted) < severity(this.decision) && !this.threatRemains(it);
      this.calmCycles = isCalm ? this.calmCycles + 1 : 0;
    }
    if (this.calmCycles >= this.scene.settings.releaseCycles) it.decision = it.wanted;
    else if (severity(this.decision) > severity(it.decision)) it.decision = this.decision;
  }

  /** A car that is really braking sees the stop through, or it would brake in bursts. */
  private threatRemains(it: Assessment): boolean {
    const { ego, settings } = this.scene;
    const { threatOverTtcS, leadBrakingMps2, releaseMarginS } = settings;
    if (it.overlapM < 0) return false;
    if (this.decision === "Brake" && ego.known) {
      const leadBrakes = -it.target.leader.motion.accelMps2 > STILL_BRAKING_SHARE * leadBrakingMps2;
      const brakesHard = ego.decelMps2 > settings.stoppingDecelMps2 / 2;
      const tooSoon = brakesHard && it.closingMps > ego.decelMps2 * RELEASE_S;
      return it.ttcS < threatOverTtcS || tooSoon || (leadBrakes && ego.speedMps > 0);
    }
    const limitM = this.decision === "Brake" ? it.brakeGapM : it.warnGapM;
    return it.gapM < limitM + releaseMarginS * it.closingMps;
  }

  /** Sensors lose what is very close, so silence there does not mean that the road is clear. */
  private remember({ target, decision }: Assessment): void {
    const { blindZoneM, blindZoneCycles } = this.scene.settings;
    this.heldRadar = target.radar ?? null;
    this.heldCamera = target.camera ?? null;
    if (target.isCoasting) return;
    this.blindCycles = decision === "Brake" && target.rangeM < blindZoneM ? blindZoneCycles : 0;
  }
}
