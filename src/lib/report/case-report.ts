// The result of each case of a variation, for `metrics` and `compare`.
import type { BenchSpec } from "../evaluate/bench.js";
import type { CaseTally, CaseOutcome } from "../evaluate/verdicts/case-tally.js";
import { caseName, isVariation } from "../evaluate/runs/variation.js";
import type { Value } from "../sim/storyboard/storyboard.js";
import type { Commands } from "./commands.js";
import type { Block } from "./document.js";
import { count, fixed, plural } from "./format.js";

/** Text lists every case up to this many, and beyond it only so many of the notable ones. */
const MAX_CASES_SHOWN = 100;

interface Size {
  scenario: string;
  combinations: number;
  /** They break a constraint. */
  leftOut: number;
  /** Those that were run: the rest, or a sample of the rest. */
  cases: number;
}

interface Case {
  scenario: string;
  name: string;
  parameters: Record<string, Value>;
}

type Totals = CaseTally["totals"];
type Outcome = CaseOutcome & { command: string };
type Both<Side> = { a: Side; b: Side };

/** Left out of a result that has no such scenarios. `cases` is made as it is read. */
interface Listing<OfVariation, OfCase> {
  variations?: (Size & OfVariation)[];
  cases?: Iterable<Case & OfCase>;
}

export type CaseResults = Listing<Totals, Outcome>;
export type CaseComparisons = Listing<Both<Totals>, Both<Outcome>>;

function listingOf<OfVariation, OfCase>(
  caseTallies: readonly CaseTally[],
  ofVariation: (caseTally: number) => OfVariation,
  ofCase: (caseTally: number, index: number, name: string) => OfCase,
): Listing<OfVariation, OfCase> {
  if (caseTallies.length === 0) return {};
  const variations = caseTallies.map(({ scenario, combinations }, caseTally) => {
    const { total = 1, leftOut = 0 } = isVariation(scenario) ? scenario.cases : {};
    const size = { combinations: total, leftOut, cases: combinations.length };
    return { scenario: scenario.name, ...size, ...ofVariation(caseTally) };
  });
  function* cases(): Generator<Case & OfCase> {
    for (const [caseTally, { scenario, combinations }] of caseTallies.entries()) {
      for (const index of combinations) {
        const [name, parameters] = isVariation(scenario)
          ? [caseName(scenario.name, index), scenario.cases.parametersAt(index)]
          : [scenario.name, {}];
        yield { scenario: scenario.name, name, parameters, ...ofCase(caseTally, index, name) };
      }
    }
  }
  return { variations, cases: { [Symbol.iterator]: cases } };
}

/** A bench, and its tally for each scenario. */
interface Side {
  spec: BenchSpec;
  caseTallies: readonly CaseTally[];
}

const outcomesOf =
  ({ spec, caseTallies }: Side, commands: Commands) =>
  (caseTally: number, index: number, name: string): Outcome => {
    const outcome = caseTallies[caseTally].outcomeAt(index);
    return { ...outcome, command: commands.trace(spec, name, outcome.seed) };
  };

export const caseResultsOf = (side: Side, commands: Commands): CaseResults =>
  listingOf(
    side.caseTallies,
    (caseTally) => side.caseTallies[caseTally].totals,
    outcomesOf(side, commands),
  );

export function caseComparisonsOf({ a, b }: Both<Side>, commands: Commands): CaseComparisons {
  const [underA, underB] = [outcomesOf(a, commands), outcomesOf(b, commands)];
  return listingOf(
    a.caseTallies,
    (caseTally) => ({ a: a.caseTallies[caseTally].totals, b: b.caseTallies[caseTally].totals }),
    (...which) => ({ a: underA(...which), b: underB(...which) }),
  );
}

function describeSize({ scenario, combinations, leftOut, cases }: Size): string {
  if (combinations === 1) return `${scenario}: 1 case.`;
  const allowed = combinations - leftOut;
  const ran =
    cases < allowed
      ? `a sample of ${count(cases)} of the ${count(allowed)} allowed`
      : plural(cases, "case");
  return `${scenario}: ${count(combinations)} combinations, ${count(leftOut)} left out by constraints; ran ${ran}.`;
}

function describeTotals(totals: Totals): string {
  const parts = [
    plural(totals.avoidableContacts, "avoidable contact"),
    `${plural(totals.unavoidableContacts, "contact")} too late to blame`,
    plural(totals.timeouts, "timeout"),
    plural(totals.earlyBrakes, "early Brake"),
  ];
  return `${plural(totals.failingCases, "failing case")}. In ${plural(totals.runs, "run")}: ${parts.join(", ")}.`;
}

