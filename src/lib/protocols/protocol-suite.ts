import {
  avoidedContact,
  earlyBrakeRow,
  meetsExpectation,
  rowFor,
} from "../evaluate/verdicts/expectations.js";
import type { Run } from "../evaluate/runs/run.js";
import { atMost, checksOf, type Check, type Row, type Suite } from "../evaluate/verdicts/suite.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { controlsOf } from "./controls.js";
import { scenarioOf, type Allowance, type Cell, type Protocol } from "./protocol.js";

/** What is shown for each cell, beside its verdict. */
const FIGURES = {
  contact: (run) => run.finish === "contact",
  timeout: (run) => run.finish === "timeout",
  /** The gap that was left, or minus the impact speed: the lowest is the worst run. */
  clearance: ({ leastGapM, impactKph }) => (impactKph ? -impactKph : leastGapM),
  warnTtcS: (run) => run.firstWarnTtcS,
  warnLeadS: (run) => run.warnLeadS,
  marginS: (run) => run.marginS,
  earlyBrake: (run) => run.earlyBrake,
  driverOnlyStop: (run) => avoidedContact(run) && run.brakeOnsets === 0 && !!run.peakDecelMps2,
  unwarnedBrake: (run) => run.warnLeadS === 0,
  tooClose: (run) => !!run.tooClose,
  needlessAlert: (run) => !!run.needlessAlerts,
  overSpeed: (run) => !!run.overSpeed,
} satisfies Record<string, Check["measure"]>;

export type Figure = keyof typeof FIGURES;

export interface CellChecks {
  cell: Cell;
  scenario: Scenario;
  /** Every run has to meet the protocol's rule. */
  row: Row;
  figures: Record<Figure, Check>;
}

export interface ProtocolSuite extends Suite {
  protocol: Protocol;
  cells: CellChecks[];
  /** The rows that give the protocol's own verdict. */
  deciding: Row[];
  /** The rows that we add. They set the exit code, and no cell's colour. */
  ours: Row[];
}

export function protocolSuite(protocol: Protocol): ProtocolSuite {
  const cells = protocol.cells.map((cell): CellChecks => {
    const scenario = scenarioOf(protocol, cell);
    const figures = Object.entries(FIGURES).map(([name, measure]) => [
      name,
      ...checksOf([scenario.name], measure, name),
    ]);
    const row = rowFor({ ...scenario, allowedShare: 0 });
    return { cell, scenario, row, figures: Object.fromEntries(figures) as CellChecks["figures"] };
  });
  const scenarios = cells.map(({ scenario }) => scenario);
  const cellRows = cells.map(({ row }) => row);
  const overall = (protocol.allowances ?? []).map((one) => allowanceRow(protocol, one, cells));
  const controls = controlsOf(protocol);
  const ours = [...controls.map(controlRow), earlyBrakeRow(scenarios)];
  return {
    protocol,
    cells,
    deciding: overall.length > 0 ? overall : cellRows,
    ours,
    scenarios: [...scenarios, ...controls],
    rows: [...cellRows, ...overall, ...ours],
    figures: cells.flatMap(({ figures }) => Object.values(figures)),
  };
}

function allowanceRow(protocol: Protocol, allowance: Allowance, cells: readonly CellChecks[]): Row {
  const { id, title, share, test } = allowance;
  const own = cells.filter(({ cell }) => test === undefined || cell.test === test);
  const named = new Map(own.map(({ scenario }) => [scenario.name, scenario]));
  const check: Check = {
    scenario: protocol.name,
    label: test ?? "all cells together",
    measure: (run: Run) => !meetsExpectation(run, named.get(run.scenario) as Scenario),
    weightOf: (scenario) => (named.has(scenario) ? 1 : undefined),
  };
  return {
    id,
    kind: "required",
    title,
    origin: "The protocol's own rule.",
    target: atMost(share),
    checks: [check],
  };
}

export function controlRow(scenario: Scenario): Row {
  const origin = "Ours. A grid of threats is passed by braking always, or by warning always.";
  return { ...rowFor(scenario), kind: "guard", origin };
}
