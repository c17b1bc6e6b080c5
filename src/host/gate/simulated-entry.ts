import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { RowComparison } from "../../lib/evaluate/compare/comparison.js";
import { SuiteComparer } from "../../lib/evaluate/compare/measures.js";
import { planFor } from "../../lib/evaluate/runs/plan.js";
import type { Run } from "../../lib/evaluate/runs/run.js";
import { defaultTrials } from "../../lib/evaluate/runs/variation.js";
import type { SuiteTally } from "../../lib/evaluate/verdicts/suite-tally.js";
import type { Row } from "../../lib/evaluate/verdicts/suite.js";
import { rowName } from "../../lib/gate/amendments.js";
import { isScenarioName, isScenarioPath, type Entry } from "../../lib/gate/plan-file.js";
import type { Evidence, Regression } from "../../lib/gate/verdict.js";
import { InputError } from "../../lib/input-error.js";
import { CELL_TRIALS, PROTOCOLS, TABLE_TRIALS } from "../../lib/protocols/catalogue.js";
import { describeRegression, lostRunIn } from "../../lib/report/compare-report.js";
import { plural } from "../../lib/report/format.js";
import { headingOf } from "../../lib/report/heading.js";
import { tallySuite } from "../pool.js";
import { isFolder, loadSuite } from "../scenarios.js";
import { commandsFor } from "../terminal/commands.js";
import type { EntryContext, ReadyEntry } from "./entry.js";

type RunName = Pick<Run, "scenario" | "seed" | "impactKph">;

/** A suite, a protocol or scenarios. */
export async function simulatedEntry(entry: Entry, context: EntryContext): Promise<ReadyEntry> {
  const { specs, seed, workers, locate } = context;
  const { suite: name = entry.protocol, confidence, sample, ego } = entry;
  const protocol = PROTOCOLS.find((one) => one.name === name);
  const {
    scenarios,
    rows: allRows,
    trials: ownTrials,
  } = await loadSuite({
    suite: name,
    scenario: entry.scenarios?.map((one) =>
      isScenarioPath(one) || (isFolder(locate(one)) && !isScenarioName(one)) ? locate(one) : one,
    ),
    set: entry.set && Object.entries(entry.set).map((pair) => pair.join("=")),
    ...{ sample, ego, seed },
  });
  if (protocol && confidence)
    throw new InputError(
      "confidence does not go with a protocol, whose rules are on the runs made",
    );
  const names = new Set(scenarios.map((scenario) => scenario.name));
  const trials =
    context.trials ??
    entry.trials ??
    defaultTrials(scenarios, ownTrials ?? (protocol ? CELL_TRIALS : TABLE_TRIALS));
  const size = plural(planFor(scenarios, { seed, trials }).runs, "run");
  const commands = commandsFor(scenarios);

  const evidenceOf = (run: RunName | undefined): Evidence | null => {
    if (!run) return null;
    const { scenario, seed, impactKph } = run;
    return { command: commands.trace(specs[0], scenario, seed), scenario, seed, impactKph };
  };
  const regressionOf = (row: RowComparison): Regression => ({
    row: rowName(row),
    description: describeRegression(row),
    evidence: evidenceOf(lostRunIn(row)),
  });
  const headingFor = (spec: BenchSpec, tally: SuiteTally): ReturnType<typeof headingOf> =>
    headingOf(spec, scenarios, [tally]);

  const rows = allRows.filter(({ checks }) =>
    checks.some((one) => one.weightOf ?? names.has(one.scenario)),
  );
  return {
    size,
    rows,
    scenarios,
    async run(withTargets) {
      const suite = { scenarios, rows: withTargets(rows) };
      const comparer = specs.length > 1 ? new SuiteComparer(suite) : undefined;
      const [tally, other] = await tallySuite(specs, suite, { seed, trials, workers }, (runs) =>
        comparer?.add(runs[1], runs[0]),
      );
      const compared = comparer?.judge();
      return {
        ...headingFor(specs[0], tally),
        ...{ seed, trials, confidence: confidence ?? null, size, scope: protocol?.scope },
        partial: name !== undefined && rows.length < allRows.length,
        rows: tally.judge(confidence).rows.map((row, index) => ({
          ...row,
          evidence: evidenceOf(worstRunIn(suite.rows[index], row.worst?.label, tally)),
        })),
        against: compared
          ? {
              ...headingFor(specs[1], other),
              regressions: [...compared.rows, ...compared.measures]
                .filter(({ regressed }) => regressed)
                .map(regressionOf),
            }
          : null,
      };
    },
  };
}

function worstRunIn(
  { checks }: Row,
  label: string | undefined,
  tally: SuiteTally,
): Run | undefined {
  const worst = checks.find((check) => check.label === label);
  return worst && tally.tallyOf(worst).worstFailure;
}
