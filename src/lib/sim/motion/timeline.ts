import { RoadObject } from "../road/road-object.js";
import { CYCLE_S, TICKS_PER_CYCLE, toCycles, toSeconds } from "../units.js";
import type { Traffic } from "./traffic.js";

export const OPEN_LOOP_CYCLES = 200;

export interface Lead {
  rangeM: number;
  closingMps: number;
  /** What the sensors will claim for it. */
  confidence: number;
}

/** The lead in each cycle: null where the road is empty. */
export type Timeline = readonly (Lead | null)[];

/** A lead's motion relative to a car that never reacts. */
export interface LeadScript extends Lead {
  /** From `startS` the closing speed grows at `accelMps2`, up to `capMps`. */
  braking?: { startS: number; accelMps2: number; capMps: number };
  /** Absent until `atS`; from then its confidence climbs to the full value. */
  entry?: { atS: number; confidence: number; confidenceRisePerS: number };
}

/** Each cycle updates closing speed, then range. After contact the lead stays at range 0. */
export function playScript({ braking, entry, ...initial }: LeadScript): Timeline {
  let { rangeM, closingMps } = initial;
  let confidence = entry?.confidence ?? initial.confidence;
  return Array.from({ length: OPEN_LOOP_CYCLES }, (_, cycle) => {
    if (entry) {
      if (cycle < toCycles(entry.atS)) return null;
      confidence = Math.min(initial.confidence, confidence + entry.confidenceRisePerS * CYCLE_S);
    }
    if (braking && cycle >= toCycles(braking.startS)) {
      closingMps = Math.min(braking.capMps, closingMps + braking.accelMps2 * CYCLE_S);
    }
    rangeM = Math.max(0, rangeM - closingMps * CYCLE_S);
    return { rangeM, closingMps, confidence };
  });
}

export class TimelineTraffic implements Traffic {
  readonly objects = [new RoadObject({ name: "lead" })];
  readonly lateral = false;
  readonly endS = toSeconds(OPEN_LOOP_CYCLES);

  constructor(private readonly timeline: Timeline) {
    this.moveTo(0);
  }

  moveTo(tick: number): void {
    const object = this.objects[0];
    const lead = this.timeline[(tick / TICKS_PER_CYCLE) | 0];
    object.present = lead !== null;
    if (lead === null) return;
    object.gapM = lead.rangeM;
    object.speedMps = -lead.closingMps;
    object.confidence = lead.confidence;
  }
}
