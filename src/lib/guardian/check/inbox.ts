import type { GuardianSettings } from "../settings.js";
import type { TrackReport } from "../types.js";
import { byUrgency, Reading } from "./reading.js";

/** Reports that one channel may contribute to a cycle. Beyond it the least urgent are left out. */
const MAX_READINGS = 64;

/** One channel's distinct readings for this cycle, in an order that their arrival cannot change. */
export class Inbox {
  /** Only the first `count` are current. The rest are kept for reuse. */
  readonly readings: Reading[] = [];
  count = 0;

  constructor(
    private readonly isCamera: boolean,
    private readonly settings: GuardianSettings,
  ) {}

  add(report: TrackReport): void {
    const { readings, count } = this;
    if (count === readings.length) readings.push(new Reading(this.isCamera, this.settings));
    const reading = readings[count];
    reading.copy(report);
    if (count === 0) this.count = 1;
    else this.insert(reading);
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
}
