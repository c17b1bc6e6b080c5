import { avoidedContact } from "../evaluate/rows.js";
import type { ClosedLoopRun, Trials } from "../evaluate/run.js";
import { MAX_FAILING_SEEDS } from "../evaluate/tally.js";
import { EURO_NCAP_ROBOT } from "../protocols/euro-ncap.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../statistics/wilson.js";
import type { CrashCase } from "./crash-cases.js";

export type CrashDriver = "none" | "robot";

export interface CrashResult {
  driver: CrashDriver;
  runs: number;
  contacts: number;
  timeouts: number;
  /** The share of runs, by weight, that finished with no contact. */
  avoided: number;
  /** 95% Wilson, at Kish's effective number of cases. More seeds do not make more cases. */
  avoidedInterval: Interval;
  /** By weight, over the contacts. */
  meanImpactKph: number | null;
  failures: { scenario: string; seed: number; impactKph: number }[];
}

/** Plans the runs of every case with one kind of driver, and adds up their results. */
export class CrashTally {
  private readonly weights = new Map<string, number>();
  private readonly failures: CrashResult["failures"] = [];
  private readonly sums = {
    runs: 0,
    contacts: 0,
    timeouts: 0,
    weight: 0,
    avoided: 0,
    hit: 0,
    impact: 0,
  };

  constructor(
    private readonly cases: readonly CrashCase[],
    private readonly driver: CrashDriver,
  ) {
    for (const { name, weight } of cases) this.weights.set(this.nameOf(name), weight);
  }

  /** Each case has seeds of its own, so that no one draw of noise is met in all of them. */
  plan(firstSeed: number, count: number): Trials[] {
    const driver = this.driver === "robot" ? EURO_NCAP_ROBOT : undefined;
    return this.cases.map(({ name, encounter }, index) => ({
      scenario: { loop: "closed", name: this.nameOf(name), title: name, encounter, driver },
      firstSeed: firstSeed + index * count,
      count,
    }));
  }

  /** Runs of the other driver's cases are not this tally's, and pass by. */
  add(runs: readonly ClosedLoopRun[]): void {
    for (const run of runs) this.addRun(run);
  }

  private addRun(run: ClosedLoopRun): void {
    const { sums, failures } = this;
    const { scenario, seed, impactKph, finish } = run;
    const weight = this.weights.get(scenario);
    if (weight === undefined) return;
    sums.runs++;
    sums.weight += weight;
    if (avoidedContact(run)) sums.avoided += weight;
    else if (failures.length < MAX_FAILING_SEEDS) failures.push({ scenario, seed, impactKph });
    if (finish === "timeout") sums.timeouts++;
    if (finish !== "contact") return;
    sums.contacts++;
    sums.hit += weight;
    sums.impact += weight * impactKph;
  }

  result(): CrashResult {
    const { runs, contacts, timeouts, ...sums } = this.sums;
    const avoided = sums.avoided / sums.weight;
    const total = (power: number): number =>
      this.cases.reduce((sum, { weight }) => sum + weight ** power, 0);
    return {
      driver: this.driver,
      runs,
      contacts,
      timeouts,
      avoided,
      avoidedInterval: wilsonInterval(avoided, total(1) ** 2 / total(2), DEFAULT_CONFIDENCE),
      meanImpactKph: sums.hit > 0 ? sums.impact / sums.hit : null,
      failures: this.failures,
    };
  }

  private nameOf(name: string): string {
    return this.driver === "robot" ? `${name}-robot` : name;
  }
}
