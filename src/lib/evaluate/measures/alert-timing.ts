import { decisionOf } from "../../arbiters/asking.js";
import type { Answer, Decision } from "../../guardian/types.js";
import { OPEN_LOOP_CYCLES } from "../../sim/motion/timeline.js";
import { trueTtcS } from "../../sim/road/time-to-contact.js";
import type { Scene } from "../../sim/road/view.js";
import type { Cycle, Observer } from "../loop/loop.js";
import { isEarly } from "./early-alerts.js";

/** The evaluator's own thresholds. It never reads those of the arbiter under test. */
export const REQUIRED_TTC_S = { Warn: 2.5, Brake: 1.4 };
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

/** The true TTC through an open-loop run, which no seed or decision can change. */
export class TtcCurve {
  /** The first cycle under each threshold, or -1. */
  readonly warnCycle: number;
  readonly brakeCycle: number;

  constructor(readonly ttcsS: Float64Array) {
    this.warnCycle = ttcsS.findIndex((ttcS) => ttcS < REQUIRED_TTC_S.Warn);
    this.brakeCycle = ttcsS.findIndex((ttcS) => ttcS < REQUIRED_TTC_S.Brake);
  }
}

export const ttcCurveOf = (scenes: readonly Scene[]): TtcCurve =>
  new TtcCurve(
    Float64Array.from(scenes, ({ lead }) =>
      lead ? trueTtcS(lead.rangeM, lead.closingMps) : Infinity,
    ),
  );

/** How one level of alert, or a stronger, answered the true TTC's crossing of its threshold. */
class Response {
  firstCycle = -1;
  lastCycle = -1;
  /** The first at or after the crossing. */
  private dueCycle = -1;

  constructor(private readonly crossingCycle: number) {}

  get latencyCycles(): number | null {
    return this.dueCycle >= 0 && this.crossingCycle >= 0
      ? this.dueCycle - this.crossingCycle
      : null;
  }

  get errorCycles(): number | null {
    return this.firstCycle >= 0 && this.crossingCycle >= 0
      ? this.firstCycle - this.crossingCycle
      : null;
  }

  add(cycle: number): void {
    if (this.firstCycle < 0) this.firstCycle = cycle;
    if (this.dueCycle < 0 && cycle >= this.crossingCycle) this.dueCycle = cycle;
    this.lastCycle = cycle;
  }
}

/** Times the decisions of an open-loop run against the true TTC. */
export class AlertTiming implements Observer {
  private readonly warn: Response;
  private readonly brake: Response;
  private decision: Decision = "NoAction";
  private changes = 0;
  private earlyAlert = false;

  constructor(private readonly curve: TtcCurve) {
    this.warn = new Response(curve.warnCycle);
    this.brake = new Response(curve.brakeCycle);
  }

  observe({ index }: Cycle, answer: Answer): void {
    const decision = decisionOf(answer);
    if (decision !== this.decision) {
      this.decision = decision;
      this.changes++;
    }
    if (decision === "NoAction") return;
    this.warn.add(index);
    if (decision === "Brake") this.brake.add(index);
    if (isEarly(decision, this.curve.ttcsS[index])) this.earlyAlert = true;
  }

  score(): Timing {
    const { warn, brake, curve } = this;
    return {
      firstWarnTtcS: warn.firstCycle < 0 ? null : curve.ttcsS[warn.firstCycle],
      firstBrakeTtcS: brake.firstCycle < 0 ? null : curve.ttcsS[brake.firstCycle],
      warnLatencyCycles: warn.latencyCycles,
      brakeLatencyCycles: brake.latencyCycles,
      warnErrorCycles: warn.errorCycles,
      brakeErrorCycles: brake.errorCycles,
      earlyAlert: this.earlyAlert,
      endsInBrake: brake.lastCycle >= OPEN_LOOP_CYCLES - FINAL_CYCLES,
      changes: this.changes,
    };
  }
}
