import { describe, expect, it } from "vitest";
import { acceptanceSuite, ROWS } from "../../../src/lib/evaluate/rows.js";
import { rowFor } from "../../../src/lib/evaluate/verdicts/expectations.js";
import { SuiteTally } from "../../../src/lib/evaluate/verdicts/suite-tally.js";
import { SCENARIOS } from "../../../src/lib/sim/scenarios/acceptance.js";
import { each, judged, rowOf, runsOf, some } from "../made-up-runs.js";

const CHATTER = { changes: 3 };
const latencies = (scenario, values) => runsOf(scenario, each("warnLatencyCycles", values));

describe("a row with several scenarios", () => {
  it("judges each alone, and never pools them", () => {
    const runs = [
      ...runsOf("hard-braking", some(0, 1000)),
      ...runsOf("cut-in", some(3, 100, CHATTER)),
    ];
    expect(judged("chatter", runs)).toMatchObject({
      status: "missed",
      worst: { scenario: "cut-in", value: 0.03 },
      margin: expect.closeTo(-0.01, 9),
    });
  });

  describe.each([
    ["hard-braking", "cut-in"],
    ["cut-in", "hard-braking"],
  ])("shows %s as worse than %s", (worse, better) => {
    const worstOf = (bad, good, judging = {}) =>
      judged("warn-latency", [...latencies(worse, bad), ...latencies(better, good)], judging).worst
        .scenario;

    it("when it has less margin, though fewer failures", () => {
      expect(worstOf([2], [1, 1, 9])).toBe(worse);
    });

    it("when it has the same margin and more failures", () => {
      expect(worstOf([1, 1, 9], [1, 1, 1])).toBe(worse);
    });

    it("when it has no responders", () => {
      expect(worstOf([null], [50, 50])).toBe(worse);
    });

    it("when it is inconclusive and the other is met", () => {
      expect(worstOf([0], [3, 3, 3, 3, 3], { confidence: 0.95 })).toBe(worse);
    });

    it("when it is missed and the other is inconclusive", () => {
      expect(worstOf([0, 0, 0, 0, 4], [9], { confidence: 0.95 })).toBe(worse);
    });
  });

  it("has a margin that is positive on the good side of either kind of target", () => {
    expect(judged("warn-latency", latencies("cut-in", [1])).margin).toBe(2);
    expect(judged("ccrb-warning-ttc", runsOf("ccrb-12m-2", [{}])).margin).toBeCloseTo(0.8, 9);
    expect(judged("warn-latency", latencies("cut-in", [null])).margin).toBeNull();
  });
});

describe("a partial table", () => {
  const planning = (...names) =>
    acceptanceSuite(SCENARIOS.filter(({ name }) => names.includes(name)));
  const tableOf = (runs, { confidence } = {}) =>
    new SuiteTally(planning(...runs.map(({ scenario }) => scenario))).add(runs).judge(confidence);

  it("says what did not run, and follows the rows that did", () => {
    const table = tableOf(runsOf("hard-braking", [{}]));
    expect(table).toMatchObject({ passed: true, partial: true });
    expect(rowOf(table, "ends-in-brake")).toMatchObject({ status: "met", partial: false });
    expect(rowOf(table, "chatter")).toMatchObject({ status: "met", partial: true });
    expect(rowOf(table, "empty-road-alerts")).toMatchObject({
      status: "not run",
      worst: null,
      margin: null,
      checks: [],
    });
    expect(tableOf(runsOf("hard-braking", [CHATTER])).passed).toBe(false);
  });

  it("does not pass when nothing that it knows has run", () => {
    expect(tableOf([]).passed).toBe(false);
    expect(tableOf(runsOf("elsewhere", [{}])).passed).toBe(false);
  });

  it("does not pass when a row is inconclusive", () => {
    expect(tableOf(runsOf("empty-road", [{}]), { confidence: 0.95 }).passed).toBe(false);
  });

  it("calls a row not applicable only when all its scenarios are", () => {
    const table = new SuiteTally(planning("hard-braking")).judge();
    expect(rowOf(table, "ends-in-brake").status).toBe("not applicable");
    expect(rowOf(table, "warn-latency").status).toBe("not run");
  });
});

describe("the table", () => {
  it("is the same however its runs are batched, and an earlier judgement stays as it was", () => {
    const runs = runsOf("cut-in", some(7, 10, CHATTER));
    const builder = new SuiteTally(acceptanceSuite()).add(runs.slice(0, 2));
    const early = builder.judge();
    expect(builder.add(runs.slice(2)).judge()).toEqual(
      new SuiteTally(acceptanceSuite()).add(runs).judge(),
    );
    expect(rowOf(early, "chatter").worst.failingSeeds).toEqual([0, 1]);
  });

  it("gains a row for each scenario that is not its own", () => {
    const ids = acceptanceSuite([...SCENARIOS, { name: "mine" }]).rows.map(({ id }) => id);
    expect(ids).toEqual([...ROWS.map(({ id }) => id), "scenario:mine"]);
  });

  it("judges a file that has a built-in name by its own expectation alone", () => {
    const suite = acceptanceSuite([{ name: "closed-stopped-30", expect: "alert" }]);
    const { rows } = new SuiteTally(suite)
      .add(runsOf("closed-stopped-30", [{ finish: "contact" }]))
      .judge();
    expect(rows.filter(({ worst }) => worst)).toMatchObject([
      { id: "scenario:closed-stopped-30", status: "met" },
    ]);
  });
});

it("remarks name their scenario, and only the first 20 that differ are kept", () => {
  const runs = Array.from({ length: 60 }, (_, seed) => ({
    scenario: "a",
    seed,
    remarks: [`remark ${seed >> 1}`],
  }));
  const remarks = [...new SuiteTally({ scenarios: [], rows: [] }).add(runs).remarks];
  expect([remarks.length, remarks[0], remarks.at(-1)]).toEqual([20, "a: remark 0", "a: remark 19"]);
});

it.each([
  [{}, null, true],
  [{ expect: "no-avoidable-contact" }, null, true],
  [{}, true, false],
  [{ expect: "no-brake" }, null, false],
  [{ encounter: "cutIn" }, null, false],
  [{ encounter: { storyboard: {} } }, null, false],
  [{ name: "one without a row" }, null, false],
])(
  "with %j and avoidable %s, a remark that there is nothing to hit is %s",
  (changes, avoidable, made) => {
    const scenario = { name: "mine", encounter: { objects: [] }, ...changes };
    const { remarks } = new SuiteTally({
      scenarios: [scenario],
      rows: [rowFor({ name: "mine" })],
    }).add(runsOf(scenario.name, [{ avoidable }]));
    expect([...remarks]).toEqual(made ? [expect.stringContaining("touches nothing")] : []);
  },
);
