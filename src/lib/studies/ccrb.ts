import type { RowResult } from "../evaluate/scorecard.js";
import { brakingLeadScript, type BrakingLead } from "../sim/rear-end.js";
import { playScript } from "../sim/timeline.js";
import { CCRB_CELLS, ccrbName } from "../sim/scenarios.js";
import { timeToContactS, trueTtcS } from "../sim/time-to-contact.js";
import { fromKph, toSeconds } from "../sim/units.js";

export interface Countdown {
  timeS: number;
  /** Range over closing speed. */
  ttcS: number;
  /** What is really left, with the lead braking to a stop. */
  timeToContactS: number;
}

/** Both measures of the time left in a cell, from the lead's first braking until contact. */
export function countdownOf(cell: BrakingLead): Countdown[] {
  const egoMps = fromKph(cell.speedKph);
  return playScript(brakingLeadScript(cell)).flatMap((lead, cycle) => {
    if (!lead || lead.closingMps === 0 || lead.rangeM === 0) return [];
    const { rangeM, closingMps } = lead;
    return {
      timeS: toSeconds(cycle),
      ttcS: trueTtcS(rangeM, closingMps),
      timeToContactS: timeToContactS(rangeM, egoMps, egoMps - closingMps, cell.decelMps2),
    };
  });
}

/** The time that is really left in the first cycle whose TTC is down to `ttcS`. */
export function timeLeftAtS(cell: BrakingLead, ttcS: number | null): number | null {
  if (ttcS === null) return null;
  if (ttcS === Infinity) return Infinity;
  return countdownOf(cell).find((moment) => moment.ttcS <= ttcS)?.timeToContactS ?? 0;
}

/** Over the cells of the CCRb row, at each one's median warning. A cell with none leaves no time. */
export function leastTimeLeftS({ checks }: RowResult): number {
  const medianIn = (cell: BrakingLead): number | null =>
    checks.find(({ scenario }) => scenario === ccrbName(cell))?.value ?? null;
  return Math.min(...CCRB_CELLS.map((cell) => timeLeftAtS(cell, medianIn(cell)) ?? 0));
}
