import { Alert } from "./alert.js";
import type { EgoMotion } from "./ego-motion.js";
import { MotionFilter } from "./filter.js";
import type { Inbox } from "./inbox.js";
import { LateralFilter } from "./lateral-filter.js";
import { lateralVarianceM2, type Reading } from "./reading.js";
import type { GuardianSettings } from "./settings.js";
import { Sightings } from "./sightings.js";

/** A slower object cannot be told from one at rest, given the errors in two speeds. */
const AT_REST_MPS = 2.5;
/** An object that has been seen moving this often is no part of the scenery. */
const MOVING_SIGHTINGS = 10;
/** Two sensors may pick points on one car that are this far apart, sideways. */
const BODY_M2 = 0.3 ** 2;
/** A reading with this many times the variance of one just taken adds too little to be worth it. */
const OUTWEIGHED = 3;

/** One object: where it is, who has seen it, and what has been decided about it. It is reused. */
export class Track {
  id = 0;
  readonly motion = new MotionFilter();
  readonly lateral = new LateralFilter();
  /** NaN until a sensor gives it. */
  widthM = NaN;
  /** Of the latest reading from the channel that leads. */
  statedAgeS = NaN;
  readonly radar = new Sightings();
  readonly camera = new Sightings();
  readonly alert = new Alert();

  confirmed = false;
  /** At some time, and for longer than a ghost lasts. */
  seenByCamera = false;
  ageCycles = 0;
  /** Cycles since either channel saw the object. */
  silentCycles = 0;
  /** A sensor said in this very cycle that the object is closing. */
  reportedClosing = false;

  /** The best reading offered so far by the channel being associated, and its cost. */
  claim: Reading | undefined = undefined;
  claimCost = Infinity;

  private lastSeenRangeM = NaN;
  private movingSightings = 0;
  private leadRateM2ps2 = NaN;

  constructor(
    private readonly ego: EgoMotion,
    private readonly settings: GuardianSettings,
  ) {}

  /** The object's own, given the car's. An oncoming one counts as stopped. */
  get speedMps(): number {
    return Math.max(0, this.ego.speedMps + this.motion.rangeRateMps);
  }

  /** Which way the object itself is going. Without the car's own speed, all is traffic ahead. */
  get course(): "ahead" | "still" | "oncoming" {
    const speedMps = this.ego.speedMps + this.motion.rangeRateMps;
    if (!this.ego.known || speedMps > AT_REST_MPS) return "ahead";
    return speedMps < -AT_REST_MPS ? "oncoming" : "still";
  }

  /** To a radar, a steel plate or a sign is a stopped car. */
  get mayBeScenery(): boolean {
    return !this.seenByCamera && this.course === "still" && this.movingSightings < MOVING_SIGHTINGS;
  }

  start(id: number, first: Reading, inbox: Inbox): void {
    this.id = id;
    this.motion.start(first, this.ego, this.settings);
    this.radar.reset();
    this.camera.reset();
    this.alert.reset();
    this.widthM = NaN;
    this.statedAgeS = first.ageS;
    this.lateral.known = this.confirmed = this.seenByCamera = this.reportedClosing = false;
    this.leadRateM2ps2 = first.rateM2ps2;
    this.ageCycles = this.movingSightings = 0;
    this.sightingsBy(inbox).record(first, false);
    this.note(first, inbox);
  }

  sightingsBy({ sensor }: Inbox): Sightings {
    return sensor === "radar" ? this.radar : this.camera;
  }

  predict(): void {
    const { lateral } = this;
    const { dropoutCycles } = this.settings;
    this.motion.predict(this.ego, this.settings);
    if (lateral.known) {
      // An object that goes on being reported with no lateral position is in the path.
      lateral.known = lateral.silentCycles - this.silentCycles <= dropoutCycles;
      lateral.predict(this.sweepMps());
    }
    this.radar.age(dropoutCycles);
    this.camera.age(dropoutCycles);
    this.reportedClosing = false;
    this.silentCycles++;
    this.ageCycles++;
  }

  /** How far a reading is from the estimate, in SDs, squared. A stated error can only widen it. */
  distanceSquared(reading: Reading, inbox: Inbox): number {
    const { motion } = this;
    const { ageS, rangeM2, rateM2ps2 } = reading;
    const { noise } = inbox;
    const rangeError = reading.rangeM - motion.rangeAgoM(ageS);
    const rateError =
      reading.rangeRateMps + this.sightingsBy(inbox).rateFaultMps - motion.rateAgoMps(ageS);
    const along =
      (rangeError * rangeError) /
        (motion.rr + (rangeM2 > noise.rangeM2 ? rangeM2 : noise.rangeM2)) +
      (rateError * rateError) /
        (motion.vv + (rateM2ps2 > noise.rateM2ps2 ? rateM2ps2 : noise.rateM2ps2));
    return this.lateral.known ? along + this.sideDistanceSquared(reading, inbox) : along;
  }

