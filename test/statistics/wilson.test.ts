import { describe, expect, it } from "vitest";
import { trialsNeeded, wilsonBounds, wilsonInterval } from "../../src/lib/statistics/wilson.js";

describe("Wilson's bounds", () => {
  it("are the rates that put the observed one z standard errors away", () => {
    const errorsAway = (bound) => Math.abs(0.8 - bound) / Math.sqrt((bound * (1 - bound)) / 40);
    const { lower, upper } = wilsonInterval(0.8, 40, 0.95);
    const oneSided = wilsonBounds(0.8, 40, 0.95);
    expect([lower, oneSided.lower, oneSided.upper, upper].map(errorsAway)).toEqual(
      [1.959964, 1.644854, 1.644854, 1.959964].map((z) => expect.closeTo(z, 5)),
    );
    expect([lower < 0.8, upper > 0.8]).toEqual([true, true]);
  });

  it("are exact at the ends, and leave room on the other side", () => {
    // z² / (n + z²), with z² = 3.841459
    expect(wilsonInterval(0, 10, 0.95)).toEqual({ lower: 0, upper: expect.closeTo(0.277533, 6) });
    expect(wilsonInterval(1, 10, 0.95)).toEqual({ lower: expect.closeTo(0.722467, 6), upper: 1 });
  });

  it.each([0.5, 0.95, 0.98, 0.99, 0.995])(
    "first reach %s at the trials said to be needed",
    (target) => {
      const needed = trialsNeeded(target, 0.95);
      expect(wilsonBounds(1, needed, 0.95).lower).toBeGreaterThanOrEqual(target);
      expect(wilsonBounds(1, needed - 1, 0.95).lower).toBeLessThan(target);
    },
  );
});
