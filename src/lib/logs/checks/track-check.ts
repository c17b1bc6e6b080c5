import { withinHalfLane } from "../../arbiters/asking.js";
import { ttcOf } from "../../guardian/reading.js";
import type { Sensor, TrackReport } from "../../guardian/types.js";
import { toCycles, toSeconds } from "../../sim/units.js";
import type { LogRecord } from "../reading/record.js";

/** What an arbiter needs before it believes one sensor. These are guardian's defaults. */
export const USABLE = { sightings: 8, gapCycles: 5, confidence: 0.3, ageS: 1 };

/** An object is followed across any gap short of a pause. */
const MAX_GAP_CYCLES = 40;
const MAX_TRAILS = 32;
/** Ghosts line up by chance for a sighting or two, but not for this many. */
const LASTING_SIGHTINGS = 5;
const LASTING_CYCLES = 40;
/** Below this an object that went unjudged would have drawn a Warn. */
const THREAT_TTC_S = 2.5;
/** Below this it could become a threat within a pause. */
const CLOSING_IN_TTC_S = 5;
/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;

export type Obstacle = "faint" | "stale" | "sparse";

/** The cycles in a union of spans. Each span must end no earlier than the one before. */
class Coverage {
  cycles = 0;
  private until = -1;

  add(from: number, to: number): void {
    this.cycles += Math.max(0, to - Math.max(this.until, from - 1));
    this.until = Math.max(this.until, to);
  }

  restart(): void {
    this.until = -1;
  }
}

/** Sightings in a row that are alike in being usable, or in why they are not. */
interface Spell {
  from: number;
  to: number;
  sightings: number;
}

/** One object in path, followed by where it is, since ids come and go. */
interface Trail {
  cycle: number;
  report: TrackReport;
  latest: Partial<Record<Sensor, TrackReport>>;
  steady: Spell | undefined;
  lost: Spell | undefined;
}

/** Measures how much of a log an arbiter could have judged, whichever arbiter it is. */
export class TrackCheck {
  readonly tracked = new Coverage();
  /** Time in which a lasting object was in path and could not be tracked, by the reason. */
  readonly lost = { faint: new Coverage(), stale: new Coverage(), sparse: new Coverage() };
  /** When such an object was first a threat. */
  readonly lostThreatS: Partial<Record<Obstacle, number>> = {};
  /** Ranges of exactly 0 that no object led up to. */
  zeroRanges = 0;

  /** Reports that only repeat the last one, as a logger does that is faster than its sensor. */
  heldReports = 0;
  /** The first pause that began while a tracked object was closing in. */
  cutOff: { timeS: number; ttcS: number } | undefined;

  private trails: Trail[] = [];
  private last = { cycle: 0, timeS: 0 };

  /** The truth is interpolated and observed afresh, so only its presence matters. */
  constructor(private readonly isTruth: boolean) {}

  /** Cycles are counted from the start of the run, so each stretch starts over. */
  startStretch(afterPause: boolean): void {
    if (afterPause) this.noteCutOff();
    this.trails = [];
    for (const coverage of [this.tracked, ...Object.values(this.lost)]) coverage.restart();
  }

  add({ reports, timeS }: LogRecord, originS: number): void {
    const cycle = toCycles(timeS - originS);
    this.last = { cycle, timeS };
    for (const report of reports) {
      if (!withinHalfLane(report)) continue;
      if (this.isHeld(report, cycle)) {
        this.heldReports++;
        continue;
      }
      const trail = this.trailOf(report, cycle);
      if (trail) this.extend(trail, report, cycle, timeS);
    }
  }

  private noteCutOff(): void {
    for (const { steady, report } of this.trails) {
      if (!steady || this.last.cycle - steady.to > USABLE.gapCycles) continue;
      if (ttcOf(report) < CLOSING_IN_TTC_S)
        this.cutOff ??= { timeS: this.last.timeS, ttcS: ttcOf(report) };
    }
  }

