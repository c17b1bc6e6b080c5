import { byUrgency, Reading, type Noise } from "./reading.js";
import type { Sensor, TrackReport } from "./types.js";

/** Reports that one channel may contribute to a cycle. Beyond it the least urgent are left out. */
export const MAX_READINGS = 64;

/** Half a second of frozen readings marks a channel; as long again without them clears it. */
const FROZEN_AFTER_CYCLES = 10;
/** Strays are averaged over a second, and count up to this many a cycle. */
const STRAY_SMOOTHING = 0.05;
const MAX_STRAYS = 3;

/** One channel's distinct readings for this cycle, in an order that their arrival cannot change. */
export class Inbox {
  /** Only the first `count` are current. */
  readings: Reading[] = [];
  count = 0;

  /** The channel's latest list before this one. The two lists swap, so that neither allocates. */
  private earlier: Reading[] = [];
  private earlierCount = 0;
  private frozenScore = 0;
  /** A running mean of the readings a cycle, in or near the path, that fit no track. */
  private strays = 0;

  constructor(
    readonly sensor: Sensor,
    readonly noise: Noise,
  ) {}

  get looksFrozen(): boolean {
    return this.frozenScore >= FROZEN_AFTER_CYCLES;
  }

  /** Among stray returns some line up by chance, so it takes this many times the sightings. */
  get clutterFactor(): number {
    return 1 + Math.floor(2 * this.strays);
  }

  add(report: TrackReport): void {
    const { readings, count } = this;
    if (count === readings.length) readings.push(new Reading());
    const reading = readings[count];
    reading.copy(report, this.noise);
    reading.repeats = this.repeatsOf(reading);
    if (count === 0) this.count = 1;
    else this.insert(reading);
  }

  /** Ends a cycle in which the channel had readings. */
  close(frozen: boolean, strays: number): void {
    this.strays += (Math.min(strays, MAX_STRAYS) - this.strays) * STRAY_SMOOTHING;
    if (frozen) this.frozenScore = Math.min(this.frozenScore + 1, 2 * FROZEN_AFTER_CYCLES);
    else if (this.frozenScore > 0) this.frozenScore--;
    const { readings } = this;
    this.readings = this.earlier;
    this.earlier = readings;
    this.earlierCount = this.count;
    this.count = 0;
  }

  /** Moves the reading from the end of the list to its place, unless it is a copy. */
  private insert(reading: Reading): void {
    const { readings, count } = this;
    let place = count;
    while (place > 0 && byUrgency(reading, readings[place - 1]) < 0) place--;
    if (place > 0 && byUrgency(reading, readings[place - 1]) === 0) return;
    for (let i = count; i > place; i--) readings[i] = readings[i - 1];
    readings[place] = reading;
    if (count < MAX_READINGS) this.count++;
  }

  private repeatsOf({ rangeM, rangeRateMps }: Reading): number {
    for (let i = 0; i < this.earlierCount; i++) {
      const earlier = this.earlier[i];
      if (earlier.rangeM === rangeM && earlier.rangeRateMps === rangeRateMps) {
        return earlier.repeats + 1;
      }
    }
    return 0;
  }
}
