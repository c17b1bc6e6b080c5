import { MotionFilter, type Noise, type Reading } from "./filter.js";
import type { GuardianSettings } from "./settings.js";
import type { Decision, Sensor } from "./types.js";

const NEVER = 1_000_000;

/** What one channel has said about one track. */
export class Evidence {
  /** Cycles with a usable reading, since the channel's last long silence. */
  sightings = 0;
  silentCycles = NEVER;
  /** Cycles since the channel last said something new, not just the same numbers again. */
  staleCycles = NEVER;
  lastRangeM = NaN;
  lastRateMps = NaN;

  age(dropoutCycles: number): void {
    this.staleCycles++;
    if (this.silentCycles++ > dropoutCycles) this.sightings = 0;
  }
}

/** The decision held for a track, and the values behind it. The policy writes it. */
export class Alert {
  decision: Decision = "NoAction";
  /** What the thresholds alone ask for. Milder than `decision` while that is being held. */
  wanted: Decision = "NoAction";
  ttcS = Infinity;
  /** How far both thresholds have risen to leave room to stop. */
  riseS = 0;
  calmCycles = 0;
}

/** One object: where it is, who has seen it, and what has been decided about it. */
export class Track {
  readonly motion: MotionFilter;
  readonly radar = new Evidence();
  readonly camera = new Evidence();
  readonly alert = new Alert();
  confirmed = false;
  ageCycles = 0;
  /** A sensor said in this very cycle that the object is closing. */
  reportedClosing = false;
  lastSeenRangeM = 0;

  /** The best reading offered so far by the channel being associated, and its cost. */
  claim: Reading | undefined = undefined;
  claimCost = Infinity;

  constructor(
    readonly id: number,
    sensor: Sensor,
    first: Reading,
    noise: Noise,
    private readonly settings: GuardianSettings,
  ) {
    this.motion = new MotionFilter(first, noise, settings.newTrackAccelSdMps2);
    this.record(this[sensor], first, false);
  }

  /** Cycles since either channel saw the object. */
  get silentCycles(): number {
    return Math.min(this.radar.silentCycles, this.camera.silentCycles);
  }

  predict(egoAccelMps2: number): void {
    this.motion.predict(egoAccelMps2, this.settings.accelDriftMps2);
    this.radar.age(this.settings.dropoutCycles);
    this.camera.age(this.settings.dropoutCycles);
    this.reportedClosing = false;
    this.ageCycles++;
  }

  /** Returns false for a frozen reading, which is no evidence and changes nothing. */
  observe(sensor: Sensor, reading: Reading, noise: Noise): boolean {
    const own = sensor === "radar" ? this.radar : this.camera;
    const repeats = reading.rangeM === own.lastRangeM && reading.rangeRateMps === own.lastRateMps;
    if (repeats && this.shouldHaveChanged(reading, own)) return false;
    this.motion.update(reading, noise);
    this.record(own, reading, repeats);
    return true;
  }

  /** The corroboration rule: a little evidence from both channels, or much from one. */
  confirmIfCorroborated(): void {
    const { agreedSightings, loneSightings, bumperZoneM } = this.settings;
    const agreed = Math.min(this.radar.sightings, this.camera.sightings) >= agreedSightings;
    const lasting = Math.max(this.radar.sightings, this.camera.sightings) >= loneSightings;
    this.confirmed ||= agreed || (lasting && this.motion.rangeM > bumperZoneM);
  }

  hasEnded(): boolean {
    const { dropoutCycles, coastCycles, blindZoneM, blindZoneCycles } = this.settings;
    if (!this.confirmed) return this.silentCycles > dropoutCycles;
    const inBlindZone = this.alert.decision === "Brake" && this.lastSeenRangeM < blindZoneM;
    return this.silentCycles > (inBlindZone ? Math.max(blindZoneCycles, coastCycles) : coastCycles);
  }

  /** A repeat is honest at contact, and for a steady gap that the other channel does not dispute. */
  private shouldHaveChanged(reading: Reading, own: Evidence): boolean {
    if (reading.rangeM === 0) return false;
    const other = own === this.radar ? this.camera : this.radar;
    return Math.abs(reading.rangeRateMps) > this.settings.frozenRateMps || other.staleCycles <= 1;
  }

  private record(evidence: Evidence, reading: Reading, repeats: boolean): void {
    evidence.sightings++;
    evidence.silentCycles = 0;
    if (!repeats) evidence.staleCycles = 0;
    evidence.lastRangeM = reading.rangeM;
    evidence.lastRateMps = reading.rangeRateMps;
    this.lastSeenRangeM = this.motion.rangeM;
    this.reportedClosing ||= reading.rangeRateMps < 0;
  }
}
