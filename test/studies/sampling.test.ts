// The studies that decide as they go how many runs to make, and what each sample is said to show.
import { expect, test } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { tallyGrid, tallyInStages } from "../../src/lib/evaluate/grid.js";
import { acceptanceSuite, rowById } from "../../src/lib/evaluate/rows.js";
import { runBatch } from "../../src/lib/evaluate/runs/run.js";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";
import { cellStanding, protocolStanding, worstCellOf } from "../../src/lib/studies/protocols.js";
import { describeLimits, limitsOf, measureRobustness } from "../../src/lib/studies/robustness.js";
import { answerOf, inBrief, isClearMiss, standingOf } from "../../src/lib/studies/standing.js";
import { STRESSES } from "../../src/lib/studies/stresses.js";

const poolOf = (run) => ({ run: async (task) => run(task), tasksAhead: 0, batchRuns: 100 });
const simulating = poolOf(({ spec, batch }) =>
  runBatch(batch, benchFor(builtIn(spec.name), spec.settings)),
);

/** The empty-road row, which allows 2%, when so many of the runs alert. */
function tableWith(alerts, runs) {
  const suite = { scenarios: [], rows: [rowById("empty-road-alerts")] };
  const run = (_, seed) => ({
    scenario: "empty-road",
    seed,
    firstWarnTtcS: seed < alerts ? 1 : null,
  });
  return new SuiteTally(suite).add(Array.from({ length: runs }, run)).judge();
}

test.each([
  [8, 1000, "met", "Yes", false],
  [0, 100, "unsure", "Not sure", false],
  [19, 1000, "unsure", "Not sure", false],
  [21, 1000, "missed", "No", false],
  [30, 1000, "missed", "No", true],
])("%i alerts in %i runs are %s", (alerts, runs, ...expected) => {
  const table = tableWith(alerts, runs);
  expect([standingOf(table.rows), answerOf(table), isClearMiss(table.rows[0])]).toEqual(expected);
});

test("a row is not sure while any of its scenarios is not, even one that is not its worst", () => {
  const check = (value, lower) => ({ value, interval: { lower, upper: 3 } });
  const checks = [check(2, 1.9), check(2.1, 1.6)];
  const row = { ...rowById("ccrb-warning-ttc"), status: "met", worst: checks[0], checks };
  expect([row, inBrief(row)].map((each) => standingOf([each]))).toEqual(["unsure", "unsure"]);
});

test("stages give the runs of one sample of their size, and stop when asked", async () => {
  const [spec, suite] = [{ name: "per-report", settings: {} }, acceptanceSuite()];
  const sampling = { seed: 7, stages: [2, 5, 9] };
  const { trials, tally } = await tallyInStages(
    simulating,
    spec,
    suite,
    sampling,
    ({ trials }) => trials < 5,
  );
  const [whole] = await tallyGrid(simulating, [spec], suite, { seed: 7, trials: 5 });
  expect([trials, tally.judge()]).toEqual([5, whole.judge()]);
});

test("a protocol is passed only with enough runs of each cell, and of each check", () => {
  const cell = (trials) => ({ passed: true, trials });
  expect([72, 73].map((trials) => cellStanding(cell(trials)))).toEqual(["unsure", "met"]);
  const standing = (trials, { rows }) =>
    protocolStanding({ passed: true, cells: [cell(trials)], rows });
  const [sure, unsure] = [tableWith(0, 1000), tableWith(0, 10)];
  expect([standing(75, sure), standing(10, sure), standing(75, unsure)]).toEqual([
    "met",
    "unsure",
    "unsure",
  ]);
});

test("the worst cell is the hardest failing impact, then the likeliest failure, then the closest stop", () => {
  const cell = (failures, worstImpactKph, leastGapM) => ({
    ...{ passed: failures === 0, trials: 10, failures },
    ...{ contacts: worstImpactKph > 0 ? 1 : 0, worstImpactKph, leastGapM },
  });
  const worstFirst = [cell(1, 5, 0), cell(9, 0, 3), cell(2, 0, 1), cell(0, 0, 1), cell(0, 0, 2)];
  const allowedContact = cell(0, 80, 0);
  worstFirst.forEach((worst, index) => {
    expect(worstCellOf([allowedContact, ...worstFirst.slice(index).reverse()])).toBe(worst);
  });
});

/** The robustness of a stand-in that alerts on an empty road just when `breaks` holds of its sensors. */
function robustnessOf(breaks) {
  const pool = poolOf(({ spec, batch }) =>
    batch.flatMap(({ scenario, firstSeed, count }) =>
      Array.from({ length: scenario.name === "empty-road" ? count : 0 }, (_, i) => ({
        scenario: scenario.name,
        seed: firstSeed + i,
        firstWarnTtcS: breaks(spec.settings.sensors) ? 1 : null,
      })),
    ),
  );
  return measureRobustness(pool, { name: "a", settings: {} }, { seed: 1, stages: [5, 20] });
}

test("the weakest point is the figure that breaks at the mildest level, with the level before it", async () => {
  const results = await robustnessOf(
    ({ cameraLatencyS, radarRangeSdM, radarDropoutChance }) =>
      cameraLatencyS >= 0.1 || radarRangeSdM > 3 || radarDropoutChance === 1,
  );
  expect(describeLimits("a", results).slice(0, 2)).toEqual([
    "The weakest point of a is camera latency: it tolerates 0.05 s in 20 runs a scenario, and at 0.1 s it misses at least 1 row.",
    "The loss of the radar costs it at least 1 row, and the loss of the camera costs it none.",
  ]);
  expect(limitsOf(results)[1]).toMatchObject({
    figure: "radar range noise",
    tolerated: { level: "×2", trials: 20 },
    broken: { level: "×4", trials: 5 },
  });
});

test("an arbiter that fails with no fault is not said to withstand any", async () => {
  expect(describeLimits("a", await robustnessOf(() => true))[0]).toBe(
    "a already misses 1 row with no fault at all, in 20 runs a scenario, so it has no limit to give.",
  );
});

test("no stress changes both sensors, and each level is a sensible setting", () => {
  for (const { sensors } of STRESSES.flatMap(({ levels }) => levels)) {
    expect(new Set(Object.keys(sensors).map((name) => /^[a-z]+/.exec(name)[0])).size).toBe(1);
    expect(() => benchFor(builtIn("guardian"), { sensors })).not.toThrow();
  }
});
