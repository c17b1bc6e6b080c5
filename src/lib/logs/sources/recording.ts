import type { Cycle, CycleSource } from "../../evaluate/loop/loop.js";
import { accelAfter, MAX_SPEED_MPS } from "../../guardian/check/ego-motion.js";
import { within } from "../../guardian/check/reading.js";
import type { EgoState, SensorStatus, TrackReport } from "../../guardian/types.js";
import { EMPTY_SCENE } from "../../sim/road/view.js";
import { toSeconds } from "../../sim/units.js";
import type { LogRecord } from "../reading/record.js";
import type { LogRun } from "../reading/sequencer.js";

export interface RecordedCycle extends Cycle {
  readonly run: LogRun;
  /** Those that the cycle was made from, and no earlier one was. */
  readonly records: readonly LogRecord[];
}

/** One stretch of a log, as a source. It is given a record, and played until it needs the next. */
export abstract class Recording implements CycleSource, RecordedCycle {
  readonly isRecorded = true;
  readonly givesLateral = true;
  index = 0;
  records: LogRecord[] = [];
  reports: readonly TrackReport[] = [];
  ego: EgoState | undefined = undefined;
  status: SensorStatus | undefined = undefined;
  scene = EMPTY_SCENE;
  firstGhost = Infinity;

  private ready: Iterator<void> | undefined;

  constructor(
    private readonly file: string,
    readonly run: LogRun,
  ) {}

  /** To the microsecond, which hides the rounding in the sum. */
  get timeS(): number {
    return Math.round((this.run.originS + toSeconds(this.index)) * 1e6) / 1e6;
  }

  get runName(): string {
    return this.run.name ? `${this.file}, run ${this.run.name}` : this.file;
  }

  get place(): string {
    return `${this.runName}, cycle ${this.index} (${this.timeS} s)`;
  }

  /** Takes the next record in time, or undefined at the end. */
  feed(record: LogRecord | undefined): void {
    this.ready = this.cyclesCompletedBy(record);
  }

  next(): boolean {
    return this.ready?.next().done === false;
  }

  /** Stands at each cycle in turn, and yields. */
  protected abstract cyclesCompletedBy(record: LogRecord | undefined): Iterator<void>;

  /** Once a cycle, since an acceleration that is not given is estimated from the speeds. */
  protected setEgo(speedMps?: number, accelMps2?: number, yawRateRadps?: number): void {
    const { ego: before } = this;
    this.ego = within(speedMps, 0, MAX_SPEED_MPS)
      ? { speedMps, accelMps2: accelMps2 ?? 0 }
      : undefined;
    if (this.ego && before && accelMps2 === undefined) {
      this.ego.accelMps2 = accelAfter(before.accelMps2 ?? 0, this.ego.speedMps - before.speedMps);
    }
    if (this.ego && yawRateRadps !== undefined) this.ego.yawRateRadps = yawRateRadps;
  }
}
