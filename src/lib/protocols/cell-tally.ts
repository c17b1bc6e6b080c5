import { avoidedContact, meets, rowFor, type Row } from "../evaluate/rows.js";
import type { ClosedLoopRun, Trials } from "../evaluate/run.js";
import { MAX_FAILING_SEEDS } from "../evaluate/tally.js";
import type { ClosedLoopScenario } from "../sim/scenario.js";
import { Histogram } from "../statistics/histogram.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../statistics/wilson.js";
import { scenarioOf, type Cell, type Colour, type Protocol } from "./protocol.js";

export interface CellResult {
  /** The name that `trace` and the replay page take. */
  scenario: string;
  test: string;
  cell: string;
  warningOnly: boolean;
  passed: boolean;
  trials: number;
  contacts: number;
  /** The two-sided 95% Wilson interval of the contact rate. */
  contactInterval: Interval;
  timeouts: number;
  worstImpactKph: number;
  /** For the worst impact, where the protocol has colours. */
  colour: Colour | null;
  leastGapM: number;
  /** True TTC at the first alert, over the runs that had one. */
  medianWarnTtcS: number | null;
  /** From the first alert to the first Brake, over the runs that braked. */
  medianWarnLeadS: number | null;
  driverOnlyStops: number;
  unwarnedBrakes: number;
  tooCloseRuns: number;
  needlessAlertRuns: number;
  overSpeedRuns: number;
  failingSeeds: number[];
}

/** Adds up one cell's runs. */
class CellTally {
  readonly scenario: ClosedLoopScenario;
  private readonly row: Row;
  private readonly warnTtcs = new Histogram();
  private readonly warnLeads = new Histogram();
  private readonly failingSeeds: number[] = [];
  private readonly totals = {
    trials: 0,
    contacts: 0,
    timeouts: 0,
    worstImpactKph: 0,
    leastGapM: Infinity,
    driverOnlyStops: 0,
    unwarnedBrakes: 0,
    tooCloseRuns: 0,
    needlessAlertRuns: 0,
    overSpeedRuns: 0,
  };

  constructor(
    private readonly protocol: Protocol,
    private readonly cell: Cell,
  ) {
    this.scenario = scenarioOf(protocol, cell);
    this.row = rowFor(this.scenario);
  }

  add(run: ClosedLoopRun): void {
    const { totals, row } = this;
    totals.trials++;
    totals.contacts += Number(run.finish === "contact");
    totals.timeouts += Number(run.finish === "timeout");
    totals.worstImpactKph = Math.max(totals.worstImpactKph, run.impactKph);
    totals.leastGapM = Math.min(totals.leastGapM, run.leastGapM);
    totals.driverOnlyStops += Number(avoidedContact(run) && run.brakeOnsets === 0);
    totals.unwarnedBrakes += Number(run.warnLeadS === 0);
    totals.tooCloseRuns += Number(run.tooClose > 0);
    totals.needlessAlertRuns += Number(run.needlessAlerts > 0);
    totals.overSpeedRuns += Number(run.overSpeed > 0);
    if (run.firstWarnTtcS !== null) this.warnTtcs.add(run.firstWarnTtcS);
    if (run.warnLeadS !== null) this.warnLeads.add(run.warnLeadS);
    const failed = !meets(row.checks[0].sample(run), row.target);
    if (failed && this.failingSeeds.length < MAX_FAILING_SEEDS) this.failingSeeds.push(run.seed);
  }

  result(): CellResult {
    const { totals, cell, failingSeeds } = this;
    return {
      scenario: this.scenario.name,
      test: cell.test,
      cell: cell.label,
      warningOnly: cell.warningOnly ?? false,
      passed: failingSeeds.length === 0,
      ...totals,
      contactInterval: wilsonInterval(
        totals.contacts / totals.trials,
        totals.trials,
        DEFAULT_CONFIDENCE,
      ),
      colour: this.protocol.colourOf?.(cell.speedKph, totals.worstImpactKph) ?? null,
      medianWarnTtcS: this.warnTtcs.median(),
      medianWarnLeadS: this.warnLeads.median(),
      failingSeeds,
    };
  }
}

/** Plans the runs of a protocol, and adds them up cell by cell. */
export class ProtocolTally {
  private readonly cells: Map<string, CellTally>;

  constructor(protocol: Protocol) {
    const tallies = protocol.cells.map((cell) => new CellTally(protocol, cell));
    this.cells = new Map(tallies.map((tally) => [tally.scenario.name, tally]));
  }

  plan(firstSeed: number, count: number): Trials[] {
    return [...this.cells.values()].map(({ scenario }) => ({ scenario, firstSeed, count }));
  }

  add(runs: readonly ClosedLoopRun[]): void {
    for (const run of runs) this.cells.get(run.scenario)?.add(run);
  }

  results(): CellResult[] {
    return [...this.cells.values()].map((tally) => tally.result());
  }
}
