import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";
import { regressionTest } from "../../src/lib/statistics/regression.js";
import { trialsNeeded, wilsonBounds, wilsonInterval } from "../../src/lib/statistics/wilson.js";
import { dataPath, withData } from "../data.js";
import { times } from "../guardian/drive.js";

/** The acceptance table's own verdict on a share, as `metrics --confidence` reaches it. */
function judge(successes, trials, value, confidence) {
  const row = {
    target: { unit: "share", bound: "at least", value },
    checks: [{ scenario: "any", measure: ({ seed }) => seed < successes }],
  };
  const runs = times(trials, (seed) => ({ scenario: "any", seed }));
  return new SuiteTally({ scenarios: [], rows: [row] }).add(runs).judge(confidence).rows[0].worst;
}

function decide({ test_samples: trials, observed_successes: successes, confidence, ...given }) {
  if ("threshold" in given) {
    const { bound, status } = judge(successes, trials, given.threshold, confidence);
    return { wilson_lower: bound, verdict: status === "met" ? "PASS" : "FAIL" };
  }
  const reference = { successes: given.baseline_successes, trials: given.baseline_trials };
  const test = regressionTest(reference, { successes, trials }, confidence);
  return {
    threshold_real: test.threshold,
    cutoff_integer: test.cutoff,
    displayed_rate: test.cutoff / trials,
    achieved_size: test.falseAlarmChance,
    verdict: test.passed ? "PASS" : "FAIL",
  };
}

const ANSWERS = {
  wilson_ci: ({ successes, trials, confidence }) => ({
    ...wilsonInterval(successes / trials, trials, confidence),
    point: judge(successes, trials, 0.5, confidence).value,
  }),
  wilson_lower: ({ successes, trials, confidence }) => ({
    lower_bound: wilsonBounds(successes / trials, trials, confidence).lower,
  }),
  feasibility: ({ target_proportion: target, sample_size: trials, confidence }) => ({
    feasible: judge(trials, trials, target, confidence).status !== "inconclusive",
    minimum_samples: trialsNeeded(target, confidence),
    criterion: "wilson_score_one_sided_lower_bound",
  }),
  regression_decision: decide,
};

withData("feotest's conformance suite", () => {
  it.each(Object.keys(ANSWERS))("is matched in every case of %s", (suite) => {
    const { cases, tolerance } = JSON.parse(
      readFileSync(dataPath("statistics", `${suite}.json`), "utf8"),
    );
    expect(cases.length).toBeGreaterThan(0);
    for (const { name, inputs, expected } of cases) {
      const answer = ANSWERS[suite](inputs);
      for (const [field, value] of Object.entries(expected)) {
        const where = `${name}: ${field}`;
        if (typeof value !== "number") expect(answer[field], where).toBe(value);
        else expect(Math.abs(answer[field] - value), where).toBeLessThanOrEqual(tolerance);
      }
    }
  });
});
