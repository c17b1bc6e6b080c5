import { describeWhy } from "../report/causes.js";
import type { Block } from "../report/document.js";
import { count, formatMeasured, formatStatus, formatTarget } from "../report/format.js";
import { describeLabel } from "../report/heading.js";
import type { TestCase, TestSuite } from "../report/junit.js";
import {
  amendedRows,
  bothSidesFacts,
  caveatsOn,
  commandsOf,
  describeAmendment,
  describeCounts,
  describeOrigin,
  describeRow,
  describeVerdict,
  entryFacts,
  isUnjudged,
  sharedFacts,
} from "./gate-words.js";
import type { EntryResult, GateResult } from "./verdict.js";

/** A protocol can fail in hundreds of cells. */
const MAX_LISTED = 25;

const more = (all: readonly unknown[]): string[] =>
  all.length > MAX_LISTED
    ? [`And ${count(all.length - MAX_LISTED)} more, which --json and --report list.`]
    : [];

function entryBlocks({ name, rows, against, scope }: EntryResult): Block[] {
  const failing = rows.filter(({ failsGate }) => failsGate);
  const listed = failing.slice(0, MAX_LISTED);
  const regressions = against?.regressions ?? [];
  const unjudged = rows.filter((row) => isUnjudged(row) && !row.failsGate);
  const commands = commandsOf([...listed, ...regressions.slice(0, MAX_LISTED)]);
  const blocks: Block[] = [
    {
      table: [
        ["Row", "What", "Measured", "Target", "Worst scenario", "Result"],
        ...listed.map((row) => [
          row.name,
          row.title,
          row.worst ? formatMeasured(row.worst, row.target.unit) : "",
          formatTarget(row.target),
          row.worst?.label ?? "",
          row.status === "missed" ? "MISSED" : formatStatus(row),
        ]),
      ],
    },
    { lines: more(failing) },
    { list: listed.flatMap((row) => describeWhy(row).map((why) => `${row.name}: ${why}`)) },
    {
      list: regressions.slice(0, MAX_LISTED).map(({ description }) => `REGRESSED. ${description}`),
    },
    { lines: more(regressions) },
    { lines: commands.length > 0 ? ["To see the worst of each:"] : [] },
    { commands },
    {
      lines: [
        ...(unjudged.length > 0
          ? [`Not applicable: ${unjudged.map((row) => row.name).join(", ")}.`]
          : []),
        ...new Set(unjudged.flatMap(describeWhy)),
        ...(scope ? ["Not checked:"] : []),
      ],
    },
    { list: scope?.notChecked ?? [] },
  ];
  const hasAny = failing.length + regressions.length + unjudged.length > 0 || scope;
  return hasAny ? [{ title: `In ${name}` }, ...blocks] : [];
}

function document(result: GateResult): Block[] {
  const { arbiter, label, passed, suites } = result;
  return [
    { title: `${arbiter} ${passed ? "passes" : "FAILS"} the gate (${label})` },
    {
      table: [
        ["Suite", "Size", "Result", "Rows"],
        ...suites.map((suite) => [
          suite.name,
          suite.size,
          suite.passed ? "passes" : "FAILS",
          describeCounts([suite]),
        ]),
      ],
    },
    ...suites.flatMap(entryBlocks),
    { title: "To reproduce" },
    { lines: describeOrigin(result) },
    { title: "Verdict" },
    { lines: describeVerdict(result) },
    { list: amendedRows(result).map((parts) => parts.join("")) },
  ];
}

function casesOf(suite: EntryResult): TestCase[] {
  const rows = suite.rows.map((row): TestCase => ({
    name: row.title,
    outcome: row.failsGate ? "failed" : row.status === "met" ? "passed" : "skipped",
    message: [
      describeRow(row),
      ...describeWhy(row),
      ...describeAmendment(row),
      ...caveatsOn(suite),
    ].join(" "),
    details: commandsOf([row]),
  }));
  if (!suite.against) return rows;
  const { arbiter, regressions } = suite.against;
  const comparison: TestCase = {
    name: `No regression from ${arbiter}`,
    outcome: regressions.length > 0 ? "failed" : "passed",
    message: regressions.map(({ description }) => description).join("; ") || "No regression.",
    details: commandsOf(regressions),
  };
  return [...rows, comparison];
}

function junit(result: GateResult): TestSuite[] {
  const { arbiter, label, passed } = result;
  const verdict: TestCase = {
    name: "The gate's verdict",
    outcome: passed ? "passed" : "failed",
    message: describeVerdict(result).join(" "),
    details: [],
  };
  return [
    ...result.suites.map((suite) => ({
      name: `${arbiter}: ${suite.name}, ${describeLabel(suite)}`,
      origin: [...sharedFacts(result), ...bothSidesFacts(suite), ...entryFacts(suite)],
      cases: casesOf(suite),
    })),
    { name: `${arbiter}: the gate (${label})`, origin: sharedFacts(result), cases: [verdict] },
  ];
}

export const GATE_REPORT = { document, junit };
