// Which earlier report each one follows on from. Ids are only a hint, since a logger may
// write the slot that an object stands in, or number every report afresh.
import type { Sensor, TrackReport } from "../guardian/types.js";
import type { LogRecord } from "./reading/record.js";

/** With this many sightings a trail is an object's. It is then waited for longer, and has first choice. */
const ESTABLISHED_SIGHTINGS = 8;
const MAX_GAP_S = { established: 5.05, underAnotherId: 2, young: 0.26 };
/** How far a report may miss a trail. At 1 it is as far off as a poor camera ever is. */
const MAX_MISS = { sameId: 2, otherId: 1, youngWhereIdsLast: 0.4 };
/** An established trail has shown how noisy it is, so that a ghost cannot easily fill its gaps. */
const OWN_MISS = { least: 0.2, times: 5, memory: 0.9 };
/** Another id has to fit this much better. */
const OTHER_ID = { times: 3, plus: 0.02 };
const MAX_TRAILS = 256;

export interface Sighting {
  timeS: number;
  report: TrackReport;
}

/** One object or ghost, as one sensor has reported it. */
export interface Trail<Note> {
  last: Sighting;
  sightings: number;
  /** Of its latest sightings. */
  usualMiss: number;
  readonly note: Note;
}

export interface TrailWatcher<Note> {
  /** For the reports that are to be followed. */
  wants(report: TrackReport): boolean;
  start(first: Sighting): Note;
  /** The trail still ends at the sighting before. */
  extend(trail: Trail<Note>, next: Sighting): void;
  end?(trail: Trail<Note>): void;
  /** Lets a report follow on from one of its own id, however far it misses. */
  mayFollow?(last: Sighting, next: Sighting): boolean;
  /** How long to wait for any trail, in place of the usual times. */
  maxGapS?: number;
}

/** Follows the objects of one sensor through one stretch of a log. */
export class Trails<Note> {
  private trails: Trail<Note>[] = [];
  /** How many more reports have followed on under the same id than under another. */
  private idsKept = 0;

  constructor(
    private readonly sensor: Sensor,
    private readonly watcher: TrailWatcher<Note>,
  ) {}

  get notes(): Note[] {
    return this.trails.map(({ note }) => note);
  }

  /** Takes the records of a cycle. They may hold more than one scan, which shows in an id that comes again. */
  follow(records: readonly LogRecord[]): void {
    let scan: Sighting[] = [];
    for (const { timeS, reports } of records) {
      for (const report of reports) {
        if (report.sensor !== this.sensor || !this.watcher.wants(report)) continue;
        const next = { timeS, report };
        if (comesAgain(next, scan)) {
          this.assign(scan);
          scan = [];
        }
        scan.push(next);
      }
    }
    if (scan.length > 0) this.assign(scan);
  }

  /** Ends those that have not been seen for too long. */
  expire(timeS: number, afterS = this.watcher.maxGapS): void {
    for (const trail of this.trails) {
      const maxGapS = afterS ?? MAX_GAP_S[isEstablished(trail) ? "established" : "young"];
      if (timeS - trail.last.timeS > maxGapS) this.end(trail);
    }
  }

  private end(trail: Trail<Note>): void {
    const at = this.trails.indexOf(trail);
    if (at < 0) return;
    // A new list, since a caller may be going through the old one.
    this.trails = this.trails.toSpliced(at, 1);
    this.watcher.end?.(trail);
  }

  /** The best fits first. */
  private assign(scan: Sighting[]): void {
    this.expire(scan[0].timeS);
    const pairs: { trail: Trail<Note>; next: Sighting; cost: number }[] = [];
    for (const trail of this.trails) {
      for (const next of scan) {
        const cost = this.costOf(trail, next);
        if (cost < Infinity) pairs.push({ trail, next, cost });
      }
    }
    // One lead alone is the usual case, and worth keeping quick.
    if (pairs.length === 1 && scan.length === 1) return this.extend(pairs[0].trail, scan[0]);
    pairs.sort(
      (a, b) => Number(isEstablished(b.trail)) - Number(isEstablished(a.trail)) || a.cost - b.cost,
    );
    const taken = new Set<Sighting>();
    for (const { trail, next } of pairs) {
      if (taken.has(next) || taken.has(trail.last)) continue;
      taken.add(next);
      this.extend(trail, next);
    }
    // Two trails of one object would share its reports, and each would seem to drop out.
    for (const { trail, next } of pairs) {
      if (!taken.has(trail.last) && hasSameId(trail.last, next)) this.end(trail);
    }
    for (const first of scan) if (!taken.has(first)) this.start(first);
  }

