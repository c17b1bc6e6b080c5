// Follows each sensor's objects through the logs, and hands them to the measures a window of time at a time.
import type { Observer } from "../evaluate/loop/loop.js";
import { SENSORS, type Sensor, type TrackReport } from "../guardian/types.js";
import type { RecordedCycle } from "../logs/sources/recording.js";
import { missOf, Trails, type Sighting, type Trail, type TrailWatcher } from "../logs/trails.js";
import { toCycles, toSeconds } from "../sim/units.js";
import { Histogram } from "../statistics/histogram.js";
import { addDifferences, addDisagreement } from "./changes.js";
import { addClaims } from "./claims.js";
import { addGaps, addSharedGaps } from "./dropouts.js";
import { addGhost, isInGhostRegion, MAX_GHOST_S } from "./ghosts.js";
import { addLag } from "./latency.js";
import { addScatter } from "./scatter.js";
import type { Pair, Sample, Segment } from "./segment.js";
import { Batches, type Sums } from "./sums.js";

const WINDOW_CYCLES = toCycles(10);
/** A track that is there at a stretch's start, or at its end, may be older than it looks. */
const EDGE_S = 0.25;
/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;
/** Two sensors' tracks are of one object if they are this near, on average, for this many cycles. */
const PAIR = { maxMiss: 1, minCycles: 10 };

/** One trail, and its samples since the window began. */
interface Note {
  first: Sighting;
  sightings: number;
  samples: Sample[];
}

/** One sensor, through one stretch of a log. */
class Channel implements TrailWatcher<Note> {
  readonly trails: Trails<Note>;
  cycle = 0;

  private readonly stepsMs = new Histogram();
  private ended: Note[] = [];

  constructor(
    readonly sensor: Sensor,
    private readonly startS: number,
  ) {
    this.trails = new Trails(sensor, this);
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

  /** Counts the window's ghosts, and returns its objects. */
  closeWindow(sums: Sums): Segment[] {
    const { sensor, trails } = this;
    // A sensor slower than 20 Hz is not dropping out, so gaps are counted in its own scans.
    const periodS = (this.stepsMs.median() ?? 50) / 1000;
    const isYoung = ({ sightings }: Note): boolean => sightings * periodS <= MAX_GHOST_S;
    const segmentOf = ({ samples }: Note): Segment => ({ sensor, periodS, samples });
    const living = trails.living.map(({ note }) => note);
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

/** A logger that is faster than its sensor repeats the last report. */
const repeats = (last: TrackReport, next: TrackReport): boolean =>
  Math.abs(next.rangeRateMps) > MOVING_MPS &&
  next.rangeM === last.rangeM &&
  next.rangeRateMps === last.rangeRateMps;

/** Gathers all that a fit needs from any number of logs, in flat memory. */
export class Evidence implements Observer<RecordedCycle> {
  readonly batches = new Batches();

  /** Each stretch is played from an object of its own. */
  private stretch: RecordedCycle | undefined;
  private channels: Channel[] = [];
  private sums: Sums | undefined;
  private windowCycles = 0;
  private stretchCycles = 0;

  observe(cycle: RecordedCycle): void {
    if (cycle !== this.stretch) {
      this.end();
      this.stretch = cycle;
      this.channels = SENSORS.map((sensor) => new Channel(sensor, cycle.timeS));
    }
    const sums = (this.sums ??= this.batches.next());
    addClaims(sums, cycle.reports);
    for (const channel of this.channels) {
      channel.cycle = cycle.index;
      channel.trails.expire(cycle.timeS - toSeconds(1) / 2);
      channel.trails.follow(cycle.records);
    }
    this.stretchCycles++;
    if (++this.windowCycles === WINDOW_CYCLES) this.closeWindow();
  }

  /** Call it after the last log. */
  end(): void {
    this.windowCycles -= Math.min(this.stretchCycles, toCycles(2 * EDGE_S));
    this.closeWindow();
    this.stretchCycles = 0;
  }

  private closeWindow(): void {
    const { sums, channels } = this;
    if (sums) {
      sums.add("cycles", this.windowCycles);
      const [radar, camera] = channels.map((channel) => channel.closeWindow(sums));
      for (const segment of [...radar, ...camera]) {
        for (const add of [addScatter, addGaps, addDisagreement]) add(sums, segment);
      }
      for (const pair of camera.flatMap((segment) => pairOf(segment, radar))) {
        for (const add of [addSharedGaps, addDifferences, addLag]) add(sums, pair);
      }
    }
    this.sums = undefined;
    this.windowCycles = 0;
  }
}

/** With the radar's track that is nearest, if any is near. */
function pairOf(camera: Segment, radars: readonly Segment[]): Pair[] {
  const candidates = radars.map((radar) => {
    const byCycle = new Map(radar.samples.map(({ cycle, report }) => [cycle, report]));
    const both = camera.samples.flatMap(({ cycle, report }) => {
      const other = byCycle.get(cycle);
      return other ? { cycle, radar: other, camera: report } : [];
    });
    const miss = both.reduce((sum, one) => sum + missOf(one.radar, one.camera, 0), 0) / both.length;
    return { radar, camera, both, miss };
  });
  return candidates
    .filter(({ both, miss }) => both.length >= PAIR.minCycles && miss < PAIR.maxMiss)
    .sort((a, b) => a.miss - b.miss)
    .slice(0, 1);
}
