import { describe, expect, it } from "vitest";
import { rowFor } from "../../../src/lib/evaluate/verdicts/expectations.js";
import { SuiteTally } from "../../../src/lib/evaluate/verdicts/suite-tally.js";
import { atMost } from "../../../src/lib/evaluate/verdicts/suite.js";
import { Tally } from "../../../src/lib/evaluate/verdicts/tally.js";
import { each, judged, runsOf, some } from "../made-up-runs.js";

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const near = (lower, upper) => ({
  lower: expect.closeTo(lower, 5),
  upper: expect.closeTo(upper, 5),
});

const latencies = (values, judging = {}) =>
  judged("warn-latency", runsOf("cut-in", each("warnLatencyCycles", values)), judging).worst;
const warnings = (values, judging = {}) =>
  judged("ccrb-warning-ttc", runsOf("ccrb-12m-2", each("firstWarnTtcS", values)), judging).worst;
const misses = (count, total, judging = {}) =>
  judged(
    "ends-in-brake",
    runsOf("hard-braking", some(count, total, { endsInBrake: false })),
    judging,
  ).worst;
const alerts = (count, total, judging = {}) =>
  judged(
    "empty-road-alerts",
    runsOf("empty-road", some(count, total, { firstWarnTtcS: 9 })),
    judging,
  ).worst;

describe("a share", () => {
  it("comes with its Wilson interval and its failing seeds", () => {
    expect(misses(5, 100)).toEqual({
      scenario: "hard-braking",
      label: "hard-braking",
      status: "missed",
      value: 0.95,
      interval: near(0.88825, 0.978456),
      bound: null,
      trialsNeeded: null,
      runs: 100,
      responders: 100,
      percentile99: null,
      failures: 5,
      failingSeeds: [0, 1, 2, 3, 4],
    });
  });

  it("counts the bad runs when the target is a ceiling", () => {
    expect(alerts(2, 100)).toMatchObject({ value: 0.02, interval: near(0.005502, 0.070012) });
  });

  it("lists the first 100 failing seeds, and counts them all", () => {
    expect(misses(150, 200)).toMatchObject({ failures: 150, failingSeeds: upTo(100) });
  });
});

describe("a median", () => {
  it("is the mean of the middle two of an even count", () => {
    expect(latencies([10, 1, 4, 2]).value).toBe(3);
  });

  it("covers responders only, and a miss is a failing seed", () => {
    expect(latencies([null, 1, null, 2, 9, null])).toMatchObject({
      status: "met",
      value: 2,
      runs: 6,
      responders: 3,
      failingSeeds: [0, 2, 4, 5],
    });
  });

  it.each([{}, { confidence: 0.95 }])(
    "is n/a and missed with no responders, judged by %j",
    (how) => {
      expect(latencies([null, null], how)).toMatchObject({
        status: "missed",
        value: null,
        interval: null,
        bound: null,
        percentile99: null,
        responders: 0,
      });
    },
  );

  it("keeps infinite TTCs, which pass", () => {
    expect(warnings([1, Infinity, Infinity])).toMatchObject({ status: "met", value: Infinity });
    expect(warnings([1, 1.5, Infinity])).toMatchObject({ status: "missed", value: 1.5 });
  });

  it("comes with a distribution-free interval, and the 99th percentile on its bad side", () => {
    const values = upTo(100).map((i) => i + 1);
    expect(latencies(values)).toMatchObject({
      interval: { lower: 40, upper: 61 },
      percentile99: 99,
    });
    expect(warnings(values).percentile99).toBe(1);
  });
});

describe("at a confidence of 95%", () => {
  const sure = { confidence: 0.95 };

  it.each([
    ["99%", misses, 268],
    ["2%", alerts, 133],
  ])("a faultless sample too small to show %s is inconclusive", (_, share, needed) => {
    expect(share(0, needed - 1, sure)).toMatchObject({
      status: "inconclusive",
      trialsNeeded: needed,
    });
    expect(share(0, needed, sure)).toMatchObject({ status: "met", trialsNeeded: null });
  });

  it("a share that meets its target is missed if its one-sided bound does not", () => {
    expect(misses(4, 1000, sure)).toMatchObject({
      status: "met",
      bound: expect.closeTo(0.9911, 4),
    });
    expect(misses(5, 1000, sure)).toMatchObject({ status: "missed", value: 0.995 });
    expect(alerts(12, 1000, sure).status).toBe("met");
    expect(alerts(13, 1000, sure)).toMatchObject({ status: "missed", value: 0.013 });
  });

  it("a median needs five runs", () => {
    expect(latencies([0, 0, 0, 0], sure)).toMatchObject({
      status: "inconclusive",
      trialsNeeded: 5,
    });
    expect(latencies([0, 0, 0, 0, 0], sure)).toMatchObject({ status: "met", bound: 0 });
  });

  it("a median is judged by its one-sided bound on the bad side", () => {
    expect(latencies([0, 0, 0, 0, 4], sure)).toMatchObject({ status: "missed", bound: 4 });
    expect(warnings([1, 2, 2, 2, 2], sure)).toMatchObject({ status: "missed", bound: 1 });
    expect(latencies(upTo(100), sure).bound).toBe(58);
  });

  it("another confidence moves the interval too", () => {
    expect(misses(50, 100, { confidence: 0.99 }).interval).toEqual(near(0.37528, 0.62472));
  });
});

describe("a tally", () => {
  const tallyOf = (runs, target) => {
    const tally = new Tally({ measure: (run) => run.sample }, target);
    for (const run of runsOf("mine", runs)) tally.add(run, run.weight);
    return tally;
  };

  it("keeps the five lowest runs, and among equals the earliest", () => {
    const { lowest } = tallyOf(each("sample", [5, 3, 9, 3, 7, 8, 1, 7]));
    expect(lowest.map(({ run }) => run.seed)).toEqual([6, 1, 3, 0, 4]);
  });

  it("weighs the runs that gave a sample", () => {
    const tally = tallyOf([{ sample: 1, weight: 3 }, { sample: 5 }, { sample: null }]);
    expect([tally.sum, tally.mean, tallyOf([]).mean]).toEqual([8, 2, null]);
  });

  it("keeps the first of the hardest impacts, and counts the causes", () => {
    const failures = [
      { finish: "timeout" },
      { impactKph: 9, cause: "unseen" },
      { impactKph: 9, cause: "unseen" },
      { impactKph: 2 },
    ];
    const { worst } = new SuiteTally({ scenarios: [], rows: [rowFor({ name: "mine" })] })
      .add(
        runsOf(
          "mine",
          failures.map((run) => ({ finish: "contact", ...run })),
        ),
      )
      .judge().rows[0];
    expect(worst.causes).toEqual({ timeout: 1, unseen: 2 });
    const tally = tallyOf(
      failures.map((run) => ({ sample: 1, ...run })),
      atMost(0),
    );
    expect(tally.worstFailure.seed).toBe(1);
  });
});

it("a check of several scenarios weighs those that it knows, and names the one of each failing seed", () => {
  const check = { measure: (run) => run.hit, weightOf: (name) => ({ a: 3, b: 1 })[name] };
  const tally = new SuiteTally({ scenarios: [], rows: [{ target: atMost(0), checks: [check] }] });
  tally.add([
    ...runsOf("a", [{ hit: 0 }]),
    ...runsOf("b", [{ hit: 1 }]),
    ...runsOf("c", [{ hit: 1 }]),
  ]);
  expect([tally.runs, tally.tallyOf(check).mean]).toEqual([3, 0.25]);
  expect(tally.judge().rows[0].worst.failingScenarios).toEqual(["b"]);
});
