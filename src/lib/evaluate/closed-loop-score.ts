import type { Decision } from "../guardian/types.js";
import { trueTtcS } from "../sim/time-to-contact.js";
import { toKph, toSeconds } from "../sim/units.js";
import { MonitorEngine, type Finish } from "./monitor-engine.js";
import type { Moment } from "./monitors.js";

/** How a closed-loop run went. "Warn" means Warn or stronger, and null means that it never came. */
export interface ClosedLoopScore {
  finish: Finish;
  /** The closing speed at contact, or 0. */
  impactKph: number;
  leastGapM: number;
  firstWarnTtcS: number | null;
  firstBrakeTtcS: number | null;
  /** From the first Warn to the first Brake. */
  warnLeadS: number | null;
  /** From the gap starting to open until Brake's last release: infinite if it never let go. */
  releaseDelayS: number | null;
  brakeOnsets: number;
  alertEpisodes: number;
  tooClose: number;
  needlessAlerts: number;
  overSpeed: number;
}

/** 30 behind 20 km/h must hit at 10, not at 10.000000000000004, which is in the next colour band. */
const withoutDust = (kph: number): number => Math.round(kph * 1e9) / 1e9;

/** Feeds the rule engine, and times the alerts beside it. */
export class ClosedLoopScorer {
  readonly engine = new MonitorEngine();

  private cycle = -1;
  private closingMps = 0;
  private firstWarn: { cycle: number; ttcS: number } | undefined = undefined;
  private firstBrake: { cycle: number; ttcS: number } | undefined = undefined;
  private lastBrakeCycle = -1;
  private openingCycle: number | undefined = undefined;

  record(moment: Moment, closingMps: number): void {
    this.cycle++;
    this.closingMps = closingMps;
    this.engine.step(moment);
    // A decision made in contact is too late to count as an alert.
    if (moment.gapM > 0) this.time(moment.decision, trueTtcS(moment.gapM, closingMps));
    if (moment.decision === "Brake") this.lastBrakeCycle = this.cycle;
    if (this.firstBrake && closingMps <= 0) this.openingCycle ??= this.cycle;
  }

  score(finish: Finish, leastGapM: number): ClosedLoopScore {
    const { engine, firstWarn, firstBrake } = this;
    return {
      finish,
      impactKph: finish === "contact" ? withoutDust(toKph(this.closingMps)) : 0,
      leastGapM,
      firstWarnTtcS: firstWarn?.ttcS ?? null,
      firstBrakeTtcS: firstBrake?.ttcS ?? null,
      warnLeadS: firstWarn && firstBrake ? toSeconds(firstBrake.cycle - firstWarn.cycle) : null,
      releaseDelayS: firstBrake ? this.releaseDelayS() : null,
      brakeOnsets: engine.count("braking"),
      alertEpisodes: engine.count("alertEpisode"),
      tooClose: engine.count("tooClose"),
      needlessAlerts: engine.count("needlessAlert"),
      overSpeed: engine.count("overSpeed"),
    };
  }

  private time(decision: Decision, ttcS: number): void {
    if (decision !== "NoAction") this.firstWarn ??= { cycle: this.cycle, ttcS };
    if (decision === "Brake") this.firstBrake ??= { cycle: this.cycle, ttcS };
  }

  private releaseDelayS(): number {
    if (this.lastBrakeCycle === this.cycle) return Infinity;
    return toSeconds(Math.max(0, this.lastBrakeCycle + 1 - (this.openingCycle ?? Infinity)));
  }
}