  private extend(trail: Trail<Note>, next: Sighting): void {
    const weight = Math.max(1 / trail.sightings, 1 - OWN_MISS.memory);
    this.idsKept += hasSameId(trail.last, next) ? 1 : -1;
    this.watcher.extend(trail, next);
    trail.usualMiss += weight * (missAfter(trail.last, next) - trail.usualMiss);
    trail.last = next;
    trail.sightings++;
    // A long wait is only for an id that no other object has taken.
    if (!isEstablished(trail)) return;
    for (const other of this.trails) {
      if (next.timeS - other.last.timeS > MAX_GAP_S.underAnotherId && hasSameId(other.last, next))
        this.end(other);
    }
  }

  private start(first: Sighting): void {
    const { watcher } = this;
    // A watcher that goes by ids must not find one still open when it has passed to another object.
    for (const trail of watcher.mayFollow ? this.trails : []) {
      if (trail.last.timeS < first.timeS && hasSameId(trail.last, first)) this.end(trail);
    }
    if (this.trails.length < MAX_TRAILS)
      this.trails.push({ last: first, sightings: 1, usualMiss: 0, note: watcher.start(first) });
  }

  private costOf(trail: Trail<Note>, next: Sighting): number {
    const { last, usualMiss } = trail;
    const gapS = next.timeS - last.timeS;
    const isSameId = hasSameId(last, next);
    if (gapS <= 0) return Infinity;
    // Most pairs are far apart in range, which is quick to see.
    if (
      !isSameId &&
      (gapS > MAX_GAP_S.underAnotherId ||
        Math.abs(missInRange(last.report, next.report, gapS)) >= MAX_MISS.otherId)
    )
      return Infinity;
    const miss = missAfter(last, next);
    const isLikely = !isEstablished(trail) || miss < OWN_MISS.least + OWN_MISS.times * usualMiss;
    if (isSameId) {
      const isAllowed = this.idsKept >= 0 && this.watcher.mayFollow?.(last, next);
      return (isLikely && miss < MAX_MISS.sameId) || isAllowed ? miss : Infinity;
    }
    const maxMiss =
      this.idsKept > 0 && !isEstablished(trail) ? MAX_MISS.youngWhereIdsLast : MAX_MISS.otherId;
    return isLikely && miss < maxMiss ? OTHER_ID.times * miss + OTHER_ID.plus : Infinity;
  }
}

const hasSameId = (one: Sighting, other: Sighting): boolean =>
  one.report.objectId === other.report.objectId;

function comesAgain(next: Sighting, scan: readonly Sighting[]): boolean {
  for (const one of scan) if (hasSameId(one, next) && one.timeS < next.timeS) return true;
  return false;
}

/** A sensor's confidence in one object changes little from scan to scan, so a leap in it counts too. */
const missAfter = (last: Sighting, next: Sighting): number =>
  missOf(last.report, next.report, next.timeS - last.timeS) +
  Math.abs(next.report.confidence - last.report.confidence);

const isEstablished = ({ sightings }: Trail<unknown>): boolean =>
  sightings >= ESTABLISHED_SIGHTINGS;

/** How far a report is from where an earlier one was heading. */
export function missOf(then: TrackReport, now: TrackReport, gapS: number): number {
  const { rangeM, rangeRateMps, lateralM = 0 } = then;
  const inRange = missInRange(then, now, gapS);
  const inRate = (now.rangeRateMps - rangeRateMps) / (5 + 0.1 * rangeM + 5 * gapS);
  const aside = ((now.lateralM ?? 0) - lateralM) / (2 + 0.02 * rangeM + 2 * gapS);
  return Math.sqrt(inRange * inRange + inRate * inRate + aside * aside);
}

function missInRange(
  { rangeM, rangeRateMps }: TrackReport,
  now: TrackReport,
  gapS: number,
): number {
  const expectedM = Math.max(0, rangeM + ((rangeRateMps + now.rangeRateMps) / 2) * gapS);
  return (now.rangeM - expectedM) / (6 + 0.1 * rangeM + gapS * gapS);
}
