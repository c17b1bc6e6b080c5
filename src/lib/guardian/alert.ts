import type { Decision } from "./types.js";

/** The decision held for a track, and the values behind it. The rule writes it. */
export class Alert {
  decision: Decision = "NoAction";
  /** What this cycle alone asks for. Milder than `decision` while that is being held. */
  wanted: Decision = "NoAction";
  /** Why `wanted` is milder than the gap alone would make it. */
  excuse: "aside" | "unsure" | "plate" | "driver" | undefined = undefined;
  gapM = NaN;
  /** 0 when the object is not closing. */
  closingMps = NaN;
  /** The gaps below which each alert is wanted. */
  warnGapM = NaN;
  brakeGapM = NaN;
  /** With the car, when it gets there. Infinite for an object with no lateral position. */
  overlapM = NaN;
  /** That overlap summed over time, in metre-seconds. */
  overlapMS = 0;
  calmCycles = 0;

  get ttcS(): number {
    return this.closingMps > 0 ? this.gapM / this.closingMps : Infinity;
  }

  reset(): void {
    this.decision = "NoAction";
    this.overlapMS = this.calmCycles = 0;
  }
}
