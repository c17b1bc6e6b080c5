// The one loop. It knows neither where its cycles come from nor what is measured of them.
import { locate } from "../../arbiters/answer.js";
import { withinHalfLane } from "../../arbiters/asking.js";
import type { ArbiterFactory, ExplainingArbiter } from "../../arbiters/factory.js";
import type { Answer, TrackReport } from "../../guardian/types.js";
import type { FaultyInputs, Injector, Inputs } from "../../sim/faults/injector.js";
import type { Scene } from "../../sim/road/view.js";

/** One cycle, in objects that the next may overwrite. */
export interface Cycle extends Inputs {
  /** From the start of its run. */
  readonly index: number;
  readonly timeS: number;
  /** The truth, as far as it is known. */
  readonly scene: Scene;
}

/** A simulated world or a recording, standing at one of its cycles. */
export interface CycleSource extends Cycle {
  /** Which run it is, and where in that it stands, for the message when an arbiter fails. */
  readonly runName: string;
  readonly place: string;
  /** Whether the car has been recorded, and so cannot obey a Brake. */
  readonly isRecorded: boolean;
  /** If not, every report is in path. */
  readonly givesLateral: boolean;
  /** Moves on, given the answer to the cycle before. False when it has no more cycles just now. */
  next(answer: Answer): boolean;
}

export interface Observer<Given = Cycle> {
  /** @param inputs The cycle's own, after any faults. */
  observe(cycle: Given, answer: Answer, arbiter: ExplainingArbiter, inputs: FaultyInputs): void;
  /** In place of `observe`, for a cycle that lacks the ego state that the arbiter needs. */
  observeSkipped?(cycle: Given): void;
}

/** A fresh arbiter, stepped through the cycles of one source. */
export class Loop<Source extends CycleSource> {
  readonly arbiter: ExplainingArbiter;
  /** Reports that were kept from an arbiter without `allLanes`. */
  withheldReports = 0;

  constructor(
    private readonly factory: ArbiterFactory,
    readonly source: Source,
    private readonly injector?: Injector,
  ) {
    try {
      factory.beforeRun?.(source.runName);
      this.arbiter = factory.create(source.isRecorded ? "replay" : undefined);
    } catch (error) {
      throw locate(error, factory.name, source.place);
    }
  }

  /** Plays until the source has no more, or `run` has finished. A recording may be played on later. */
  play(observers: readonly Observer<Source>[], run?: { readonly finished: boolean }): void {
    const { source, arbiter, injector } = this;
    const { allLanes, needsEgo } = arbiter;
    let answer: Answer = "NoAction";
    try {
      while (!run?.finished && source.next(answer)) {
        const inputs: Inputs = injector ? injector.apply(source, source.index) : source;
        const reports =
          allLanes || !source.givesLateral ? inputs.reports : this.inOwnLane(inputs.reports);
        if (needsEgo && !source.ego) {
          for (const observer of observers) observer.observeSkipped?.(source);
          continue;
        }
        answer = arbiter.step(reports, inputs.ego, inputs.status);
        for (let i = 0; i < observers.length; i++)
          observers[i].observe(source, answer, arbiter, inputs);
      }
    } catch (error) {
      throw locate(error, this.factory.name, source.place);
    }
  }

  private inOwnLane(reports: readonly TrackReport[]): readonly TrackReport[] {
    const kept = reports.filter(withinHalfLane);
    this.withheldReports += reports.length - kept.length;
    return kept;
  }
}