  /** Returns false for a frozen reading, which is no evidence and changes nothing. */
  observe(reading: Reading, inbox: Inbox): boolean {
    const { radar, camera } = this;
    const own = this.sightingsBy(inbox);
    if (reading.repeats > 0 && this.isDisputed(reading, own)) return false;
    if (own === camera && radar.staleCycles <= this.settings.coastCycles) this.assist(reading);
    else this.lead(reading, own);
    this.note(reading, inbox);
    return true;
  }

  /** The corroboration rule: a little evidence from both channels, or much from one. */
  corroborate(radar: Inbox, camera: Inbox): void {
    const { agreedSightings, loneSightings, bumperZoneM } = this.settings;
    this.seenByCamera ||= this.camera.count >= agreedSightings;
    if (this.confirmed) return;
    const agreed = Math.min(this.radar.count, this.camera.count) >= agreedSightings;
    const lasting =
      this.radar.count >= loneSightings * radar.clutterFactor ||
      this.camera.count >= loneSightings * camera.clutterFactor;
    this.confirmed = agreed || (lasting && this.motion.rangeM > bumperZoneM);
  }

  hasEnded(): boolean {
    const { dropoutCycles, coastCycles, blindZoneM, blindZoneCycles } = this.settings;
    if (!this.confirmed) return this.silentCycles > dropoutCycles;
    const inBlindZone = this.alert.decision === "Brake" && this.lastSeenRangeM < blindZoneM;
    return this.silentCycles > (inBlindZone ? Math.max(blindZoneCycles, coastCycles) : coastCycles);
  }

  /** A repeat is honest at contact, and for a steady gap that the other channel does not dispute. */
  private isDisputed({ rangeM }: Reading, own: Sightings): boolean {
    const { staleCycles } = own === this.radar ? this.camera : this.radar;
    return rangeM > 0 && staleCycles < Math.min(own.staleCycles - 1, this.settings.dropoutCycles);
  }

  /** The radar leads, or the camera once the radar has lost the object. */
  private lead(reading: Reading, own: Sightings): void {
    const { motion } = this;
    const faultBeforeMps = own.rateFaultMps;
    own.record(reading, !this.confirmed || motion.rangeM >= this.settings.bumperZoneM);
    // A fault that comes to light is no acceleration of the object.
    motion.rangeRateMps += own.rateFaultMps - faultBeforeMps;
    motion.update(reading, own, true);
    this.statedAgeS = reading.ageS;
    this.leadRateM2ps2 = reading.rateM2ps2;
  }

  private assist(reading: Reading): void {
    const { motion, camera } = this;
    camera.record(reading, false);
    const rateM2ps2 = reading.rateM2ps2 + motion.cameraDoubt;
    if (this.radar.staleCycles > 0 || rateM2ps2 < OUTWEIGHED * this.leadRateM2ps2) {
      motion.update(reading, camera, false);
    }
  }

  private note(reading: Reading, inbox: Inbox): void {
    this.silentCycles = 0;
    this.lastSeenRangeM = this.motion.rangeM;
    if (reading.rangeRateMps < 0) this.reportedClosing = true;
    if (this.ego.known && this.course !== "still") this.movingSightings++;
    if (reading.widthM > 0) this.widthM = reading.widthM;
    if (!Number.isNaN(reading.lateralM)) this.place(reading, inbox);
  }

  private place(reading: Reading, { noise }: Inbox): void {
    const { lateralM, ageS } = reading;
    const varianceM2 = lateralVarianceM2(reading, noise);
    if (this.lateral.known) this.lateral.update(lateralM, ageS, varianceM2);
    else this.lateral.start(lateralM, ageS, varianceM2, this.sweepMps());
  }

  /** 0 for a reading with no lateral position. */
  private sideDistanceSquared(reading: Reading, { noise }: Inbox): number {
    const { lateral } = this;
    const errorM = reading.lateralM - lateral.lateralAgoM(reading.ageS) || 0;
    return (errorM * errorM) / (lateral.varianceM2 + lateralVarianceM2(reading, noise) + BODY_M2);
  }

  /** How fast the bend alone moves the object across the view. */
  private sweepMps(): number {
    return this.ego.pathSlope(this.motion.rangeM) * this.motion.rangeRateMps;
  }
}
