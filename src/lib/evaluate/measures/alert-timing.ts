import { severity, type Decision } from "../../guardian/types.js";
import { OPEN_LOOP_CYCLES } from "../../sim/motion/timeline.js";

/** The evaluator's own thresholds. It never reads those of the arbiter under test. */
export const REQUIRED_TTC_S = { Warn: 2.5, Brake: 1.4 };
/** An alert at a true TTC above these is early. */
export const EARLY_TTC_S = { Warn: 5, Brake: 2.5 };
const FINAL_CYCLES = 20;

/** When the alerts came. "Warn" means Warn or stronger, and null means that it never came. */
export interface Timing {
  firstWarnTtcS: number | null;
  firstBrakeTtcS: number | null;
  /** From the true crossing to the first cycle, at or after it, with a strong enough decision. */
  warnLatencyCycles: number | null;
  brakeLatencyCycles: number | null;
  /** The first such decision of the whole run minus the true crossing: negative when early. */
  warnErrorCycles: number | null;
  brakeErrorCycles: number | null;
  earlyAlert: boolean;
  endsInBrake: boolean;
  /** Changes of decision, counted from NoAction. */
  changes: number;
}

/** The timing of one level of alert. */
class LevelTiming {
  firstTtcS: number | null = null;
  latencyCycles: number | null = null;
  firstCycle = -1;
  lastCycle = -1;
  private crossingCycle = -1;

  constructor(private readonly thresholdS: number) {}

  get errorCycles(): number | null {
    return this.firstCycle < 0 || this.crossingCycle < 0
      ? null
      : this.firstCycle - this.crossingCycle;
  }

  record(cycle: number, ttcS: number, alerting: boolean): void {
    if (this.crossingCycle < 0 && ttcS < this.thresholdS) this.crossingCycle = cycle;
    if (!alerting) return;
    this.lastCycle = cycle;
    if (this.firstCycle < 0) {
      this.firstCycle = cycle;
      this.firstTtcS = ttcS;
    }
    if (this.crossingCycle >= 0) this.latencyCycles ??= cycle - this.crossingCycle;
  }
}

/** Times a run's decisions, one cycle at a time, against the true TTC. */
export class AlertTiming {
  readonly warn = new LevelTiming(REQUIRED_TTC_S.Warn);
  readonly brake = new LevelTiming(REQUIRED_TTC_S.Brake);
  private cycle = 0;
  private previousLevel = 0;
  private changes = 0;
  private earlyAlert = false;
  private endsInBrake = false;

  record(ttcS: number, decision: Decision): void {
    const cycle = this.cycle++;
    const level = severity(decision);
    this.warn.record(cycle, ttcS, level >= 1);
    this.brake.record(cycle, ttcS, level === 2);
    if (level !== this.previousLevel) this.changes++;
    this.previousLevel = level;
    if (level === 0) return;
    if (ttcS > (level === 2 ? EARLY_TTC_S.Brake : EARLY_TTC_S.Warn)) this.earlyAlert = true;
    if (level === 2 && cycle >= OPEN_LOOP_CYCLES - FINAL_CYCLES) this.endsInBrake = true;
  }

  score(): Timing {
    const { warn, brake, earlyAlert, endsInBrake, changes } = this;
    return {
      firstWarnTtcS: warn.firstTtcS,
      firstBrakeTtcS: brake.firstTtcS,
      warnLatencyCycles: warn.latencyCycles,
      brakeLatencyCycles: brake.latencyCycles,
      warnErrorCycles: warn.errorCycles,
      brakeErrorCycles: brake.errorCycles,
      earlyAlert,
      endsInBrake,
      changes,
    };
  }
}
