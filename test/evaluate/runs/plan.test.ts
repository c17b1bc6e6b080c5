import { describe, expect, it } from "vitest";
import { runGrid, tallyGrid } from "../../../src/lib/evaluate/grid.js";
import { batchesOf, planFor, runCount } from "../../../src/lib/evaluate/runs/plan.js";

const scenarios = [{ name: "one" }, { name: "two" }];
const plan = planFor(scenarios, { seed: 10, trials: 5 });
const runsIn = (trials) =>
  [...trials].flatMap(({ scenario, firstSeed, count }) =>
    Array.from({ length: count }, (_, i) => ({ scenario: scenario.name, seed: firstSeed + i })),
  );

describe("a plan", () => {
  it("gives every scenario the same seeds, unless it asks for a block of its own", () => {
    expect({ ...plan, trials: [...plan.trials] }).toEqual({
      trials: scenarios.map((scenario) => ({ scenario, firstSeed: 10, count: 5 })),
      runs: 10,
    });
    const [own] = planFor([{ seedBlock: 2 }], { seed: 10, trials: 5 }).trials;
    expect(own.firstSeed).toBe(20);
  });

  it.each([
    [1, Array(10).fill(1)],
    [4, [4, 4, 2]],
    [5, [5, 5]],
    [99, [10]],
  ])("in batches of %s has every run once, in order", (size, sizes) => {
    const batches = [...batchesOf(plan, size)];
    expect(batches.map(runCount)).toEqual(sizes);
    expect(runsIn(batches.flat())).toEqual(runsIn(plan.trials));
  });
});

describe("a grid", () => {
  const specs = [{ name: "a" }, { name: "b" }];

  it("yields each bench's runs in the plan's order, and holds few, however tasks finish", async () => {
    let [started, taken, mostHeld] = [0, 0, 0];
    const run = async ({ spec, batch }) => {
      mostHeld = Math.max(mostHeld, ++started - taken);
      await new Promise((done) => setTimeout(done, 20 - started));
      return runsIn(batch).map((one) => ({ ...one, by: spec.name }));
    };
    const seen = [[], []];
    for await (const runs of runGrid({ run, tasksAhead: 4, batchRuns: 1 }, specs, plan)) {
      runs.forEach((own, index) => seen[index].push(...own));
      taken += 2;
    }
    expect(seen).toEqual(
      specs.map(({ name }) => runsIn(plan.trials).map((one) => ({ ...one, by: name }))),
    );
    expect(mostHeld).toBe(6);
  });

  it("refuses a bench to which nothing is applicable", async () => {
    const pool = { run: async () => [], tasksAhead: 0, batchRuns: 9 };
    const suite = { scenarios: [{ name: "one", openLoop: true }], rows: [] };
    await expect(tallyGrid(pool, specs, suite, { seed: 1, trials: 1 })).rejects.toThrow(
      "a is not applicable to one: it needs the car's own speed",
    );
  });
});