  private isHeld({ sensor, rangeM, rangeRateMps }: TrackReport, cycle: number): boolean {
    if (this.isTruth || Math.abs(rangeRateMps) <= MOVING_MPS || rangeM === 0) return false;
    return this.trails.some((trail) => {
      const last = trail.latest[sensor];
      return (
        last?.rangeM === rangeM &&
        last.rangeRateMps === rangeRateMps &&
        cycle - trail.cycle <= MAX_GAP_CYCLES
      );
    });
  }

  private trailOf(report: TrackReport, cycle: number): Trail | undefined {
    const { trails } = this;
    let [best, leastMiss]: [Trail | undefined, number] = [undefined, 1];
    for (const trail of trails) {
      const miss = this.isTruth && report.rangeM > 0 ? 0 : missOf(trail, report, cycle);
      if (miss >= leastMiss || cycle - trail.cycle > MAX_GAP_CYCLES) continue;
      [best, leastMiss] = [trail, miss];
    }
    if (best) return best;
    if (report.rangeM === 0) {
      this.zeroRanges++;
      return undefined;
    }
    if (trails.length === MAX_TRAILS) trails.sort((a, b) => b.cycle - a.cycle).pop();
    trails.push({ cycle, report, latest: {}, steady: undefined, lost: undefined });
    return trails.at(-1);
  }

  private extend(trail: Trail, report: TrackReport, cycle: number, timeS: number): void {
    trail.cycle = cycle;
    trail.report = trail.latest[report.sensor] = report;
    if (this.isTruth) {
      if (trail.steady && cycle > trail.steady.to) this.tracked.add(trail.steady.to, cycle);
      trail.steady = { from: cycle, to: cycle, sightings: 1 };
      return;
    }
    const flaw = flawOf(report);
    const isSteady = trail.steady !== undefined && cycle - trail.steady.to <= USABLE.gapCycles;
    if (!flaw) trail.steady = extended(isSteady ? trail.steady : undefined, cycle);
    if (isSteady && trail.steady && trail.steady.sightings >= USABLE.sightings) {
      this.tracked.add(trail.steady.from, trail.steady.to);
      trail.lost = undefined;
    } else if (flaw || !isSteady) {
      const goesOn = flaw !== undefined || (trail.lost && keepsTime(trail.lost, cycle));
      const lost = (trail.lost = extended(goesOn ? trail.lost : undefined, cycle));
      if (lost.sightings < LASTING_SIGHTINGS || cycle - lost.from < LASTING_CYCLES) return;
      const obstacle = flaw ?? "sparse";
      this.lost[obstacle].add(lost.from, cycle);
      if (ttcOf(report) < THREAT_TTC_S) this.lostThreatS[obstacle] ??= timeS;
    }
  }
}

function flawOf({ confidence, ageS = 0 }: TrackReport): Obstacle | undefined {
  if (confidence < USABLE.confidence) return "faint";
  return ageS > USABLE.ageS ? "stale" : undefined;
}

/** A slow sensor reports at a steady beat. Clutter that happens to line up does not. */
function keepsTime({ from, to, sightings }: Spell, cycle: number): boolean {
  const beat = (to - from) / (sightings - 1);
  return sightings === 1 || Math.abs(cycle - to - beat) <= 1 + 0.1 * beat;
}

function extended(spell: Spell | undefined, cycle: number): Spell {
  if (!spell) return { from: cycle, to: cycle, sightings: 1 };
  if (cycle > spell.to) spell.sightings++;
  spell.to = cycle;
  return spell;
}

/** How far a report is from where the object was heading, in units of what noise could explain. */
function missOf(trail: Trail, report: TrackReport, cycle: number): number {
  const { rangeM, rangeRateMps } = trail.report;
  const gapS = toSeconds(cycle - trail.cycle);
  const expectedM = Math.max(0, rangeM + ((rangeRateMps + report.rangeRateMps) / 2) * gapS);
  // Across a long gap a wide gate would string ghosts together.
  const gateM = cycle - trail.cycle > USABLE.gapCycles ? 2 + 0.02 * rangeM : 6 + 0.1 * rangeM;
  return Math.max(
    Math.abs(report.rangeM - expectedM) / gateM,
    Math.abs(report.rangeRateMps - rangeRateMps) / (5 + 0.1 * rangeM + 5 * gapS),
  );
}
