import type { Sensor, TrackReport } from "../guardian/types.js";
import type { RecordedCycle } from "../logs/sources/recording.js";
import { Trails, type Sighting, type Trail, type TrailWatcher } from "../logs/trails.js";
import { CYCLE_S } from "../sim/units.js";
import { Histogram } from "../statistics/histogram.js";
import { addGhost, isInGhostRegion, MAX_GHOST_S } from "./ghosts.js";
import type { Sample, Segment } from "./segment.js";
import type { Sums } from "./sums.js";

/** A track that is there at a stretch's start, or at its end, may be older than it looks. */
export const EDGE_S = 0.25;
/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;

/** One trail, and its samples since the window began. */
interface Note {
  first: Sighting;
  sightings: number;
  samples: Sample[];
}

/** Sorts one sensor's tracks into objects and ghosts, through one stretch of a log. */
export class Channel implements TrailWatcher<Note> {
  private readonly trails: Trails<Note>;

  private cycle = 0;
  private timeS = 0;
  private readonly stepsMs = new Histogram();
  private ended: Note[] = [];

  constructor(
    readonly sensor: Sensor,
    private readonly startS: number,
  ) {
    this.trails = new Trails(sensor, this);
  }

  follow({ index, timeS, records }: RecordedCycle): void {
    this.cycle = index;
    // A cycle's records may be from half a cycle before it.
    this.timeS = timeS - CYCLE_S / 2;
    this.trails.expire(this.timeS);
    this.trails.follow(records);
  }

  wants(): boolean {
    return true;
  }

  start(first: Sighting): Note {
    return { first, sightings: 1, samples: [{ ...first, cycle: this.cycle }] };
  }

  extend({ last, note }: Trail<Note>, next: Sighting): void {
    if (repeats(last.report, next.report)) return;
    this.stepsMs.add(Math.round(1000 * (next.timeS - note.samples[note.samples.length - 1].timeS)));
    note.sightings++;
    note.samples.push({ ...next, cycle: this.cycle });
  }

  end({ note }: Trail<Note>): void {
    this.ended.push(note);
  }

  /** At the stretch's end. A track that is only being waited for has died. */
  finish(): void {
    this.trails.expire(this.timeS, EDGE_S);
  }

  /** Counts the window's ghosts, and returns its objects. */
  closeWindow(sums: Sums): Segment[] {
    const { sensor, trails } = this;
    // A sensor slower than 20 Hz is not dropping out, so gaps are counted in its own scans.
    const periodS = (this.stepsMs.median() ?? 50) / 1000;
    const isYoung = ({ sightings }: Note): boolean => sightings * periodS <= MAX_GHOST_S;
    const segmentOf = ({ samples }: Note): Segment => ({ sensor, periodS, samples });
    const living = trails.notes;
    for (const note of this.ended.filter(isYoung)) {
      if (note.first.timeS > this.startS + EDGE_S) addGhost(sums, segmentOf(note));
    }
    const segments = [...this.ended, ...living].filter((note) => !isYoung(note)).map(segmentOf);
    // The last sample starts the next window too, so that a gap between the two is seen.
    for (const note of living) if (!isYoung(note)) note.samples = note.samples.slice(-1);
    this.ended = [];
    return segments.filter(({ samples }) => samples.some(({ report }) => isInGhostRegion(report)));
  }
}

/** A logger that is faster than its sensor repeats the last report, and all of it. A coarse range may repeat by itself. */
const repeats = (last: TrackReport, next: TrackReport): boolean =>
  Math.abs(next.rangeRateMps) > MOVING_MPS &&
  next.rangeM === last.rangeM &&
  next.rangeRateMps === last.rangeRateMps &&
  next.lateralM === last.lateralM;
