// Follows each sensor's objects through the logs, and hands them to the measures a window of time at a time.
import type { Observer } from "../evaluate/loop/loop.js";
import { SENSORS } from "../guardian/types.js";
import { Liveness } from "../logs/liveness.js";
import type { RecordedCycle } from "../logs/sources/recording.js";
import { missOf } from "../logs/trails.js";
import { toCycles } from "../sim/units.js";
import { addDifferences, addDisagreement } from "./changes.js";
import { Channel, EDGE_S } from "./channel.js";
import { addClaims } from "./claims.js";
import { addGaps, addSharedGaps } from "./dropouts.js";
import { addLag } from "./latency.js";
import { addScatter } from "./scatter.js";
import type { Pair, Segment } from "./segment.js";
import { Batches, type Sums } from "./sums.js";

const WINDOW_CYCLES = toCycles(10);
/** Two sensors' tracks are of one object if they are this near, on average, for this many cycles. */
const PAIR = { maxMiss: 1, minCycles: 10 };

/** Gathers all that a fit needs from any number of logs, in flat memory. */
export class Evidence implements Observer<RecordedCycle> {
  readonly batches = new Batches();

  /** Each stretch is played from an object of its own. */
  private stretch: RecordedCycle | undefined;
  private channels: Channel[] = [];
  private sums: Sums | undefined;
  private windowCycles = 0;
  private stretchCycles = 0;
  private readonly liveness = new Liveness();

  observe(cycle: RecordedCycle): void {
    if (cycle !== this.stretch) {
      this.end();
      this.stretch = cycle;
      this.channels = SENSORS.map((sensor) => new Channel(sensor, cycle.timeS));
    }
    const sums = (this.sums ??= this.batches.next());
    addClaims(sums, cycle.reports);
    this.liveness.observe(cycle.reports);
    this.addLive(sums, 1);
    for (const channel of this.channels) channel.follow(cycle);
    this.stretchCycles++;
    if (++this.windowCycles === WINDOW_CYCLES) this.closeWindow();
  }

  /** Call it after the last log. */
  end(): void {
    for (const channel of this.channels) channel.finish();
    if (this.sums) this.addLive(this.sums, -Math.min(this.stretchCycles, toCycles(2 * EDGE_S)));
    this.closeWindow();
    this.stretchCycles = 0;
  }

  /** The time in which each sensor could have shown a ghost. */
  private addLive(sums: Sums, cycles: number): void {
    for (const sensor of SENSORS)
      if (this.liveness.isLive(sensor)) sums.add(`${sensor} live`, cycles);
  }

  private closeWindow(): void {
    const { sums, channels } = this;
    if (sums) {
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
