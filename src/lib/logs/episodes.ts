import { decisionOf, reasonOf } from "../arbiters/asking.js";
import type { ExplainingArbiter } from "../arbiters/factory.js";
import type { Observer } from "../evaluate/loop/loop.js";
import { Latch } from "../evaluate/measures/latch.js";
import { MONITORS } from "../evaluate/measures/monitors.js";
import { severity, type Answer, type Decision } from "../guardian/types.js";
import { CYCLE_S, toKph } from "../sim/units.js";
import { NO_BRAKING, type BrakeMeter, type Braking } from "./brake-meter.js";
import type { RecordedCycle } from "./sources/recording.js";

export const MAX_LISTED_EPISODES = 10_000;
/** The bottom of the range in which FMVSS 127 wants the system to work. */
const MOVING_KPH = 10;

/** A spell of alert, which ends after 30 calm cycles. One that contains Brake is a Brake episode. */
export interface Episode extends Braking {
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
  /** Of those. One episode can hide much braking, and many onsets. */
  brakeCycles = 0;
  brakeOnsets = 0;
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

/** Adds up the time and the distance of a log, and its episodes. */
export class EpisodeCounter implements Observer<RecordedCycle> {
  readonly totals = new Totals();
  /** The first 10,000. The totals count them all. */
  readonly episodes: Episode[] = [];

  private current: Episode | undefined;
  private braking = false;
  private latch = new Latch(MONITORS.alertEpisode);

  /** @param onEpisode Is told as each ends, and before the next run starts. */
  constructor(
    private readonly brakes: BrakeMeter,
    private readonly onEpisode?: (episode: Episode) => void,
  ) {}

  get isInEpisode(): boolean {
    return this.current !== undefined;
  }

  observeSkipped(): void {
    this.totals.notApplicableCycles++;
  }

  observe(cycle: RecordedCycle, answer: Answer, arbiter: ExplainingArbiter): void {
    const { totals } = this;
    const { ego } = cycle;
    const decision = decisionOf(answer);
    totals.cycles++;
    if (ego) totals.distanceM += ego.speedMps * CYCLE_S;
    else totals.speedlessCycles++;
    if (decision === "Brake") totals.brakeCycles++;
    this.brakes.obey(answer, ego);
    if (decision === "Brake" && !this.braking) totals.brakeOnsets++;
    this.braking = decision === "Brake";
    const flipped = this.latch.step(decision !== "NoAction");
    if (decision === "NoAction") {
      if (flipped) this.close();
      return;
    }
    const { run, timeS } = cycle;
    totals.alertCycles++;
    if (!this.current || severity(decision) > severity(this.current.decision)) {
      const reason = reasonOf(answer, arbiter);
      this.current = {
        run: run.name,
        startS: this.current?.startS ?? timeS,
        endS: timeS,
        decision,
        reason,
        egoSpeedKph: null,
        ...NO_BRAKING,
      };
    }
    this.current.endS = timeS;
    if (ego && decision === this.current.decision) {
      this.current.egoSpeedKph = Math.max(this.current.egoSpeedKph ?? 0, toKph(ego.speedMps));
    }
  }

  close(): void {
    const { current, totals, episodes } = this;
    this.braking = false;
    if (!current) return;
    this.current = undefined;
    this.latch = new Latch(MONITORS.alertEpisode);
    Object.assign(current, this.brakes.endEpisode());
    if (episodes.length < MAX_LISTED_EPISODES) episodes.push(current);
    this.onEpisode?.(current);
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
