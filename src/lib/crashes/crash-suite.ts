import { avoidedContact, tooLateToBlame } from "../evaluate/verdicts/expectations.js";
import type { InjuryRisk } from "../evaluate/verdicts/injury-tally.js";
import type { SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import { atLeast, type Check, type Row, type Suite } from "../evaluate/verdicts/suite.js";
import { EURO_NCAP_ROBOT } from "../protocols/euro-ncap.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../statistics/wilson.js";
import type { CrashCase } from "./crash-cases.js";

const NO_RISK: InjuryRisk = { curve: "occupant", noSystem: 0, withArbiter: 0, reduction: null };

export type CrashDriver = "none" | "robot";

export interface CrashResult {
  driver: CrashDriver;
  runs: number;
  contacts: number;
  /** Those of the contacts that came too soon for any arbiter. They still count as not avoided. */
  unavoidableContacts: number;
  timeouts: number;
  /** The share of runs, by weight, that finished with no contact. */
  avoided: number;
  /** 95% Wilson, at Kish's effective number of cases. More seeds do not make more cases. */
  avoidedInterval: Interval;
  /** By weight, over the contacts. */
  meanImpactKph: number | null;
  /** By the occupant's curve, and by weight: the mean risk of a case with no system and no driver, and with these. */
  noSystemInjuryRisk: number;
  injuryRisk: number;
  /** One less their ratio, and its 95% interval. */
  injuryRiskReduction: number;
  injuryRiskReductionInterval: Interval;
  failures: { scenario: string; seed: number; impactKph: number }[];
}

export interface CrashSuite extends Suite {
  resultsOf(suiteTally: SuiteTally): CrashResult[];
}

/** Every case with no driver, and again with Euro NCAP's robot. */
export function crashSuite(cases: readonly CrashCase[]): CrashSuite {
  const halves = [drivenBy("none", cases), drivenBy("robot", cases)];
  return {
    scenarios: halves.flatMap(({ scenarios }) => scenarios),
    rows: halves.flatMap(({ rows }) => rows),
    figures: halves.flatMap(({ figures = [] }) => figures),
    weights: new Map(halves.flatMap(({ weights = [] }) => [...weights])),
    resultsOf: (suiteTally) => halves.flatMap((half) => half.resultsOf(suiteTally)),
  };
}

function drivenBy(driver: CrashDriver, cases: readonly CrashCase[]): CrashSuite {
  const scenarios = cases.map(({ name, encounter }, seedBlock): Scenario =>
    driver === "robot"
      ? { name: `${name}-robot`, title: name, encounter, seedBlock, driver: EURO_NCAP_ROBOT }
      : { name, title: name, encounter, seedBlock },
  );
  const weights = new Map(scenarios.map(({ name }, index) => [name, cases[index].weight]));
  const weightOf = (scenario: string): number | undefined => weights.get(scenario);
  const overAll = (measure: Check["measure"]): Check => ({
    scenario: `crashes-${driver}`,
    label: "all cases",
    measure,
    weightOf,
  });
  const avoided = overAll(avoidedContact);
  const impact = overAll((run) => (run.finish === "contact" ? run.impactKph : null));
  const unavoidable = overAll((run) => tooLateToBlame(run) || null);
  const row: Row = {
    id: avoided.scenario,
    kind: "scenario",
    title: "Crash cases avoided",
    origin: "Each case is a crash for a car that does nothing.",
    target: atLeast(1),
    checks: [avoided],
  };
  const total = (power: number): number => cases.reduce((sum, c) => sum + c.weight ** power, 0);

  function resultOf(suiteTally: SuiteTally): CrashResult {
    const { runs, failures, failing, mean } = suiteTally.tallyOf(avoided);
    const contacts = suiteTally.tallyOf(impact).samples.count;
    const [risk = NO_RISK] = suiteTally.injuries.risksOver(weightOf);
    return {
      driver,
      runs,
      contacts,
      unavoidableContacts: suiteTally.tallyOf(unavoidable).samples.count,
      timeouts: failures - contacts,
      avoided: mean ?? 0,
      avoidedInterval: wilsonInterval(mean ?? 0, total(1) ** 2 / total(2), DEFAULT_CONFIDENCE),
      meanImpactKph: suiteTally.tallyOf(impact).mean,
      noSystemInjuryRisk: risk.noSystem,
      injuryRisk: risk.withArbiter,
      injuryRiskReduction: risk.reduction ?? 0,
      injuryRiskReductionInterval: suiteTally.injuries.reductionInterval(risk, weightOf),
      failures: failing.map(({ scenario, seed, impactKph = 0 }) => ({ scenario, seed, impactKph })),
    };
  }
  return {
    scenarios,
    rows: [row],
    figures: [impact, unavoidable],
    weights,
    resultsOf: (suiteTally) => [resultOf(suiteTally)],
  };
}
