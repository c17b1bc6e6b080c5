import type { BenchSpec, Settings } from "../evaluate/bench.js";
import type { CheckComparison, RowComparison } from "../evaluate/compare/comparison.js";
import { netLoss, type SuiteComparison } from "../evaluate/compare/measures.js";
import { caseComparisonBlocks, type CaseComparisons } from "./case-report.js";
import type { Commands } from "./commands.js";
import { count, formatValue, percent, plural } from "./format.js";
import { assignmentsIn } from "../tuning/assignments.js";
import type { Block } from "./document.js";
import type { TestCase, TestSuite } from "./junit.js";
import { describeLabel, describePassedOver, describeSeeds, type Heading } from "./heading.js";
import {
  arbiterFacts,
  conditionFacts,
  describeFacts,
  seedsFact,
  versionFact,
  type Fact,
} from "./origin.js";

const SEEDS_SHOWN = 2;

export interface MovedSeed {
  row: string;
  scenario: string;
  seed: number;
  /** lost, won or shifted. */
  change: string;
  commandA: string;
  commandB: string;
}

export interface CompareResult extends SuiteComparison, CaseComparisons {
  a: Heading & { name: string };
  b: Heading & { name: string };
  seed: number;
  trials: number;
  confidence: number;
  replays: MovedSeed[];
}

export function movedSeedsOf(
  rows: readonly RowComparison[],
  sides: readonly BenchSpec[],
  commands: Commands,
): MovedSeed[] {
  return rows.flatMap(({ id: row, checks }) =>
    checks.flatMap(({ lostRuns, wonRuns, mostShifted }) =>
      Object.entries({ lost: lostRuns, won: wonRuns, shifted: mostShifted }).flatMap(
        ([change, runs]) =>
          runs.map(({ scenario, seed }) => {
            const [commandA, commandB] = sides.map((side) => commands.trace(side, scenario, seed));
            return { row, scenario, seed, change, commandA, commandB };
          }),
      ),
    ),
  );
}

const moved = (row: RowComparison): CheckComparison[] =>
  row.checks.filter(({ movement }) => movement !== "same");

const formatP = (pValue: number): string => (pValue < 1e-6 ? "< 0.000001" : pValue.toPrecision(2));

function outcomeOf({ statusA, statusB, regressed }: RowComparison): string {
  const status = statusA === statusB ? statusB : `${statusA} → ${statusB}`;
  return regressed ? `REGRESSED (${status})` : status;
}

function tableRows(row: RowComparison): string[][] {
  if (moved(row).length === 0)
    return [[row.title, "", "", "", "", "", row.checks.length > 0 ? "same" : "", outcomeOf(row)]];
  return moved(row).map((check, index) => [
    index === 0 ? row.title : "",
    check.label,
    formatValue(check.a, row.target.unit),
    formatValue(check.b, row.target.unit),
    `${count(check.better)} / ${count(check.worse)}`,
    formatP(check.pValue),
    check.movement,
    index === 0 ? outcomeOf(row) : "",
  ]);
}

/** A few of B's commands for each kind of change, under a line that names it. */
function seedsOf(
  row: RowComparison,
  { replays }: CompareResult,
): { line: string; commands: string[] }[] {
  return ["lost", "won", "shifted"].flatMap((change) => {
    const commands = replays
      .filter((replay) => replay.row === row.id && replay.change === change)
      .slice(0, SEEDS_SHOWN)
      .map(({ commandB }) => commandB);
    return commands.length > 0 ? { line: `${row.title}, ${change} under B:`, commands } : [];
  });
}

const caveatsOf = ({ a, b }: CompareResult): string[] => [
  ...Object.entries({ A: a, B: b }).flatMap(([side, { caveat }]) =>
    caveat ? `${side}: ${caveat}` : [],
  ),
  ...describePassedOver(a),
  ...new Set([a, b].flatMap(({ remarks = [] }) => remarks)),
];

/** A measure has no target to meet, so it shows only whether it regressed. */
const measureRows = (row: RowComparison): string[][] =>
  tableRows(row).map((cells, index) =>
    cells.with(-1, index === 0 && row.regressed ? "REGRESSED" : ""),
  );

/** A side by its name, and by whatever parameters the other side does not share. */
function describeSide({ name, settings }: CompareResult["a"], other: CompareResult["a"]): string {
  const pairsOf = (all: Settings): string[] => [
    ...assignmentsIn(all).map((assignment) => assignment.replace(/^\w+\./, "")),
    ...(all.faults ?? []),
  ];
  const own = pairsOf(settings).filter((pair) => !pairsOf(other.settings).includes(pair));
  return own.length > 0 ? `${name} with ${own.join(", ")}` : name;
}

