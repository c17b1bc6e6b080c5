import type { Scope } from "../evaluate/scope.js";
import {
  isUnjudged,
  type CellResult,
  type ProtocolResult,
  type TestResult,
} from "../protocols/protocol-result.js";
import { describeWhyFailed } from "./causes.js";
import type { Block } from "./document.js";
import { count, fixed, formatMeasured, formatTarget, percent, plural } from "./format.js";
import { describeLabel, describeSeeds, withCaveat, type Heading } from "./heading.js";
import { originBlock, originOf } from "./origin.js";
import type { TestCase, TestSuite } from "./junit.js";
import { rowTestCase, type Replay } from "./metrics-report.js";
import { injuryBlocks } from "./risk-report.js";

export interface ProtocolOutput extends Heading, ProtocolResult {
  protocol: string;
  title: string;
  seed: number;
  trials: number;
  scope: Scope;
  /** For the failing seeds of each failed cell, and of each missed row. */
  replays: Replay[];
}

/** A contact is named even in a cell that allows one. */
export function describeOutcome({ passed, colour, contacts }: CellResult): string {
  return [passed ? "pass" : "FAIL", passed && contacts > 0 && "with contact", colour]
    .filter(Boolean)
    .join(", ");
}

export function describeAlsoSeen(cell: CellResult): string {
  const seen = {
    "timed out": cell.timeouts,
    "stopped by the driver alone": cell.driverOnlyStops,
    "Brake with no Warn first": cell.unwarnedBrakes,
    "early Brake": cell.earlyBrakeRuns,
    "too close": cell.tooCloseRuns,
    "alert with no threat": cell.needlessAlertRuns,
    "over speed": cell.overSpeedRuns,
  };
  return Object.entries(seen)
    .flatMap(([what, runs]) => (runs > 0 ? `${what}: ${runs}` : []))
    .join("; ");
}

export function describeNoContact({ noContactKph }: TestResult): string {
  if (!noContactKph) return "at no speed";
  return `${[...new Set(noContactKph)].join(" to ")} km/h`;
}

/** For a protocol that lets a share of its runs fail, as in "Runs that fail: 2%, where the protocol allows 10%". */
export const describeAllowances = ({ rows }: Pick<ProtocolResult, "rows">): string[] =>
  rows.flatMap(({ kind, title, worst, target }) =>
    kind === "required" && worst
      ? `${title}: ${percent(worst.value)}, where the protocol allows ${percent(target.value)}`
      : [],
  );

const COLUMNS: Record<string, (cell: CellResult) => string> = {
  Test: (cell) => cell.test,
  Cell: ({ cell, extended }) => (extended ? `${cell} (extended)` : cell),
  Contacts: (cell) => `${count(cell.contacts)}/${count(cell.trials)}`,
  "95% upper": (cell) => percent(cell.contactInterval.upper),
  "Worst impact": (cell) => fixed(cell.worstImpactKph, 1, "km/h"),
  "Least gap": (cell) => fixed(cell.leastGapM, 2, "m"),
  "Least margin": (cell) => fixed(cell.leastMarginS, 2, "s"),
  Warning: (cell) => fixed(cell.medianWarnTtcS, 2, "s"),
  Lead: (cell) => fixed(cell.medianWarnLeadS, 2, "s"),
  Result: (cell) =>
    describeOutcome(cell) + (cell.passed ? "" : ` (${plural(cell.failures, "run")})`),
  Why: describeWhyFailed,
  "Also seen, in runs": describeAlsoSeen,
};

function protocolVerdict(result: ProtocolResult & Pick<Heading, "label">): string {
  const { cells, rows, notApplicable, label } = result;
  const passing = cells.filter(({ passed }) => passed).length;
  const missed = rows.filter(({ status }) => status === "missed");
  const ours = missed.filter(({ kind }) => kind === "guard").map(({ title }) => title);
  const unjudged = notApplicable.length + rows.filter(isUnjudged).length;
  return [
    `${passing} of ${cells.length} cells pass in this ${label}.`,
    ...describeAllowances(result).map((sentence) => `${sentence}.`),
    ours.length > 0 ? `Our own checks are missed: ${ours.join("; ")}.` : "Our own checks are met.",
    unjudged > 0 &&
      `The result is partial: ${plural(unjudged, "cell")} not applicable to an arbiter without allLanes.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function document(result: ProtocolOutput): Block[] {
  const {
    arbiter,
    title,
    seed,
    trials,
    cells,
    notApplicable,
    rows,
    replays,
    scope,
    tests = [],
  } = result;
  const header = Object.keys(COLUMNS);
  const firsts = replays.filter(
    (replay, index) =>
      replays[index - 1]?.scenario !== replay.scenario || replays[index - 1].row !== replay.row,
  );
  return [
    {
      title: `${arbiter}: ${title}, ${describeSeeds(seed, trials, "cell")}, ${describeLabel(result)}`,
    },
    originBlock(result),
    {
      table: [
        header,
        ...cells.map((cell) => Object.values(COLUMNS).map((column) => column(cell))),
        ...notApplicable.map(({ test, cell, status }) =>
          header.map((name) => ({ Test: test, Cell: cell, Result: status })[name] ?? ""),
        ),
      ],
    },
    {
      lines: [
        "Margin runs from the first Brake to the last chance. Warning is the median true TTC at the first alert. Lead is the median time from it to Brake.",
      ],
    },
    {
      table: [["Test", "No contact"], ...tests.map((one) => [one.test, describeNoContact(one)])],
    },
    ...injuryBlocks("Test, each cell alike", result),
    {
      table: [
        ["Whose", "Check", "Measured", "Target", "Worst", "Result"],
        ...rows.map(({ kind, title, worst, target, status }) => [
          kind === "guard" ? "ours" : "the protocol's",
          title,
          worst ? formatMeasured(worst, target.unit) : "",
          formatTarget(target),
          worst?.failures ? worst.label : "",
          status === "missed" ? "MISSED" : status,
        ]),
      ],
    },
    { lines: firsts.length > 0 ? ["The first failing seed of each (--json lists more):"] : [] },
    { commands: [...new Set(firsts.map(({ command }) => command))] },
    { lines: ["Not checked:"] },
    { list: scope.notChecked },
    { lines: withCaveat(protocolVerdict(result), result) },
  ];
}

function junit(result: ProtocolOutput): TestSuite[] {
  const { cells, notApplicable, rows, replays } = result;
  // Where the protocol judges all its runs together, a cell alone fails nothing.
  const cellsDecide = rows.every(({ kind }) => kind !== "required");
  const cellCases = cells.map((cell): TestCase => ({
    name: `${cell.test}: ${cell.cell}`,
    outcome: cell.passed || !cellsDecide ? "passed" : "failed",
    message: withCaveat(
      `${describeOutcome(cell)}: ${cell.failures} of ${plural(cell.trials, "run")} fail, ${cell.contacts} with contact${cell.passed ? "" : ` (${describeWhyFailed(cell)})`}.`,
      result,
    ).join(" "),
    details: replays
      .filter(({ scenario }) => scenario === cell.scenario)
      .slice(0, 1)
      .map(({ command }) => command),
  }));
  const skipped = notApplicable.map(({ test, cell, status }): TestCase => ({
    name: `${test}: ${cell}`,
    outcome: "skipped",
    message: status,
    details: [],
  }));
  return [
    {
      origin: originOf(result),
      name: `${result.arbiter}: ${result.protocol}, ${describeLabel(result)}`,
      cases: [...cellCases, ...skipped, ...rows.map((row) => rowTestCase(row, result))],
    },
  ];
}

export const PROTOCOL_REPORT = { document, junit };
