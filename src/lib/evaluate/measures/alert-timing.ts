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

  constructor(readonly ttcsS: readonly number[]) {
    this.warnCycle = ttcsS.findIndex((ttcS) => ttcS < REQUIRED_TTC_S.Warn);
    this.brakeCycle = ttcsS.findIndex((ttcS) => ttcS < REQUIRED_TTC_S.Brake);
  }

  longestS(fromCycle: number, toCycle: number): number {
    let longestS = 0;
    for (let cycle = fromCycle; cycle <= toCycle; cycle++) {
      if (this.ttcsS[cycle] > longestS) longestS = this.ttcsS[cycle];
    }
    return longestS;
  }
}

export const ttcCurveOf = (scenes: readonly Scene[]): TtcCurve =>
  new TtcCurve(
    scenes.map(({ lead }) => (lead ? trueTtcS(lead.rangeM, lead.closingMps) : Infinity)),
  );

/** Cycles in a row with one decision, both ends included. */
interface Spell {
  decision: Decision;
  from: number;
  to: number;
}

/** Times the decisions of an open-loop run against the true TTC. */
export class AlertTiming implements Observer {
  private decision: Decision = "NoAction";
  /** One for each change of decision. */
  private readonly spells: Spell[] = [];

  constructor(private readonly curve: TtcCurve) {}

  observe({ index }: Cycle, answer: Answer): void {
    if (answer !== this.decision) this.note(index, decisionOf(answer));
  }

  score(): Timing {
    const { spells, curve } = this;
    const alerts = spells.filter(({ decision }) => decision !== "NoAction");
    const brakes = alerts.filter(({ decision }) => decision === "Brake");
    const firstTtcS = (of: Spell[]): number | null =>
      of.length > 0 ? curve.ttcsS[of[0].from] : null;
    return {
      firstWarnTtcS: firstTtcS(alerts),
      firstBrakeTtcS: firstTtcS(brakes),
      warnLatencyCycles: latencyOf(alerts, curve.warnCycle),
      brakeLatencyCycles: latencyOf(brakes, curve.brakeCycle),
      warnErrorCycles: errorOf(alerts, curve.warnCycle),
      brakeErrorCycles: errorOf(brakes, curve.brakeCycle),
      earlyAlert: alerts.some(({ decision, from, to }) =>
        isEarly(decision, curve.longestS(from, to)),
      ),
      endsInBrake: brakes.some(({ to }) => to >= OPEN_LOOP_CYCLES - FINAL_CYCLES),
      changes: spells.length,
    };
  }

  private note(cycle: number, decision: Decision): void {
    const { spells } = this;
    if (decision === this.decision) return;
    if (spells.length > 0) spells[spells.length - 1].to = cycle - 1;
    spells.push({ decision, from: cycle, to: OPEN_LOOP_CYCLES - 1 });
    this.decision = decision;
  }
}

function latencyOf(spells: readonly Spell[], crossingCycle: number): number | null {
  const response = spells.find(({ to }) => to >= crossingCycle);
  return response && crossingCycle >= 0 ? Math.max(0, response.from - crossingCycle) : null;
}

function errorOf(spells: readonly Spell[], crossingCycle: number): number | null {
  return spells.length > 0 && crossingCycle >= 0 ? spells[0].from - crossingCycle : null;
}
