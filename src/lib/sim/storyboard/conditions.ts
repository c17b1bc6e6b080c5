import { TICK_S } from "../units.js";
import type { Body } from "./body.js";
import { distanceM, separationOf } from "./distance.js";
import type { Stage } from "./stage.js";
import type { Comparison, Condition, Gauge, Quantity, Test, Trigger, Value } from "./storyboard.js";

/** Numbers this close are equal, so that rounding decides nothing. */
const ROUNDING_ERROR = 1e-9;

/** NaN stands for a measure that has no value just now, and meets no comparison. */
export function satisfies(actual: Value, { relation, value }: Comparison): boolean {
  if (typeof actual !== "number" || typeof value !== "number") {
    return relation === (actual === value ? "equalTo" : "notEqualTo");
  }
  const excess = actual - value;
  switch (relation) {
    case "equalTo":
      return Math.abs(excess) <= ROUNDING_ERROR;
    case "notEqualTo":
      return Math.abs(excess) > ROUNDING_ERROR;
    case "lessThan":
      return excess < -ROUNDING_ERROR;
    case "lessOrEqual":
      return excess <= ROUNDING_ERROR;
    case "greaterThan":
      return excess > ROUNDING_ERROR;
    case "greaterOrEqual":
      return excess >= -ROUNDING_ERROR;
  }
}

const BOXES: Gauge = { axes: "lane", freespace: true };

function measure(quantity: Quantity, body: Body, bodies: readonly Body[]): Value {
  switch (quantity.of) {
    case "speed":
      return body.speedMps;
    case "standstill":
      return body.standstillS;
    case "travel":
      return body.travelledM;
    case "relativeSpeed":
      return body.speedMps - bodies[quantity.other].speedMps;
    case "collision":
      return distanceM(separationOf(body, bodies[quantity.other], BOXES), "straight") === 0;
    case "distance":
      return distanceM(separationOf(body, bodies[quantity.other], quantity), quantity.direction);
    case "headway": {
      const separation = separationOf(body, bodies[quantity.other], quantity);
      const follows = separation.aheadM > 0 && body.speedMps > 0;
      return follows ? distanceM(separation, quantity.direction) / body.speedMps : NaN;
    }
  }
}

function testerOf(test: Test, stage: Stage): () => boolean {
  const { bodies, variables, progress, seenS } = stage;
  switch (test.kind) {
    case "constant":
      return () => test.holds;
    case "time":
      return () => satisfies(stage.timeS, test);
    case "variable":
      return () => satisfies(variables[test.variable], test);
    case "entities": {
      const holds = (entity: number): boolean =>
        satisfies(measure(test.quantity, bodies[entity], bodies), test);
      return () => (test.all ? test.entities.every(holds) : test.entities.some(holds));
    }
    case "state":
      return () => progress[test.part].state === test.state;
    case "transition":
      // It shows once: in its own tick or, to a part that had its turn before it, in the next.
      return () => {
        const madeS = progress[test.part].transitionsS[test.transition];
        if (stage.timeS - madeS > 1.5 * TICK_S || seenS.get(test) === madeS) return false;
        seenS.set(test, madeS);
        return true;
      };
  }
}

/** One condition over time: its test, then its edge, then its delay. */
class ConditionWatch {
  private readonly tester: () => boolean;
  /** There is no edge at the first look. */
  private passed: boolean | undefined = undefined;
  private entered = false;
  /** When each flip that is still inside the delay comes out of it. */
  private readonly flipsS: number[] = [];
  private delayed = false;

  constructor(
    private readonly condition: Condition,
    private readonly stage: Stage,
  ) {
    this.tester = testerOf(condition.test, stage);
  }

  /** The time that it is known to be waiting for, or 0. */
  get dueS(): number {
    const { test, delayS } = this.condition;
    return test.kind === "time" ? Number(test.value) + delayS : (this.flipsS.at(-1) ?? 0);
  }

  holds(): boolean {
    const { edge, delayS } = this.condition;
    const passes = this.tester();
    const flipped = this.passed === !passes;
    this.passed = passes;
    const holds =
      edge === "none"
        ? passes
        : flipped && (edge === "risingOrFalling" || passes === (edge === "rising"));
    return delayS === 0 ? holds : this.delay(holds, delayS);
  }

  private delay(holds: boolean, delayS: number): boolean {
    const { flipsS } = this;
    const { timeS } = this.stage;
    if (holds !== this.entered) flipsS.push(timeS + delayS);
    this.entered = holds;
    while (flipsS.length > 0 && flipsS[0] <= timeS + ROUNDING_ERROR) {
      flipsS.shift();
      this.delayed = !this.delayed;
    }
    return this.delayed;
  }
}

/** A trigger over time. Ask it once a tick. */
export class TriggerWatch {
  private readonly groups: ConditionWatch[][];

  constructor(trigger: Trigger, stage: Stage) {
    this.groups = trigger.map((group) => group.map((one) => new ConditionWatch(one, stage)));
  }

  /** The times that its conditions are known to be waiting for. */
  get duesS(): number[] {
    return this.groups.flat().map(({ dueS }) => dueS);
  }

  /** Every condition is looked at, whatever the others say, or its edge and delay would slip. */
  fires(): boolean {
    let any = false;
    for (const group of this.groups) {
      let all = true;
      for (const condition of group) all = condition.holds() && all;
      any ||= all;
    }
    return any;
  }
}
