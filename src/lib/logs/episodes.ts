import { decisionOf, reasonOf } from "../arbiters/asking.js";
import type { ExplainingArbiter } from "../arbiters/factory.js";
import { CALM_CYCLES } from "../evaluate/measures/monitors.js";
import { severity, type Answer, type Decision, type EgoState } from "../guardian/types.js";
import { CYCLE_S, toKph } from "../sim/units.js";

export const MAX_LISTED_EPISODES = 10_000;
/** The bottom of the range in which FMVSS 127 wants the system to work. */
const MOVING_KPH = 10;

/** A spell of alert, which ends after 30 calm cycles. One that contains Brake is a Brake episode. */
export interface Episode {
  run: string;
  startS: number;
  /** The time of its last alerting cycle. */
  endS: number;
  decision: Decision;
  /** The arbiter's own, from when `decision` first came. Null if it gives none. */
  reason: string | null;
  /** The car's highest speed while `decision` was in force. */
  egoSpeedKph: number | null;
}

export class Totals {
  cycles = 0;
  alertCycles = 0;
  /** Cycles with no ego state, which add no distance. */
  speedlessCycles = 0;
  /** Cycles not played, since the arbiter needs an ego state and they have none. */
  notApplicableCycles = 0;
  /** Cycles in which the log has a usable track in path. */
  trackedCycles = 0;
  distanceM = 0;
  warnEpisodes = 0;
  brakeEpisodes = 0;
  brakeEpisodesAbove10Kph = 0;
  /** Episodes with no ego state, which belong to no distance. */
  speedlessWarnEpisodes = 0;
  speedlessBrakeEpisodes = 0;
}

export interface EpisodeObserver {
  cycle(run: string, timeS: number, decision: Decision): void;
  /** Told as each ends, and before the next run starts. */
  episode(episode: Episode): void;
}

export class EpisodeCounter {
  readonly totals = new Totals();
  /** The first 10,000. The totals count them all. */
  readonly episodes: Episode[] = [];

  private current: Episode | undefined;
  private calmCycles = 0;

  constructor(private readonly observer?: EpisodeObserver) {}

  record(
    run: string,
    timeS: number,
    answer: Answer,
    ego: EgoState | undefined,
    arbiter: ExplainingArbiter,
  ): void {
    const { totals } = this;
    const decision = decisionOf(answer);
    this.observer?.cycle(run, timeS, decision);
    totals.cycles++;
    if (ego) totals.distanceM += ego.speedMps * CYCLE_S;
    else totals.speedlessCycles++;
    if (decision === "NoAction") {
      if (++this.calmCycles === CALM_CYCLES) this.close();
      return;
    }
    totals.alertCycles++;
    this.calmCycles = 0;
    if (!this.current || severity(decision) > severity(this.current.decision)) {
      const reason = reasonOf(answer, arbiter);
      this.current = {
        run,
        startS: this.current?.startS ?? timeS,
        endS: timeS,
        decision,
        reason,
        egoSpeedKph: null,
      };
    }
    this.current.endS = timeS;
    if (ego && decision === this.current.decision) {
      this.current.egoSpeedKph = Math.max(this.current.egoSpeedKph ?? 0, toKph(ego.speedMps));
    }
  }

  close(): void {
    const { current, totals, episodes } = this;
    if (!current) return;
    this.current = undefined;
    if (episodes.length < MAX_LISTED_EPISODES) episodes.push(current);
    this.observer?.episode(current);
    const speedless = Number(current.egoSpeedKph === null);
    if (current.decision === "Warn") {
      totals.warnEpisodes++;
      totals.speedlessWarnEpisodes += speedless;
      return;
    }
    totals.brakeEpisodes++;
    totals.speedlessBrakeEpisodes += speedless;
    // An unknown speed is not assumed to be a harmless one.
    if ((current.egoSpeedKph ?? Infinity) > MOVING_KPH) totals.brakeEpisodesAbove10Kph++;
  }
}
