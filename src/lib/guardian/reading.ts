import type { TrackReport } from "./types.js";

/** No sensor sees this far or this fast, and far larger numbers would overflow the filter. */
const MAX_RANGE_M = 10_000;
const MAX_RATE_MPS = 1000;
/** An optional field beyond these is junk, and is taken as absent. */
const MAX_LATERAL_M = 1000;
const MAX_WIDTH_M = 30;
const MAX_AGE_S = 1;
const MAX_SD = 50;
/** A sensor that claims less error than this is not believed, and no variance is ever 0. */
const MIN_SD = 0.1;
/** The lateral error of any sensor close up. Its error in bearing adds to that with range. */
const LATERAL_M2 = 0.2 ** 2;
/** Farther to the side than the next lane. */
const ROADSIDE_M = 5;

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

export function within(value: unknown, min: number, max: number): value is number {
  return typeof value === "number" && value >= min && value <= max;
}

/** The errors assumed of one channel. */
export interface Noise {
  /** Variances, for a report that states none. */
  readonly rangeM2: number;
  readonly rateM2ps2: number;
  readonly bearingSdRad: number;
  /** A stated error lasts, so it averages out as if its variance were this many times larger. */
  readonly persistence: number;
}

/** guardian's own copy of a sound report, with nothing left optional. It is reused. */
export class Reading {
  rangeM = NaN;
  rangeRateMps = NaN;
  /** NaN when the report has none. */
  lateralM = NaN;
  widthM = NaN;
  ageS = NaN;
  /** Variances: the sensor's own claim if it makes one, else the channel's. */
  rangeM2 = NaN;
  rateM2ps2 = NaN;
  /** How many times in a row the channel has sent this very range and rate before. */
  repeats = 0;

  /** Whether the optional fields hold their defaults, which most reports need not set again. */
  private bare = false;

  copy(report: TrackReport, noise: Noise): void {
    this.rangeM = report.rangeM;
    this.rangeRateMps = report.rangeRateMps;
    const bare =
      report.lateralM === undefined &&
      report.widthM === undefined &&
      report.ageS === undefined &&
      report.rangeSdM === undefined &&
      report.rateSdMps === undefined;
    if (!bare || !this.bare) this.copyOptional(report, noise);
    this.bare = bare;
  }

  private copyOptional(report: TrackReport, noise: Noise): void {
    const { lateralM, widthM, ageS, rangeSdM, rateSdMps } = report;
    this.lateralM = within(lateralM, -MAX_LATERAL_M, MAX_LATERAL_M) ? lateralM : NaN;
    this.widthM = within(widthM, 0, MAX_WIDTH_M) ? widthM : NaN;
    this.ageS = within(ageS, 0, MAX_AGE_S) ? ageS : 0;
    this.rangeM2 = within(rangeSdM, 0, MAX_SD) ? claimed(rangeSdM, noise) : noise.rangeM2;
    this.rateM2ps2 = within(rateSdMps, 0, MAX_SD) ? claimed(rateSdMps, noise) : noise.rateM2ps2;
  }
}

export function lateralVarianceM2({ rangeM }: Reading, { bearingSdRad }: Noise): number {
  return LATERAL_M2 + (bearingSdRad * rangeM) ** 2;
}

function claimed(sd: number, { persistence }: Noise): number {
  return persistence * Math.max(sd, MIN_SD) ** 2;
}

export type Placed = Pick<TrackReport, "rangeM" | "rangeRateMps" | "lateralM">;

/** The road before the roadside, then the soonest contact, then the nearest. 0 only for copies. */
export function byUrgency(a: Placed, b: Placed): number {
  // Two infinite TTCs differ by NaN, which falls through like a tie.
  return (
    Number(isRoadside(a)) - Number(isRoadside(b)) ||
    ttcOf(a) - ttcOf(b) ||
    a.rangeM - b.rangeM ||
    a.rangeRateMps - b.rangeRateMps ||
    (a.lateralM || 0) - (b.lateralM || 0)
  );
}

function isRoadside({ lateralM = 0 }: Placed): boolean {
  return Math.abs(lateralM) > ROADSIDE_M;
}

export function ttcOf({ rangeM, rangeRateMps }: Placed): number {
  return rangeRateMps < 0 ? rangeM / -rangeRateMps : Infinity;
}
