import { MotionFilter, type Noise, type Reading } from "./filter.js";
import type { GuardianSettings } from "./settings.js";
import type { Decision, Sensor } from "./types.js";

const NEVER = 1_000_000;

/** What one channel has said about one track. */
export class Sightings {
  /** Cycles with a usable reading, since the channel's last long silence. */
  count = 0;
  silentCycles = NEVER;
  /** Cycles since the channel last said something new, not just the same numbers again. */
  staleCycles = NEVER;
  lastRangeM = NaN;
  lastRateMps = NaN;

  age(dropoutCycles: number): void {
    this.staleCycles++;
    if (this.silentCycles++ > dropoutCycles) this.count = 0;
  }
}

/** The decision held for a track, and the values behind it. The rule writes it. */
export class Alert {
  decision: Decision = "NoAction";
  /** What the thresholds alone ask for. Milder than `decision` while that is being held. */
  wanted: Decision = "NoAction";
  gapM = 0;
  /** 0 when the object is not closing. */
  closingMps = 0;
  /** The gaps below which each alert is wanted. */
  warnGapM = 0;
  brakeGapM = 0;
  calmCycles = 0;

  get ttcS(): number {
    return this.closingMps > 0 ? this.gapM / this.closingMps : Infinity;
  }
}

/** One object: where it is, who has seen it, and what has been decided about it. */
export class Track {
  readonly motion: MotionFilter;
  readonly radar = new Sightings();
  readonly camera = new Sightings();
  readonly alert = new Alert();
  confirmed = false;
  ageCycles = 0;
  /** A sensor said in this very cycle that the object is closing. */
  reportedClosing = false;
  lastSeenRangeM = 0;
  lateralM: number | null = null;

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
    const agreed = Math.min(this.radar.count, this.camera.count) >= agreedSightings;
    const lasting = Math.max(this.radar.count, this.camera.count) >= loneSightings;
    this.confirmed ||= agreed || (lasting && this.motion.rangeM > bumperZoneM);
  }

  hasEnded(): boolean {
    const { dropoutCycles, coastCycles, blindZoneM, blindZoneCycles } = this.settings;
    if (!this.confirmed) return this.silentCycles > dropoutCycles;
    const inBlindZone = this.alert.decision === "Brake" && this.lastSeenRangeM < blindZoneM;
    return this.silentCycles > (inBlindZone ? Math.max(blindZoneCycles, coastCycles) : coastCycles);
  }

  /** A repeat is honest at contact, and for a steady gap that the other channel does not dispute. */
  private shouldHaveChanged(reading: Reading, own: Sightings): boolean {
    if (reading.rangeM === 0) return false;
    const other = own === this.radar ? this.camera : this.radar;
    return Math.abs(reading.rangeRateMps) > this.settings.frozenRateMps || other.staleCycles <= 1;
  }

  private record(own: Sightings, reading: Reading, repeats: boolean): void {
    own.count++;
    own.silentCycles = 0;
    if (Number.isFinite(reading.lateralM)) this.lateralM = reading.lateralM as number;
    if (!repeats) own.staleCycles = 0;
    own.lastRangeM = reading.rangeM;
    own.lastRateMps = reading.rangeRateMps;
    this.lastSeenRangeM = this.motion.rangeM;
    this.reportedClosing ||= reading.rangeRateMps < 0;
  }
}
