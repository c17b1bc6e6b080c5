import { regressionTest, type Count, type RegressionTest } from "../../statistics/regression.js";
import type { AcceptanceTable } from "../verdicts/suite-tally.js";

/** For one check: the runs that, each taken alone, met the row's target. */
export interface CheckCount extends Count {
  row: string;
  label: string;
}

export interface ReferenceCheck extends CheckCount {
  /** Both are null for a check that the reference does not have. */
  reference: Count | null;
  test: RegressionTest | null;
}

export function countsOf(table: AcceptanceTable): CheckCount[] {
  return table.rows.flatMap((row) =>
    row.checks.map(({ label, runs, failures }) => ({
      row: row.id,
      label,
      successes: runs - failures,
      trials: runs,
    })),
  );
}

/** Tests each check of a later run against the same check of a saved one. */
export function testAgainst(
  saved: readonly CheckCount[],
  table: AcceptanceTable,
  confidence: number,
): ReferenceCheck[] {
  return countsOf(table).map((later) => {
    const match = saved.find(({ row, label }) => row === later.row && label === later.label);
    if (!match) return { ...later, reference: null, test: null };
    const reference = { successes: match.successes, trials: match.trials };
    return { ...later, reference, test: regressionTest(reference, later, confidence) };
  });
}
