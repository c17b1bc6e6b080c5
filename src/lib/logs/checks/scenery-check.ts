// An object at rest closes at the car's own speed, and swings against its turning. So it can check both signals.
import type { EgoState, TrackReport } from "../../guardian/types.js";
import { Covariance } from "../../statistics/covariance.js";
import { optionFor, type Column } from "../mapping/column.js";
import { UNITS } from "../mapping/fields.js";
import type { Layout, ObjectLayout } from "../mapping/layout.js";
import type { Sighting, Trail, TrailWatcher } from "../trails.js";
import { USABLE } from "./coverage.js";

/** Each object is measured over spans of this long. */
const SPAN_S = 0.5;
const MIN_STEPS = 3;
const MIN_CLOSING_MPS = 2;
/** Speedometers read a few per cent high. */
const SPEED_TOLERANCE = 0.07;
/** Traffic may happen to keep one speed, but not this many vehicles with so little else. */
const MIN_OBJECTS = 6;
/** 235 km/h. At such a speed one object is enough. */
const UNLIKELY_MPS = 65;
const MIN_MAJORITY = 3;
/** What the speed is read as, over what it is, for each slip between m/s, km/h and mph. */
const SPEED_SLIPS = [1 / 0.44704, 3.6, 3.6 * 0.44704].flatMap((slip) => [slip, 1 / slip]);

/** A gyro's offset, or a sensor that is a little askew, gives less than this. */
const SURE_TURN_RADPS = 0.04;
/** Nearer than this, a radar's point slides along the object as the car passes. */
const MIN_SWING_RANGE_M = 15;
const MIN_SWINGS = 10;
/** On a nearly straight road the sign shows only in how the two vary together. */
const GENTLE = { swings: 40, standardErrors: 3.5, slopeTolerance: 0.7 };
const DEGREE_RAD = UNITS.ego_yaw_rate_radps["deg/s"];

const outvotes = (count: number, rest: number): boolean =>
  count >= MIN_SWINGS && count >= MIN_MAJORITY * rest;

/** Of one object. Each sum is over time. */
interface Span {
  from: Sighting;
  steps: number;
  closedM: number;
  drivenM: number;
  rangeMS: number;
  turnedRad: number;
  /** The guesses at the speed that the object has already counted for. */
  counted: Set<number>;
}

export class SceneryCheck implements TrailWatcher<Span> {
  /** In the cycle that is being followed. */
  ego: EgoState | undefined;

  /** How many objects would be at rest, by the slip in the speed that it takes. 1 is none. */
  private readonly atRest = new Map([1, ...SPEED_SLIPS].map((slip) => [slip, 0]));
  private topSpeedMps = 0;
  /** In clear turns. */
  private readonly swings = { all: 0, along: 0, against: 0, tooSmall: 0 };
  /** In the rest: the yaw rate, and the swing that was seen. */
  private readonly gentle = new Covariance();

  wants({ confidence, rangeRateMps }: TrackReport): boolean {
    return (
      this.ego !== undefined && confidence >= USABLE.confidence && rangeRateMps < -MIN_CLOSING_MPS
    );
  }

  start(from: Sighting, counted = new Set<number>()): Span {
    return { from, steps: 0, closedM: 0, drivenM: 0, rangeMS: 0, turnedRad: 0, counted };
  }

  extend({ last, note: span }: Trail<Span>, next: Sighting): void {
    const { speedMps, yawRateRadps = NaN } = this.ego as EgoState;
    const stepS = next.timeS - last.timeS;
    span.closedM -= next.report.rangeRateMps * stepS;
    span.drivenM += speedMps * stepS;
    this.topSpeedMps = Math.max(this.topSpeedMps, speedMps);
    span.rangeMS += ((last.report.rangeM + next.report.rangeM) / 2) * stepS;
    span.turnedRad += yawRateRadps * stepS;
    if (++span.steps < MIN_STEPS || next.timeS - span.from.timeS < SPAN_S) return;
    this.judge(span, next);
    Object.assign(span, this.start(next, span.counted));
  }

  warnings({ columns }: Layout, objects: readonly ObjectLayout[]): string[] {
    return [
      this.speedWarning(columns.ego_speed_mps),
      this.turnWarning(columns.ego_yaw_rate_radps, objects),
    ].filter((warning) => warning !== undefined);
  }

  private judge(span: Span, to: Sighting): void {
    for (const [slip, count] of this.atRest) {
      if (Math.abs(span.drivenM / (slip * span.closedM) - 1) > SPEED_TOLERANCE) continue;
      if (!span.counted.has(slip)) this.atRest.set(slip, count + 1);
      span.counted.add(slip);
      if (slip === 1) this.judgeSwing(span, to);
    }
  }

  private judgeSwing({ from, rangeMS, turnedRad }: Span, { timeS, report }: Sighting): void {
    const claimedRadps = turnedRad / (timeS - from.timeS);
    const seenRadps = ((from.report.lateralM ?? NaN) - (report.lateralM ?? NaN)) / rangeMS;
    if (Number.isNaN(seenRadps + claimedRadps) || report.rangeM < MIN_SWING_RANGE_M) return;
    if (Math.abs(claimedRadps) < SURE_TURN_RADPS) {
      if (Math.abs(seenRadps) < SURE_TURN_RADPS) this.gentle.add(claimedRadps, seenRadps);
      return;
    }
    const ratio = seenRadps / claimedRadps;
    this.swings.all++;
    if (Math.abs(ratio) < 0.1) this.swings.tooSmall++;
    else this.swings[ratio < 0 ? "against" : "along"]++;
  }

  private speedWarning(speed: Column): string | undefined {
    const [slip, count] = [...this.atRest].reduce((most, one) => (one[1] > most[1] ? one : most));
    if (
      slip === 1 ||
      count < (this.topSpeedMps > UNLIKELY_MPS ? 1 : MIN_OBJECTS) ||
      count < MIN_MAJORITY * (this.atRest.get(1) ?? 0)
    )
      return undefined;
    return `the car's speed seems to be in another unit: it is ${slip.toPrecision(2)} times the speed at which ${count === 1 ? "an object closes" : `${count} objects close`}, as any does that is at rest. If so, read it with ${optionFor(speed, speed.toSi / slip)}`;
  }

  private turnWarning(yawRate: Column, objects: readonly ObjectLayout[]): string | undefined {
    const { all, along, against, tooSmall } = this.swings;
    if (outvotes(tooSmall, all - tooSmall)) {
      return `the yaw rate seems to be in degrees: objects at rest swing by a small part of what it says. If so, read it with ${optionFor(yawRate, yawRate.toSi * DEGREE_RAD)}`;
    }
    const { count, tScore, slope } = this.gentle;
    const opposes =
      count >= GENTLE.swings &&
      tScore < -GENTLE.standardErrors &&
      Math.abs(slope + 1) < GENTLE.slopeTolerance;
    if (!outvotes(against, along) && !(opposes && against >= along)) return undefined;
    const sides = objects.map(({ columns }) =>
      columns.angle_rad.isMapped ? columns.angle_rad : columns.lateral_m,
    );
    const turned = (column: Column): string => optionFor(column, -column.toSi);
    return `the sign of the yaw rate or of the lateral position is turned: objects at rest swing the wrong way in bends. Both must be positive to the left, and the log cannot show which is not. Use either ${turned(yawRate)} or ${sides.map(turned).join(" ")}`;
  }
}
