import { describe, expect, it } from "vitest";
import { regressionTest } from "../../src/lib/statistics/regression.js";

const test = ([k, n], [successes, trials]) =>
  regressionTest({ successes: k, trials: n }, { successes, trials }, 0.95);

describe("the regression rule", () => {
  it("asks for the reference rate's lower bound at the later run's size, rounded up", () => {
    // 0.5 - 1.6449 / (2 × √(10 + 1.6449²)), and the chance of 2 or fewer heads in 10.
    expect(test([500, 1000], [3, 10])).toEqual({
      threshold: expect.closeTo(0.26927, 5),
      cutoff: 3,
      falseAlarmChance: expect.closeTo(56 / 1024, 9),
      passed: true,
    });
    expect(test([500, 1000], [2, 10]).passed).toBe(false);
  });

  it("discounts a perfect reference, so that one failure is no regression", () => {
    expect(test([1000, 1000], [99, 100])).toMatchObject({ cutoff: 97, passed: true });
  });

  it("asks nothing after a reference with no successes", () => {
    expect(test([0, 20], [0, 10])).toEqual({
      threshold: 0,
      cutoff: 0,
      falseAlarmChance: 0,
      passed: true,
    });
  });
});