/** Below some size, even a check that is worse on every seed could be chance. */
function describeTooFew({ rows, trials, confidence, variations }: CompareResult): string[] {
  const checks = rows.flatMap((row) => row.checks).length;
  const needed = Math.floor(Math.log2((2 * checks) / (1 - confidence))) + 1;
  if (trials >= needed || variations) return [];
  return [
    `With ${plural(trials, "trial")}, no row can move by more than chance. Use at least ${needed}.`,
  ];
}

const originOf = (result: CompareResult): Fact[] => [
  versionFact(result.a),
  ...Object.entries({ " of A": result.a, " of B": result.b }).flatMap(([whose, side]) => [
    ...arbiterFacts(side, whose),
    ...conditionFacts(side, whose),
  ]),
  seedsFact(result),
];

/** The one that B lost most clearly, if it lost any. */
const worstCheckIn = ({ checks }: RowComparison): CheckComparison | undefined =>
  checks
    .filter((check) => netLoss([check]) > 0)
    .sort((x, y) => x.pValue - y.pValue || netLoss([y]) - netLoss([x]))
    .at(0);

/** A run that shows how a row got worse. */
export function lostRunIn(row: RowComparison): { scenario: string; seed: number } | undefined {
  const { lostRuns = [], mostShifted = [] } = worstCheckIn(row) ?? {};
  const sign = row.target.bound === "at least" ? 1 : -1;
  return lostRuns.at(0) ?? mostShifted.find(({ a, b }) => sign * a > sign * b);
}

/** A regressed row's title, and how it got worse. */
export function describeRegression(row: RowComparison): string {
  const { id, title, target, checks, statusA, statusB } = row;
  if (id === "contacts" && netLoss(checks) > 0) return `${title}: ${count(netLoss(checks))} more`;
  const worst = worstCheckIn(row);
  if (!worst || statusB === "not applicable") return `${title}: from ${statusA} to ${statusB}`;
  const [from, to] = [worst.a, worst.b].map((value) => formatValue(value, target.unit));
  return `${title}: from ${from} to ${to} in ${worst.label}`;
}

function document(result: CompareResult): Block[] {
  const { a, b, rows } = result;
  const measures = result.measures.filter(({ checks }) => checks.length > 0);
  const header = ["Row", "Scenario", "A", "B", "Seeds better / worse", "p", "Movement", "Result"];
  const regressions = [...rows, ...measures].filter((row) => row.regressed);
  const partial = rows.some((row) => row.partial)
    ? " The table is partial: some scenarios did not run."
    : "";
  return [
    {
      title: `A is ${describeSide(a, b)}, B is ${describeSide(b, a)}: ${describeSeeds(result.seed, result.trials, "scenario")}, ${describeLabel(a)}`,
    },
    { lines: [describeFacts(originOf(result))] },
    { table: [header, ...rows.flatMap(tableRows)] },
    { table: [header.with(0, "Median room left, and contacts"), ...measures.flatMap(measureRows)] },
    {
      lines: [
        `p is from a paired sign test, adjusted for the number of checks. Under ${percent(1 - result.confidence)} is more than chance. A row also regresses when A meets it and B does not, and contacts when B has more in all.`,
      ],
    },
    ...caseComparisonBlocks(result),
    { lines: result.replays.length > 0 ? ["--json has more seeds, and A's commands."] : [] },
    ...[...rows, ...measures.filter(({ regressed }) => regressed)]
      .flatMap((row) => seedsOf(row, result))
      .flatMap(({ line, commands }): Block[] => [{ lines: [line] }, { commands }]),
    {
      lines: [
        `${regressions.length > 0 ? `B regresses in ${plural(regressions.length, "row")}.` : "No regression."}${partial}`,
        ...describeTooFew(result),
        ...caveatsOf(result),
      ],
    },
    { list: regressions.map(describeRegression) },
  ];
}

function junit(result: CompareResult): TestSuite[] {
  const cases = [...result.rows, ...result.measures].map((row): TestCase => {
    const value = (measured: number | null): string => formatValue(measured, row.target.unit);
    const moves = moved(row).map(
      (check) => `${check.label}: ${value(check.a)} → ${value(check.b)}, ${check.movement}`,
    );
    return {
      name: row.title,
      outcome: row.checks.length === 0 ? "skipped" : row.regressed ? "failed" : "passed",
      message: [outcomeOf(row), ...moves, ...caveatsOf(result)].join("; "),
      details: seedsOf(row, result).flatMap(({ line, commands }) => [line, ...commands]),
    };
  });
  const name = `${result.a.name} against ${result.b.name}, ${describeLabel(result.a)}`;
  return [{ name, origin: originOf(result), cases }];
}

export const COMPARE_REPORT = { document, junit };
