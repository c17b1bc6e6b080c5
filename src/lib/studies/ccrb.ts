import { rowById } from "../evaluate/rows.js";
import type { Run } from "../evaluate/runs/run.js";
import { SuiteTally, type RowResult } from "../evaluate/verdicts/suite-tally.js";
import { fixed, plural } from "../report/format.js";
import { brakingLeadScript, type BrakingLead } from "../sim/scenarios/rear-end.js";
import { playScript } from "../sim/motion/timeline.js";
import { CCRB_CELLS, ccrbName, SCENARIOS } from "../sim/scenarios/acceptance.js";
import { timeToContactS, trueTtcS } from "../sim/road/time-to-contact.js";
import { fromKph, toSeconds } from "../sim/units.js";
import { answerOf, notApplicableTo, type Answer } from "./standing.js";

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

/** The time that is really left at the moment, within a cycle or not, when TTC is down to `ttcS`. */
export function timeLeftAtS(
  { speedKph, gapM, decelMps2 }: BrakingLead,
  ttcS: number | null,
): number | null {
  if (ttcS === null || ttcS === Infinity) return ttcS;
  const egoMps = fromKph(speedKph);
  // Solves (gap - a t² / 2) / (a t) = TTC for the time t that the lead has been braking.
  const closingMps = decelMps2 * (Math.sqrt(ttcS ** 2 + (2 * gapM) / decelMps2) - ttcS);
  if (closingMps >= egoMps) return ttcS;
  return timeToContactS(ttcS * closingMps, egoMps, egoMps - closingMps, decelMps2);
}

/** Over the cells of the CCRb row, at each one's median warning. A cell with none leaves no time. */
export function leastTimeLeftS({ checks }: RowResult): number {
  const medianIn = (cell: BrakingLead): number | null =>
    checks.find(({ scenario }) => scenario === ccrbName(cell))?.value ?? null;
  return Math.min(...CCRB_CELLS.map((cell) => timeLeftAtS(cell, medianIn(cell)) ?? 0));
}

export function describeWarning(row: RowResult, arbiter: string): Answer {
  const { worst, target } = row;
  if (!worst) return [notApplicableTo(arbiter)];
  const answer = answerOf({ rows: [row] });
  if (worst.value === null) return [`${answer}: in ${worst.scenario}, ${arbiter} never warns.`];
  const silent = row.checks.reduce((sum, { runs, responders }) => sum + runs - responders, 0);
  const never = silent > 0 && `The medians leave out ${plural(silent, "run")} with no warning.`;
  if (worst.value === Infinity) {
    return [
      `${answer}: in every cell ${arbiter} warns before the gap starts to close.`,
      "That meets this row, and other rows count it as early.",
      never,
    ];
  }
  return [
    `${answer}: in its worst cell, ${worst.scenario}, ${arbiter} first warns at a median true TTC of ${fixed(worst.value, 2, "s")}, against a target of ${fixed(target.value, 2, "s")}.`,
    `TTC flatters a braking lead: the time really left at the median warning is as little as ${fixed(leastTimeLeftS(row), 2, "s")}.`,
    never,
  ];
}

/** The acceptance table's CCRb row, for one arbiter's runs. */
export function ccrbRow(runs: readonly Run[]): RowResult {
  const suite = { scenarios: SCENARIOS, rows: [rowById("ccrb-warning-ttc")] };
  return new SuiteTally(suite).add(runs).judge().rows[0];
}
