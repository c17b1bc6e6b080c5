import type { Noise, Reading } from "./filter.js";
import type { Sensor } from "./types.js";

/** Reports that one channel may contribute to a cycle. Beyond it the least urgent are left out. */
export const MAX_READINGS = 64;

/** No sensor sees this far or this fast, and far larger numbers would overflow the filter. */
const MAX_RANGE_M = 10_000;
const MAX_RATE_MPS = 1000;

/** Why a report cannot be used, or undefined when it can. Takes anything: sensor data may be junk. */
export function defectOf(report: unknown): string | undefined {
  if (typeof report !== "object" || report === null) return "not a report";
  const { sensor, rangeM, rangeRateMps, confidence } = report as Record<string, unknown>;
  if (sensor !== "radar" && sensor !== "camera") return "the sensor is neither radar nor camera";
  if (!within(rangeM, 0, MAX_RANGE_M)) return "the range is not between 0 and 10 km";
  if (!within(rangeRateMps, -MAX_RATE_MPS, MAX_RATE_MPS)) return "the rate is not within 1 km/s";
  if (!within(confidence, 0, 1)) return "the confidence is not between 0 and 1";
  return undefined;
}

function within(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && value >= min && value <= max;
}

/** Soonest contact first, then nearest. A total order, so the order of arrival never matters. */
export function byUrgency(a: Reading, b: Reading): number {
  // Two infinite TTCs differ by NaN, which falls through like a tie.
  return ttcOf(a) - ttcOf(b) || a.rangeM - b.rangeM || a.rangeRateMps - b.rangeRateMps;
}

function ttcOf({ rangeM, rangeRateMps }: Reading): number {
  return rangeRateMps < 0 ? rangeM / -rangeRateMps : Infinity;
}

/** Half a second of frozen readings marks a channel; as long again without them clears it. */
const FROZEN_AFTER_CYCLES = 10;

/** One channel's distinct readings for this cycle, most urgent first. */
export class Inbox {
  /** Only the first `count` are current; the array is reused. */
  readonly readings: Reading[] = [];
  count = 0;
  readonly noise: Noise;
  private frozenScore = 0;

  constructor(
    readonly sensor: Sensor,
    rangeSdM: number,
    rateSdMps: number,
  ) {
    this.noise = { rangeM2: rangeSdM * rangeSdM, rateM2ps2: rateSdMps * rateSdMps };
  }

  get looksFrozen(): boolean {
    return this.frozenScore >= FROZEN_AFTER_CYCLES;
  }

  noteFrozen(frozen: boolean): void {
    if (frozen) this.frozenScore = Math.min(this.frozenScore + 1, 2 * FROZEN_AFTER_CYCLES);
    else if (this.frozenScore > 0) this.frozenScore--;
  }

  add(reading: Reading): void {
    const { readings } = this;
    let place = this.count;
    while (place > 0 && byUrgency(reading, readings[place - 1]) < 0) place--;
    const isCopy = place > 0 && byUrgency(reading, readings[place - 1]) === 0;
    if (isCopy || place === MAX_READINGS) return;
    if (this.count < MAX_READINGS) this.count++;
    for (let i = this.count - 1; i > place; i--) readings[i] = readings[i - 1];
    readings[place] = reading;
  }
}
