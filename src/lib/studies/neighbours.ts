// A drive's log is the truth about one lead, so it has no neighbour to raise a false alert.
import { alerted, braked } from "../evaluate/verdicts/expectations.js";
import { checksOf, type Check, type Suite } from "../evaluate/verdicts/suite.js";
import type { SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import { NEIGHBOUR_PASSES_PER_100_KM, type NeighbourAlerts } from "../report/sweep-report.js";
import { roadFamilies } from "../sim/scenarios/families.js";

const scenarios = roadFamilies(
  "passing-close",
  "next-lane-brakes",
  "bend-next-lane",
  "narrow-neighbour",
);
const names = scenarios.map(({ name }) => name);
const warns = checksOf(names, (run) => alerted(run) && !braked(run));
const brakes = checksOf(names, braked);

export const NEIGHBOUR_TRIALS = 50;
export const NEIGHBOUR_SUITE: Suite = { scenarios, rows: [], figures: [...warns, ...brakes] };

export function neighbourAlertsIn(suiteTally: SuiteTally): NeighbourAlerts {
  const passes = suiteTally.runs;
  const per100Km = (checks: readonly Check[]): number =>
    (checks.reduce((sum, check) => sum + suiteTally.tallyOf(check).sum, 0) *
      NEIGHBOUR_PASSES_PER_100_KM) /
    passes;
  return { passes, warnsPer100Km: per100Km(warns), brakesPer100Km: per100Km(brakes) };
}
