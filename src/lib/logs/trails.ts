// Which earlier report each one follows on from. Ids are only a hint, since a logger may
// write the slot that an object stands in, or number every report afresh.
import type { Sensor, TrackReport } from "../guardian/types.js";
import type { LogRecord } from "./reading/record.js";

/** With this many sightings a trail is an object's. It is then waited for longer, and has first choice. */
const ESTABLISHED_SIGHTINGS = 8;
const MAX_GAP_S = { established: 2, young: 0.26 };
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

  get living(): readonly Trail<Note>[] {
    return this.trails;
  }

  /** Takes the records of a cycle. They may hold more than one scan, which shows in an id that comes again. */
  follow(records: readonly LogRecord[]): void {
    let scan: Sighting[] = [];
    for (const { timeS, reports } of records) {
      for (const report of reports) {
        if (report.sensor !== this.sensor || !this.watcher.wants(report)) continue;
        if (scan.some((one) => one.report.objectId === report.objectId && one.timeS < timeS)) {
          this.assign(scan);
          scan = [];
        }
        scan.push({ timeS, report });
      }
    }
    if (scan.length > 0) this.assign(scan);
  }

  /** Ends those that have not been seen for too long. */
  expire(timeS: number): void {
    const maxGapS = (trail: Trail<Note>): number =>
      this.watcher.maxGapS ?? MAX_GAP_S[isEstablished(trail) ? "established" : "young"];
    this.end((trail) => timeS - trail.last.timeS > maxGapS(trail));
  }

  private end(isOver: (trail: Trail<Note>) => boolean): void {
    if (!this.trails.some(isOver)) return;
    for (const trail of this.trails) if (isOver(trail)) this.watcher.end?.(trail);
    this.trails = this.trails.filter((trail) => !isOver(trail));
  }

  /** The best fits first. */
  private assign(scan: Sighting[]): void {
    const { watcher } = this;
    this.expire(scan[0].timeS);
    const pairs: { trail: Trail<Note>; next: Sighting; cost: number }[] = [];
    for (const trail of this.trails) {
      for (const next of scan) {
        const cost = this.costOf(trail, next);
        if (cost < Infinity) pairs.push({ trail, next, cost });
      }
    }
    pairs.sort(
      (a, b) => Number(isEstablished(b.trail)) - Number(isEstablished(a.trail)) || a.cost - b.cost,
    );
    const taken = new Set<Sighting>();
    for (const { trail, next } of pairs) {
      if (taken.has(next) || taken.has(trail.last)) continue;
      taken.add(next);
      this.idsKept += trail.last.report.objectId === next.report.objectId ? 1 : -1;
      watcher.extend(trail, next);
      const weight = Math.max(1 / trail.sightings, 1 - OWN_MISS.memory);
      trail.usualMiss += weight * (missAfter(trail.last, next) - trail.usualMiss);
      trail.last = next;
      trail.sightings++;
    }
    // Two trails of one object would share its reports, and each would seem to drop out.
    const twins = pairs.filter(
      ({ trail, next }) =>
        !taken.has(trail.last) && trail.last.report.objectId === next.report.objectId,
    );
    if (twins.length > 0) this.end((trail) => twins.some((twin) => twin.trail === trail));
    for (const first of scan) {
      if (taken.has(first) || this.trails.length === MAX_TRAILS) continue;
      // A watcher that goes by ids must not find one still open when it has passed to another object.
      if (watcher.mayFollow)
        this.end(
          ({ last }) => last.timeS < first.timeS && last.report.objectId === first.report.objectId,
        );
      this.trails.push({ last: first, sightings: 1, usualMiss: 0, note: watcher.start(first) });
    }
  }

  private costOf(trail: Trail<Note>, next: Sighting): number {
    const { last, usualMiss } = trail;
    if (next.timeS <= last.timeS) return Infinity;
    const miss = missAfter(last, next);
    const isLikely = !isEstablished(trail) || miss < OWN_MISS.least + OWN_MISS.times * usualMiss;
    if (last.report.objectId === next.report.objectId) {
      const isAllowed = this.idsKept >= 0 && this.watcher.mayFollow?.(last, next);
      return (isLikely && miss < MAX_MISS.sameId) || isAllowed ? miss : Infinity;
    }
    const maxMiss =
      this.idsKept > 0 && !isEstablished(trail) ? MAX_MISS.youngWhereIdsLast : MAX_MISS.otherId;
    return isLikely && miss < maxMiss ? OTHER_ID.times * miss + OTHER_ID.plus : Infinity;
  }
}

const missAfter = (last: Sighting, next: Sighting): number =>
  missOf(last.report, next.report, next.timeS - last.timeS);

const isEstablished = ({ sightings }: Trail<unknown>): boolean =>
  sightings >= ESTABLISHED_SIGHTINGS;

/** How far a report is from where an earlier one was heading. */
export function missOf(then: TrackReport, now: TrackReport, gapS: number): number {
  const { rangeM, rangeRateMps, lateralM = 0 } = then;
  const expectedM = Math.max(0, rangeM + ((rangeRateMps + now.rangeRateMps) / 2) * gapS);
  const inRange = (now.rangeM - expectedM) / (6 + 0.1 * rangeM);
  const inRate = (now.rangeRateMps - rangeRateMps) / (5 + 0.1 * rangeM + 5 * gapS);
  const aside = ((now.lateralM ?? 0) - lateralM) / (2 + 0.02 * rangeM + 2 * gapS);
  return Math.sqrt(inRange * inRange + inRate * inRate + aside * aside);
}
