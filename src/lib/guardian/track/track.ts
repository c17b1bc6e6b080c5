import type { EgoMotion } from "../check/ego-motion.js";
import { RateCheck } from "../check/rate-check.js";
import type { Reading } from "../check/reading.js";
import type { GuardianSettings } from "../settings.js";
import { CYCLE_S } from "../types.js";
import { MotionFilter } from "./filter.js";
import { LateralFilter } from "./lateral-filter.js";
import type { Path } from "./path.js";

/** A slower object cannot be told from one at rest, given the errors in two speeds. */
export const AT_REST_MPS = 2.5;
/** Of a return that may be scenery. It is a point, and most such things are posts and rails. */
export const SCENERY_WIDTH_M = 0.6;
/** No person is as wide, even in mid-stride. */
const ON_FOOT_WIDTH_M = 1;
/** The spread of a new object's speed across the path. One on foot may come into view at a run. */
const NEW_DRIFT_SD_MPS = { onFoot: 3, other: 1 };
/** Scenery that drifts out of the path within this long is not in it. With no yaw rate, only drift shows a bend. */
const SCENERY_DRIFT_S = 0.4;
const PATHLESS_DRIFT_S = 1;
/** Sightings lost for each cycle in which the channel overlooks an object that it has begun on. */
const MISS_COST = 2;

/** What every track needs to know of the car. */
export interface Context {
  readonly ego: EgoMotion;
  readonly path: Path;
  readonly settings: GuardianSettings;
  nextTrackId: number;
}

/** One object, as one channel follows it. */
export class Track {
  readonly id: number;
  readonly motion: MotionFilter;
  readonly lateral = new LateralFilter();
  readonly rateCheck: RateCheck;
  /** NaN until a sensor gives it. */
  widthM = NaN;
  statedAgeS = NaN;

  sightings = 0;
  silentCycles = 0;
  /** How many times in a row it has had this very range and rate again. */
  repeats = 0;
  confirmed = false;
  /** The latest cycle in which the other channel had it too. */
  pairedCycle = -Infinity;
  /** To a radar, a post, a plate or a sign is a stopped car, until it drives on or a camera sees it. */
  mayBeScenery: boolean;
  /** For scenery: how far it has reached into the car's path, summed over time. */
  overlapMS = 0;

  /** The best reading offered to it so far in this cycle, and its cost. */
  claim: Reading | undefined = undefined;
  claimCost = Infinity;
  lastRangeM = NaN;
  lastRateMps = NaN;
  /** Its sightings, less a cost for each miss. One channel alone confirms an object by this count. */
  private netSightings = 0;
  private drivingSightings = 0;

  constructor(
    first: Reading,
    private readonly context: Context,
  ) {
    this.id = context.nextTrackId++;
    this.motion = new MotionFilter(first, context);
    this.rateCheck = new RateCheck(first);
    this.mayBeScenery = !first.isCamera;
    this.note(first);
  }

  /** The object's own, along the car's heading. It means nothing without the car's. */
  get speedMps(): number {
    const { speedMps, yawRateRadps } = this.context.ego;
    const turningMps = this.lateral.known ? yawRateRadps * this.lateral.lateralM : 0;
    return speedMps + this.motion.rangeRateMps - turningMps;
  }

  /** Going our way. Without the car's own speed, everything is taken to be. */
  get isDriving(): boolean {
    return !this.context.ego.known || this.speedMps > AT_REST_MPS;
  }

  /** Narrow and not driving, and so free to go any way at once. No class is needed to tell. */
  get mayBeOnFoot(): boolean {
    return this.widthM < ON_FOOT_WIDTH_M && !this.isDriving;
  }

  predict(): void {
    this.motion.predict(this.context);
    if (this.lateral.known) this.lateral.predict(this.sweepMps());
    this.silentCycles++;
  }

  /** How far a reading is from the estimate, squared, as a share of the gate. */
  misfit(reading: Reading): number {
    const { motion } = this;
    const gate = this.context.settings.gateSd ** 2;
    const { ageS } = reading;
    const rateError = reading.rangeRateMps + this.rateCheck.faultMps - motion.rateAgoMps(ageS);
    let rest = (rateError * rateError) / (motion.vv + reading.gateRateM2ps2);
    if (this.lateral.known) rest += this.sideMisfit(reading, gate);
    const rangeM2 = motion.rr + reading.gateRangeM2;
    const rangeError = reading.rangeM - motion.rangeAgoM(ageS);
    const distance = rest + (rangeError * rangeError) / rangeM2;
    // One outside the gate may follow on from the last reading instead, so that a wrong rate is found out, and not just lost.
    const stepM = reading.rangeM - this.lastRangeM;
    const followsOn = stepM === 0 || (distance >= gate && this.silentCycles === 1);
    return (followsOn ? rest + (stepM * stepM) / rangeM2 : distance) / gate;
  }

