import { describe, expect, it } from "vitest";
import { countsOf, testAgainst } from "../../../src/lib/evaluate/compare/reference.js";
import { acceptanceSuite } from "../../../src/lib/evaluate/rows.js";
import { SuiteTally } from "../../../src/lib/evaluate/verdicts/suite-tally.js";
import { runsOf, some } from "../made-up-runs.js";

const tableOf = (alerts, trials, scenario = "empty-road") =>
  new SuiteTally(acceptanceSuite())
    .add(runsOf(scenario, some(alerts, trials, { firstWarnTtcS: 9 })))
    .judge();

describe("a saved reference", () => {
  const saved = countsOf(tableOf(49, 1000));

  it("counts the good runs of each check that ran, even under a ceiling", () => {
    expect(saved).toEqual([
      { row: "empty-road-alerts", label: "empty-road", successes: 951, trials: 1000 },
    ]);
  });

  it("of 951 in 1,000 passes a later 91 in 100, and fails 90", () => {
    const testOf = (alerts) => testAgainst(saved, tableOf(alerts, 100), 0.95)[0].test;
    expect([testOf(9), testOf(10)]).toMatchObject([
      { cutoff: 91, passed: true },
      { passed: false },
    ]);
  });

  it("gives no verdict on a check that it does not have", () => {
    expect(testAgainst(saved, tableOf(0, 10, "constant-lead"), 0.95)).toMatchObject([
      { row: "constant-lead-alerts", reference: null, test: null },
    ]);
  });

  it("matches a check by both its row and its label", () => {
    const later = tableOf(0, 10, "cut-in");
    const others = [
      { row: "chatter", label: "hard-braking", successes: 1, trials: 9 },
      { row: "early-alerts", label: "cut-in", successes: 2, trials: 9 },
    ];
    const matched = testAgainst(others, later, 0.95).filter(({ reference }) => reference);
    expect(matched).toMatchObject([
      { row: "early-alerts", reference: { successes: 2, trials: 9 } },
    ]);
  });
});
