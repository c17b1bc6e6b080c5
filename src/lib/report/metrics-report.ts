import type { ReferenceCheck } from "../evaluate/compare/reference.js";
import type { BenchSpec } from "../evaluate/bench.js";
import { ROWS } from "../evaluate/rows.js";
import type { AcceptanceTable, RowResult, SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import type { InjuryResults } from "../evaluate/verdicts/injury-tally.js";
import type { Row } from "../evaluate/verdicts/suite.js";
import { caseBlocks, type CaseResults } from "./case-report.js";
import { describeCauses, describeHidden, describeWhy } from "./causes.js";
import type { Commands } from "./commands.js";
import {
  count,
  formatInterval,
  formatMeasured,
  formatStatus,
  formatTarget,
  formatValue,
  percent,
  plural,
  verdictOf,
} from "./format.js";
import { DEFAULT_CONFIDENCE } from "../statistics/wilson.js";
import type { Block } from "./document.js";
import type { TestCase, TestSuite } from "./junit.js";
import { caveatsIn, describeLabel, describeSeeds, withCaveat, type Heading } from "./heading.js";
import { originBlock, originOf } from "./origin.js";
import { injuryBlocks } from "./risk-report.js";

const SEEDS_SHOWN = 3;

/** A failing run, and the command that shows it again. */
export interface Replay {
  row: string;
  scenario: string;
  seed: number;
  command: string;
}

export interface MetricsResult extends Heading, AcceptanceTable, CaseResults, InjuryResults {
  seed: number;
  trials: number;
  confidence: number | null;
  reference: { file: string; passed: boolean; checks: ReferenceCheck[] } | null;
  /** Rows that are measured, and decide nothing. */
  unjudged?: RowResult[];
  /** A command for each failing seed of each row. */
  replays: Replay[];
}

export function replaysOf(
  rows: readonly Row[],
  suiteTally: SuiteTally,
  spec: BenchSpec,
  commands: Commands,
): Replay[] {
  return rows.flatMap(({ id, checks }) =>
    checks
      .flatMap((check) => suiteTally.tallyOf(check).failing)
      .map(({ scenario, seed }) => ({
        row: id,
        scenario,
        seed,
        command: commands.trace(spec, scenario, seed),
      })),
  );
}

function document(result: MetricsResult): Block[] {
  const { confidence, reference } = result;
  // Beside other scenarios alone, the acceptance table's idle rows say nothing.
  const own = result.rows.filter(({ status }) => status !== "not run");
  const rows = own.some(({ id }) => ROWS.some((row) => row.id === id)) ? result.rows : own;
  const judged = confidence === null ? "" : `, judged by one-sided ${percent(confidence)} bounds`;
  const spread = confidence === null ? `${percent(DEFAULT_CONFIDENCE)} interval` : "Bound";
  const header = ["", "Kind", "Row", "Measured", spread, "Target", "Worst scenario", "Result"];
  const table = rows.map((row, index) => {
    const { kind, title, worst, target } = row;
    const bounds =
      confidence === null
        ? formatInterval(worst?.interval, target.unit)
        : formatValue(worst?.bound ?? null, target.unit);
    const measured = worst ? [formatMeasured(worst, target.unit), bounds] : ["", ""];
    const status = row.status === "missed" ? "MISSED" : formatStatus(row);
    return [
      String(index + 1),
      kind,
      title,
      ...measured,
      formatTarget(target),
      worst?.label ?? "",
      status,
    ];
  });
  return [
    {
      title: `${result.arbiter}: ${describeSeeds(result.seed, result.trials, "scenario")}${judged}, ${describeLabel(result)}`,
    },
    originBlock(result),
    { table: [header, ...table] },
    {
      lines: [
        "Where each row comes from:",
        ...rows.flatMap(({ origin, worst }, index) => (worst ? `(${index + 1}) ${origin}` : [])),
      ],
    },
    { lines: (result.unjudged ?? []).flatMap(describeUnjudged) },
    ...injuryBlocks("Scenario", result),
    ...caseBlocks(result),
    ...rows.flatMap((row) => [
      ...(hasCases(row, result) ? [] : failureBlocks(row, result)),
      { lines: describeCauses(row) },
    ]),
    { lines: [...new Set(rows.flatMap(describeHidden))] },
    { lines: withCaveat(verdictOf(result), result) },
    ...(reference ? referenceBlocks(reference) : []),
  ];
}

export const describeUnjudged = ({ title, worst, target, origin }: RowResult): string[] =>
  worst ? [`Not judged. ${title}: ${formatMeasured(worst, target.unit)}. ${origin}`] : [];

/** Such a row's failures are told case by case. */
const hasCases = ({ worst }: RowResult, { variations = [] }: CaseResults): boolean =>
  variations.some(({ scenario }) => scenario === worst?.scenario);

/** The worst scenario's seeds come first. */
function commandsFor(row: RowResult, { replays }: { replays: Replay[] }): string[] {
  const rank = ({ scenario }: { scenario: string }): number =>
    Number(scenario !== row.worst?.scenario);
  const own = replays.filter((replay) => replay.row === row.id).sort((a, b) => rank(a) - rank(b));
  return [...new Set(own.map(({ command }) => command))];
}

function failureBlocks(row: RowResult, result: MetricsResult): Block[] {
  const failures = row.checks.reduce((sum, check) => sum + check.failures, 0);
  if (failures === 0) return [];
  const more = failures > SEEDS_SHOWN ? " (--json lists more, --export all)" : "";
  const met = row.status === "met" ? ", though the row is met" : "";
  return [
    { lines: [`${row.title}: ${plural(failures, "failing run")}${met}${more}`] },
    { commands: commandsFor(row, result).slice(0, SEEDS_SHOWN) },
  ];
}

function describeReferenceCheck({ reference, test, successes, trials }: ReferenceCheck): string {
  if (!reference || !test) return "not in the reference";
  const before = `${count(reference.successes)}/${count(reference.trials)}`;
  return `${count(successes)}/${count(trials)} runs meet the target; the reference's ${before} asks for ${count(test.cutoff)}`;
}

function referenceBlocks({ file, checks }: NonNullable<MetricsResult["reference"]>): Block[] {
  const tested = checks.filter(({ test }) => test !== null);
  const regressed = tested.filter(({ test }) => !test?.passed);
  const notable = checks.filter(({ test }) => !test?.passed);
  return [
    {
      lines: [
        ...notable.map(
          (check) => `${check.row}, ${check.label}: ${describeReferenceCheck(check)}.`,
        ),
        `Against ${file}: ${regressed.length} of ${plural(tested.length, "check")} regressed.`,
      ],
    },
  ];
}

export function rowTestCase(row: RowResult, result: Heading & { replays: Replay[] }): TestCase {
  const { worst, target } = row;
  const measured = worst
    ? `: ${formatMeasured(worst, target.unit)} in ${worst.label}, target ${formatTarget(target)}`
    : "";
  return {
    name: row.title,
    outcome: !worst ? "skipped" : row.status === "met" ? "passed" : "failed",
    message: [`${formatStatus(row)}${measured}.`, ...describeWhy(row), ...caveatsIn(result)].join(
      " ",
    ),
    details: commandsFor(row, result).slice(0, SEEDS_SHOWN),
  };
}

function junit(result: MetricsResult): TestSuite[] {
  const references = (result.reference?.checks ?? []).map((check): TestCase => ({
    name: `No regression: ${check.row}, ${check.label}`,
    outcome: !check.test ? "skipped" : check.test.passed ? "passed" : "failed",
    message: describeReferenceCheck(check),
    details: [],
  }));
  return [
    {
      origin: originOf(result),
      name: `${result.arbiter}, ${describeLabel(result)}`,
      cases: [...result.rows.map((row) => rowTestCase(row, result)), ...references],
    },
  ];
}

export const METRICS_REPORT = { document, junit };