  /** Returns false for a frozen reading: one that claims to move and repeats itself, unless at range 0. */
  observe(reading: Reading): boolean {
    const { motion, rateCheck, silentCycles } = this;
    const { rangeM, rangeRateMps } = reading;
    const isRepeat = rangeM === this.lastRangeM && rangeRateMps === this.lastRateMps && rangeM > 0;
    this.repeats = isRepeat ? this.repeats + 1 : 0;
    if (isRepeat && Math.abs(rangeRateMps) > this.context.settings.frozenRateMps) return false;
    const faultBeforeMps = rateCheck.faultMps;
    rateCheck.add(reading, silentCycles);
    // A fault that comes to light is no acceleration, and leaves only the range to be trusted.
    motion.rangeRateMps += rateCheck.faultMps - faultBeforeMps;
    if (rateCheck.fails) motion.rangeM += rangeM - motion.rangeAgoM(reading.ageS);
    motion.update(reading, rateCheck);
    this.note(reading);
    if (this.mayBeScenery) this.watchScenery(silentCycles);
    return true;
  }

  /** The channel has just reported other things, and not this. Once may be its frame rate. */
  overlook(): void {
    if (this.silentCycles > 1) this.netSightings = Math.max(0, this.netSightings - MISS_COST);
  }

  /** A little evidence from both channels confirms an object. */
  pairWith(partner: Track, cycle: number): void {
    this.pairedCycle = cycle;
    this.confirmed = true;
    this.mayBeScenery = false;
    if (partner.widthM > 0) this.widthM = partner.widthM;
  }

  private sideMisfit({ lateralM, lateralM2, widthM, ageS }: Reading, gate: number): number {
    const { lateral } = this;
    const errorM = lateralM - lateral.lateralAgoM(ageS) || 0;
    // A person beside a parked car is near it in all but width. A wrong width alone loses no track.
    const isOtherWidth = widthM > 2 * this.widthM || this.widthM > 2 * widthM;
    return (errorM * errorM) / (lateral.varianceM2 + lateralM2) + (isOtherWidth ? gate / 2 : 0);
  }

  private note(reading: Reading): void {
    const { loneSightings, bumperZoneM } = this.context.settings;
    this.lastRangeM = reading.rangeM;
    this.lastRateMps = reading.rangeRateMps;
    this.statedAgeS = reading.ageS;
    this.silentCycles = 0;
    if (reading.widthM > 0) this.widthM = reading.widthM;
    if (this.lateral.known || !Number.isNaN(reading.lateralM)) this.noteSide(reading);
    this.sightings++;
    // Much evidence from one channel confirms it too.
    this.confirmed ||= ++this.netSightings >= loneSightings && this.motion.rangeM > bumperZoneM;
  }

  private noteSide({ lateralM, lateralM2, ageS }: Reading): void {
    const { lateral, context } = this;
    // An object that goes on being reported with no lateral position is in the path.
    if (Number.isNaN(lateralM)) lateral.known = ++lateral.gaps <= context.settings.dropoutCycles;
    else if (lateral.known) lateral.update(lateralM, ageS, lateralM2);
    else {
      const driftSdMps = NEW_DRIFT_SD_MPS[this.mayBeOnFoot ? "onFoot" : "other"];
      lateral.start(lateralM, ageS, lateralM2, this.sweepMps(), driftSdMps);
    }
  }

  private watchScenery(sinceCycles: number): void {
    const { ego, path, settings } = this.context;
    const { lateral } = this;
    // A return that slides along a rail seems to drive, but its numbers do not add up.
    this.drivingSightings = this.isDriving && !this.rateCheck.fails ? this.drivingSightings + 1 : 0;
    if (this.drivingSightings + 1 >= settings.loneSightings) this.mayBeScenery = false;
    if (!lateral.known) return;
    const offsetM = lateral.lateralM - path.lateralM(this.motion.rangeM);
    const driftS = ego.hasYawRate ? SCENERY_DRIFT_S : PATHLESS_DRIFT_S;
    const apartM = Math.max(Math.abs(offsetM), Math.abs(offsetM + lateral.driftMps * driftS));
    const overlapM =
      (settings.carWidthM + SCENERY_WIDTH_M) / 2 - apartM - path.doubtM(this.motion.rangeM);
    // A silence is no evidence, beyond one frame of a radar that runs at half our rate.
    this.overlapMS = Math.max(0, this.overlapMS + overlapM * Math.min(sinceCycles, 2) * CYCLE_S);
  }

  /** How fast the object crosses the view if it keeps to the road: it turns with that, and we turn too. */
  private sweepMps(): number {
    const { path, ego } = this.context;
    const { rangeM } = this.motion;
    return this.speedMps * path.slope(rangeM) - ego.yawRateRadps * rangeM;
  }
}
