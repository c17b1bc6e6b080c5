import type { GuardianSettings } from "../settings.js";
import type { TrackReport } from "../types.js";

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
const LATERAL_SD_M = 0.2;
/** A camera infers range and rate from an image, so its errors are at least this share of the range. */
const CAMERA_ERROR_SHARE = 0.05;
/** Its errors last, so one that it states averages out as if the variance were this many times larger. */
const CAMERA_PERSISTENCE = 3;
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
  lateralM2 = NaN;
  /** For telling objects apart, where a claim can only widen them. */
  gateRangeM2 = NaN;
  gateRateM2ps2 = NaN;
  isClaimed = false;

  private readonly rangeSdM: number;
  private readonly rateSdMps: number;
  private readonly bearingSdRad: number;

  constructor(
    readonly isCamera: boolean,
    settings: GuardianSettings,
  ) {
    this.rangeSdM = isCamera ? settings.cameraRangeSdM : settings.radarRangeSdM;
    this.rateSdMps = isCamera ? settings.cameraRateSdMps : settings.radarRateSdMps;
    this.bearingSdRad = isCamera ? settings.cameraBearingSdRad : settings.radarBearingSdRad;
  }

  copy(report: TrackReport): void {
    const { rangeM, lateralM, widthM, ageS, rangeSdM, rateSdMps } = report;
    const least = this.isCamera ? CAMERA_ERROR_SHARE * rangeM : 0;
    this.rangeM = rangeM;
    this.rangeRateMps = report.rangeRateMps;
    this.lateralM = within(lateralM, -MAX_LATERAL_M, MAX_LATERAL_M) ? lateralM : NaN;
    this.widthM = within(widthM, 0, MAX_WIDTH_M) ? widthM : NaN;
    this.ageS = within(ageS, 0, MAX_AGE_S) ? ageS : 0;
    this.gateRangeM2 = this.rangeM2 = squared(least > this.rangeSdM ? least : this.rangeSdM);
    this.gateRateM2ps2 = this.rateM2ps2 = squared(least > this.rateSdMps ? least : this.rateSdMps);
    this.lateralM2 = squared(LATERAL_SD_M) + squared(this.bearingSdRad * rangeM);
    this.isClaimed = false;
    if (rangeSdM !== undefined || rateSdMps !== undefined) this.heed(rangeSdM, rateSdMps);
  }

  private heed(rangeSdM: unknown, rateSdMps: unknown): void {
    const factor = this.isCamera ? CAMERA_PERSISTENCE : 1;
    if (within(rangeSdM, 0, MAX_SD)) this.rangeM2 = factor * squared(Math.max(rangeSdM, MIN_SD));
    if (within(rateSdMps, 0, MAX_SD))
      this.rateM2ps2 = factor * squared(Math.max(rateSdMps, MIN_SD));
    this.gateRangeM2 = Math.max(this.gateRangeM2, this.rangeM2);
    this.gateRateM2ps2 = Math.max(this.gateRateM2ps2, this.rateM2ps2);
  }
}

const squared = (value: number): number => value * value;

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

const isRoadside = ({ lateralM = 0 }: Placed): boolean => Math.abs(lateralM) > ROADSIDE_M;

export const ttcOf = ({ rangeM, rangeRateMps }: Placed): number =>
  rangeRateMps < 0 ? rangeM / -rangeRateMps : Infinity;
