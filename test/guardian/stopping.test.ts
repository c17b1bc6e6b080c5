import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gapNeededM } from "../../src/lib/guardian/stopping.js";

const needed = (egoSpeedMps, egoDecelMps2, leadSpeedMps, leadDecelMps2, delayS = 0.5) =>
  gapNeededM(
    { speedMps: egoSpeedMps, decelMps2: egoDecelMps2 },
    egoSpeedMps - leadSpeedMps,
    leadDecelMps2,
    delayS,
    8,
  );

/** Steps both cars in milliseconds, and returns the most gap used from the end of the delay on. */
function stepped(egoMps, egoDecel, leadMps, leadDecel) {
  let usedM = 0;
  let mostM = -Infinity;
  for (let ms = 0; ms < 500 || egoMps > 0; ms++) {
    const egoNext = Math.max(0, egoMps - (ms < 500 ? egoDecel : 8) / 1000);
    const leadNext = Math.max(0, leadMps - leadDecel / 1000);
    usedM += (egoMps + egoNext - leadMps - leadNext) / 2000;
    [egoMps, leadMps] = [egoNext, leadNext];
    if (ms >= 499) mostM = Math.max(mostM, usedM);
  }
  return mostM;
}

describe("the gap needed to stop", () => {
  it.each([
    ["a stopped lead", [20, 0, 0, 0], 10 + 25],
    ["a slower lead", [20, 0, 12, 0], 4 + 4],
    ["a faster lead", [20, 0, 24, 0], -2],
    ["a lead that stops before the car does", [20, 0, 10, 5], 10 + 25 - 10],
    ["a lead that is still moving when the speeds match", [30, 0, 20, 2], 5.25 + 121 / 12],
    ["a lead that stops within the delay", [20, 0, 2, 8], 10 + 25 - 0.25],
    ["a car that is already braking", [20, 4, 0, 0], 9.5 + 20.25],
    ["a car that stops within the delay", [2, 8, 0, 0], 0.25],
    ["a lead that reverses, as if the car were that much faster", [20, 0, -4, 0], 12 + 36],
    ["two cars at rest", [0, 0, 0, 0], 0],
  ])("matches the answer worked by hand for %s", (_, approach, expectedM) => {
    expect(needed(...approach)).toBeCloseTo(expectedM, 9);
  });

  it("matches a step-by-step simulation of any approach", () => {
    const tenths = (max) => fc.integer({ min: 0, max: max * 10 }).map((n) => n / 10);
    const approach = fc.tuple(tenths(40), tenths(9), tenths(40), tenths(12));
    fc.assert(
      fc.property(approach, (values) => {
        expect(needed(...values)).toBeCloseTo(stepped(...values), 3);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
