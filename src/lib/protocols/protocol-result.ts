import { presetFor } from "../evaluate/bench.js";
import { injuryResults, type InjuryResults } from "../evaluate/verdicts/injury-tally.js";
import type { RowResult, SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import type { Tally } from "../evaluate/verdicts/tally.js";
import type { Preset } from "../sim/sensors/settings.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../statistics/wilson.js";
import type { CellChecks, Figure, ProtocolSuite } from "./protocol-suite.js";
import { labelOf, type Colour, type Protocol } from "./protocol.js";

interface CellName {
  /** The name that `trace` and the replay page take. */
  scenario: string;
  test: string;
  cell: string;
}

export interface CellResult extends CellName {
  /** The cell's label in two parts, for a grid of speed against sideways position. */
  conditions: string;
  speedKph: number;
  sideways: { label: string; lateralM: number } | null;
  extended: boolean;
  sensors: Preset;
  warningOnly: boolean;
  passed: boolean;
  trials: number;
  failures: number;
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
  /** From the first Brake to the last chance, over the runs that braked. */
  medianMarginS: number | null;
  leastMarginS: number | null;
  earlyBrakeRuns: number;
  driverOnlyStops: number;
  unwarnedBrakes: number;
  tooCloseRuns: number;
  needlessAlertRuns: number;
  overSpeedRuns: number;
  /** How many of the failures each cause explains. */
  causes: Tally["causes"];
  failingSeeds: number[];
  /** The hardest impact; or else the first other failure; or else the least gap. */
  worstSeed: number;
  leastMarginSeed: number | null;
}

export interface TestResult {
  test: string;
  /** The highest speed with no contact in any run, and the lowest from which that holds all the way up to it. */
  noContactKph: [from: number, to: number] | null;
}

export interface ProtocolResult extends InjuryResults {
  /** The protocol's rule holds, and so do our checks. */
  passed: boolean;
  /** Some cells, or checks of ours, are not applicable to the arbiter. */
  partial: boolean;
  cells: CellResult[];
  /** Of a protocol for people. */
  tests?: TestResult[];
  notApplicable: (CellName & { status: "not applicable" })[];
  /** Our checks, after the protocol's rule on all its runs together if it has one. */
  rows: RowResult[];
}

export const isUnjudged = ({ kind, status }: RowResult): boolean =>
  kind === "guard" && status === "not applicable";

export function protocolResult(
  suite: ProtocolSuite,
  suiteTally: SuiteTally,
  preset?: Preset,
): ProtocolResult {
  const { protocol, cells, deciding, ours } = suite;
  const ran = ({ row }: CellChecks): boolean => suiteTally.tallyOf(row.checks[0]).runs > 0;
  const { passed, rows } = suiteTally.judge(undefined, [...deciding, ...ours]);
  const results = cells.filter(ran).map((cell) => cellResult(protocol, cell, suiteTally, preset));
  return {
    passed,
    partial: rows.some(isUnjudged) || !cells.every(ran),
    cells: results,
    ...(protocol.isOfPeople && { tests: testResults(results) }),
    notApplicable: cells
      .filter((cell) => !ran(cell))
      .map((cell) => ({ ...nameOf(cell), status: "not applicable" })),
    rows: rows.filter(({ kind }) => kind !== "scenario"),
    ...injuryResults(
      suiteTally.injuries,
      // A cell that asks only for a warning says nothing of what braking buys.
      byTest(results.filter(({ warningOnly }) => !warningOnly)).map(([test, own]) => [
        test,
        own.map(({ scenario }) => scenario),
      ]),
    ),
  };
}

const byTest = (cells: readonly CellResult[]): [string, CellResult[]][] =>
  [...new Set(cells.map(({ test }) => test))].map((test) => [
    test,
    cells.filter((cell) => cell.test === test),
  ]);

/** A test's cells are in order of speed. A run that timed out has not shown that it avoids contact. */
function testResults(cells: readonly CellResult[]): TestResult[] {
  const isClean = ({ contacts, timeouts }: CellResult): boolean => contacts + timeouts === 0;
  return byTest(cells).map(([test, own]) => {
    const last = own.findLastIndex(isClean);
    const first = own.findLastIndex((cell, index) => index < last && !isClean(cell)) + 1;
    return { test, noContactKph: last < 0 ? null : [own[first].speedKph, own[last].speedKph] };
  });
}

const nameOf = ({ scenario, cell }: CellChecks): CellName => ({
  scenario: scenario.name,
  test: cell.test,
  cell: labelOf(cell),
});

function cellResult(
  protocol: Protocol,
  checks: CellChecks,
  suiteTally: SuiteTally,
  preset: Preset | undefined,
): CellResult {
  const { cell, scenario, row, figures } = checks;
  const of = (figure: Figure): Tally => suiteTally.tallyOf(figures[figure]);
  const { runs: trials, failures, failingSeeds, causes } = suiteTally.tallyOf(row.checks[0]);
  const { seed, impactKph = 0, leastGapM = Infinity } = of("clearance").lowest[0].run;
  const contacts = of("contact").sum;
  return {
    ...nameOf(checks),
    conditions: cell.label,
    speedKph: cell.speedKph,
    sideways: cell.sideways ?? null,
    extended: cell.extended ?? false,
    sensors: presetFor({ preset }, scenario),
    warningOnly: cell.expect === "warning" || cell.expect === "warning-by-1.7-s",
    passed: failures === 0,
    trials,
    failures,
    contacts,
    contactInterval: wilsonInterval(contacts / trials, trials, DEFAULT_CONFIDENCE),
    timeouts: of("timeout").sum,
    worstImpactKph: impactKph,
    colour: protocol.colourOf?.(cell.speedKph, impactKph) ?? null,
    leastGapM,
    medianWarnTtcS: of("warnTtcS").samples.median(),
    medianWarnLeadS: of("warnLeadS").samples.median(),
    medianMarginS: of("marginS").samples.median(),
    leastMarginS: of("marginS").lowest.at(0)?.sample ?? null,
    earlyBrakeRuns: of("earlyBrake").sum,
    driverOnlyStops: of("driverOnlyStop").sum,
    unwarnedBrakes: of("unwarnedBrake").sum,
    tooCloseRuns: of("tooClose").sum,
    needlessAlertRuns: of("needlessAlert").sum,
    overSpeedRuns: of("overSpeed").sum,
    causes,
    failingSeeds,
    worstSeed: contacts > 0 ? seed : (failingSeeds.at(0) ?? seed),
    leastMarginSeed: of("marginS").lowest.at(0)?.run.seed ?? null,
  };
}
