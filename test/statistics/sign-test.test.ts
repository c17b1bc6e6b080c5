import { describe, expect, it } from "vitest";
import { holmAdjusted, signTest } from "../../src/lib/statistics/sign-test.js";

describe("the sign test", () => {
  it.each([
    [0, 0, 1],
    [3, 3, 1],
    [1, 0, 1],
    [5, 0, 2 / 32],
    [6, 0, 2 / 64],
    [8, 2, (2 * (1 + 10 + 45)) / 1024],
    [60, 40, 0.05688793],
    [500_000, 0, 0],
  ])("gives %s against %s a p-value of %s, either way round", (a, b, pValue) => {
    expect(signTest(a, b)).toBeCloseTo(pValue, 8);
    expect(signTest(b, a)).toBeCloseTo(pValue, 8);
  });

  it("agrees with the normal approximation on a million pairs", () => {
    expect(signTest(500_980, 499_020)).toBeCloseTo(0.0501, 4);
  });
});

describe("Holm's adjustment", () => {
  it.each([
    [
      [0.04, 0.01, 0.03, 0.005],
      [0.06, 0.03, 0.06, 0.02],
    ],
    [
      [0.01, 0.01, 0.6, 0.7],
      [0.04, 0.04, 1, 1],
    ],
    [[0.2], [0.2]],
  ])("turns %j into %j", (pValues, adjusted) => {
    expect(holmAdjusted(pValues)).toEqual(adjusted.map((value) => expect.closeTo(value, 12)));
  });
});