function describeOutcome(outcome: CaseOutcome): string {
  const { runs, avoidableContacts, unavoidableContacts, timeouts, earlyBrakes } = outcome;
  const share = (some: number, what: string): string[] =>
    some === 0 ? [] : [runs === 1 ? what : `${what} in ${count(some)}/${count(runs)}`];
  const faults = [
    ...share(avoidableContacts, "AVOIDABLE CONTACT"),
    ...share(timeouts, "TIMEOUT"),
    ...share(unavoidableContacts, "contact too late to blame"),
  ];
  const impact =
    outcome.maxImpactKph > 0 ? [`up to ${fixed(outcome.maxImpactKph, 1, "km/h")}`] : [];
  return [
    ...(faults.length > 0 ? faults : ["no contact"]),
    ...impact,
    ...share(earlyBrakes, "early Brake"),
  ].join(", ");
}

interface Layout<OfVariation, OfCase> {
  totals(variation: OfVariation): string[];
  header: string[];
  cells(one: OfCase): string[];
  /** What makes a case notable, and the command for one that is. */
  notable: string;
  commandIfNotable(one: OfCase): string | false;
}

/** The cases of one variation that the text has room for, and the parameters that differ. */
class Excerpt<One extends Case> {
  readonly kept: One[] = [];
  readonly varied = new Set<string>();
  private first: One | undefined = undefined;

  constructor(readonly isWhole: boolean) {}

  add(one: One, notable: boolean): void {
    const { parameters } = (this.first ??= one);
    for (const [name, value] of Object.entries(one.parameters)) {
      if (value !== parameters[name]) this.varied.add(name);
    }
    if ((this.isWhole || notable) && this.kept.length < MAX_CASES_SHOWN) this.kept.push(one);
  }

  get columns(): string[] {
    const names = this.kept.flatMap(({ parameters }) => Object.keys(parameters));
    return [...new Set(names)].filter((name) => this.varied.has(name));
  }
}

function blocksOf<OfVariation, OfCase>(
  { variations = [], cases = [] }: Listing<OfVariation, OfCase>,
  layout: Layout<OfVariation, OfCase>,
): Block[] {
  const excerpts = variations.map(
    (one) => new Excerpt<Case & OfCase>(one.cases <= MAX_CASES_SHOWN),
  );
  for (const one of cases) {
    const index = variations.findIndex(({ scenario }) => scenario === one.scenario);
    excerpts[index].add(one, layout.commandIfNotable(one) !== false);
  }
  return variations.flatMap((variation, index): Block[] => {
    const { isWhole, kept, columns } = excerpts[index];
    const rows = kept.map((one) => [
      one.name.slice(variation.scenario.length) || "#1",
      ...columns.map((name) => String(one.parameters[name] ?? "")),
      ...layout.cells(one),
    ]);
    const commands = kept.flatMap((one) => layout.commandIfNotable(one) || []);
    const cut = `Only cases that ${layout.notable} are listed, up to ${MAX_CASES_SHOWN}; --json has every case.`;
    return [
      { lines: [describeSize(variation), ...layout.totals(variation), ...(isWhole ? [] : [cut])] },
      { table: [["Case", ...columns, ...layout.header], ...rows] },
      {
        lines: commands.length > 0 ? [`To replay the cases that ${layout.notable}, in order:`] : [],
      },
      { commands },
    ];
  });
}

export const caseBlocks = (results: CaseResults): Block[] =>
  blocksOf(results, {
    totals: (totals) => [describeTotals(totals)],
    header: ["Result"],
    cells: (outcome) => [describeOutcome(outcome)],
    notable: "fail",
    commandIfNotable: ({ passed, command }) => !passed && command,
  });

export const caseComparisonBlocks = (comparisons: CaseComparisons): Block[] =>
  blocksOf(comparisons, {
    totals: ({ a, b }) => [`A: ${describeTotals(a)}`, `B: ${describeTotals(b)}`],
    header: ["A", "B"],
    cells: ({ a, b }) => [describeOutcome(a), describeOutcome(b)],
    notable: "fail under one alone",
    commandIfNotable: ({ a, b }) => a.passed !== b.passed && (a.passed ? b : a).command,
  });
