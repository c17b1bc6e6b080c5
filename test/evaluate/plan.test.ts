import { describe, expect, it } from "vitest";
import { batchesOf, planFor, runCount } from "../../src/lib/evaluate/plan.js";

const [open, closed] = ["open", "closed"].map((loop) => ({ loop, name: loop }));
const sampling = { seed: 10, trials: 5 };

describe("a plan", () => {
  it("gives every scenario the same seeds", () => {
    const { plan, notApplicable } = planFor([open, closed], sampling);
    expect(plan).toEqual([open, closed].map((scenario) => ({ scenario, firstSeed: 10, count: 5 })));
    expect([runCount(plan), notApplicable]).toEqual([10, []]);
  });

  it("leaves open-loop scenarios out for an arbiter that needs the car's speed", () => {
    const needy = { ...sampling, needsEgo: true };
    expect(planFor([open, closed], needy)).toMatchObject({
      plan: [{ scenario: closed }],
      notApplicable: ["open"],
    });
    expect(() => planFor([open], needy)).toThrow("not applicable");
  });

  it.each([
    [1, Array(10).fill(1)],
    [4, [4, 4, 2]],
    [5, [5, 5]],
    [99, [10]],
  ])("in batches of %s has every run once, in order", (size, sizes) => {
    const { plan } = planFor([open, closed], sampling);
    const runsIn = (trials) =>
      trials.flatMap(({ scenario, firstSeed, count }) =>
        Array.from({ length: count }, (_, i) => [scenario.name, firstSeed + i]),
      );
    const batches = [...batchesOf(plan, size)];
    expect(batches.map(runCount)).toEqual(sizes);
    expect(runsIn(batches.flat())).toEqual(runsIn(plan));
  });
});
