import { withinHalfLane } from "../../lib/arbiters/asking.js";
import type { Frame } from "../../lib/evaluate/loop/frames.js";
import { byUrgency } from "../../lib/guardian/check/reading.js";

const MAX_CYCLES = 600;
/** Keeps a crowded log quick to draw. */
const MAX_REPORTS = 6000;

/** Where an excerpt starts. `log` counts the logs that were read. */
export interface Place {
  log: number;
  run: string;
  fromS: number;
}

export interface Excerpt {
  frames: Frame[];
  /** How many reports of each cycle are kept. Null when all are. */
  reportsKept: number | null;
}

/** Gathers half a minute of a log's frames. */
export class Excerpter {
  isComplete = false;
  private readonly frames: Frame[] = [];

  constructor(private readonly place: Place) {}

  readonly watch = (frame: Frame, run: string): void => {
    const { frames, place } = this;
    this.isComplete ||=
      frames.length > 0 && (run !== place.run || frame.cycle - frames[0].cycle >= MAX_CYCLES);
    if (!this.isComplete && run === place.run && frame.timeS >= place.fromS) frames.push(frame);
  };

  /** A crowded log loses its least urgent reports, and none of its time. */
  result(): Excerpt {
    const { frames } = this;
    const total = frames.reduce((sum, { reports }) => sum + reports.length, 0);
    if (total <= MAX_REPORTS) return { frames, reportsKept: null };
    const reportsKept = Math.floor(MAX_REPORTS / frames.length);
    for (const frame of frames) {
      frame.reports.sort(
        (a, b) => Number(withinHalfLane(b)) - Number(withinHalfLane(a)) || byUrgency(a, b),
      );
      frame.reports.splice(reportsKept);
    }
    return { frames, reportsKept };
  }
}
