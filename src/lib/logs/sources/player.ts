import type { ArbiterFactory, ExplainingArbiter } from "../../arbiters/factory.js";
import { locate } from "../../arbiters/answer.js";
import { withinHalfLane } from "../../arbiters/asking.js";
import { frameOf, type CycleInput, type Frame } from "../../evaluate/loop/frames.js";
import { EgoMotion } from "../../guardian/ego-motion.js";
import type { EgoState, TrackReport } from "../../guardian/types.js";
import { toSeconds } from "../../sim/units.js";
import type { EpisodeCounter } from "../episodes.js";
import type { LogRun } from "../reading/sequencer.js";

export type LogWatcher = (frame: Frame, run: string) => void;

interface LoggedCycle extends Omit<CycleInput, "timeS" | "ego"> {
  egoSpeedMps: number | undefined;
  egoAccelMps2: number | undefined;
  egoYawRateRadps?: number;
}

export interface Playback {
  file: string;
  factory: ArbiterFactory;
  episodes: EpisodeCounter;
  counts: { outOfPath: number };
  watch: LogWatcher | undefined;
}

/** Steps a fresh arbiter through one stretch of a log. */
export class Player {
  private arbiter: ExplainingArbiter | undefined;
  private readonly motion = new EgoMotion();

  constructor(
    readonly run: LogRun,
    private readonly playback: Playback,
  ) {}

  play(logged: LoggedCycle): void {
    const { file, factory, episodes, watch } = this.playback;
    const { cycle, status } = logged;
    const ego = this.egoOf(logged);
    // To the microsecond, which hides the rounding in the sum.
    const timeS = Math.round((this.run.originS + toSeconds(cycle)) * 1e6) / 1e6;
    try {
      const arbiter = (this.arbiter ??= factory.create("replay"));
      const reports = arbiter.allLanes ? logged.reports : this.inPath(logged.reports);
      if (arbiter.needsEgo && !ego) {
        episodes.totals.notApplicableCycles++;
        return;
      }
      const answer = arbiter.step(reports, ego, status);
      episodes.record(this.run.name, timeS, answer, ego, arbiter);
      if (!watch) return;
      const real = logged.reports.slice(0, logged.firstGhost);
      const firstGhost = real.filter((report) => arbiter.allLanes || withinHalfLane(report)).length;
      watch(
        frameOf({ ...logged, reports, firstGhost, timeS, ego }, answer, arbiter),
        this.run.name,
      );
    } catch (error) {
      const run = this.run.name && `, run ${this.run.name}`;
      throw locate(error, factory.name, `${file}${run}, cycle ${cycle} (${timeS} s)`);
    }
  }

  end(): void {
    this.playback.episodes.close();
  }

  /** Counts the reports that it leaves out. */
  private inPath(reports: readonly TrackReport[]): TrackReport[] {
    const kept = reports.filter(withinHalfLane);
    this.playback.counts.outOfPath += reports.length - kept.length;
    return kept;
  }

  private egoOf({
    egoSpeedMps: speedMps,
    egoAccelMps2: accelMps2,
    egoYawRateRadps: yawRateRadps,
  }: LoggedCycle): EgoState | undefined {
    const { motion } = this;
    motion.update(speedMps === undefined ? undefined : { speedMps, accelMps2 });
    if (!motion.known) return undefined;
    const ego = { speedMps: motion.speedMps, accelMps2: accelMps2 ?? motion.accelMps2 };
    return yawRateRadps === undefined ? ego : { ...ego, yawRateRadps };
  }
}
