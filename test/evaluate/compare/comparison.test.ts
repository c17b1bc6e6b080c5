import { describe, expect, it } from "vitest";
import { Comparer } from "../../../src/lib/evaluate/compare/comparison.js";
import { SuiteComparer } from "../../../src/lib/evaluate/compare/measures.js";
import { ROWS } from "../../../src/lib/evaluate/rows.js";
import { each, runsOf, some } from "../made-up-runs.js";

function compare(ids, scenario, a, b, judging = {}) {
  const builder = new Comparer({ scenarios: [], rows: ROWS.filter(({ id }) => ids.includes(id)) });
  builder.add(runsOf(scenario, a), runsOf(scenario, b));
  const rows = builder.judge(judging.confidence);
  const regressed = rows.some((row) => row.regressed);
  return { regressed, row: rows[0], check: rows[0].checks[0] };
}

const chatters = (count, total = 1000) => some(count, total, { changes: 3 });
const chatter = (a, b, judging = {}) => compare(["chatter"], "cut-in", a, b, judging);
const latency = (a, b) =>
  compare(["warn-latency"], "cut-in", each("warnLatencyCycles", a), each("warnLatencyCycles", b));

describe("a comparison", () => {
  it("finds no movement between equal runs", () => {
    expect(chatter(chatters(9), chatters(9))).toMatchObject({
      regressed: false,
      check: { movement: "same", pValue: 1, a: 0.009, b: 0.009, lostSeeds: [], wonSeeds: [] },
    });
  });

  it("calls five lost seeds chance and six a regression, though the row is still met", () => {
    expect(chatter(chatters(0), chatters(5))).toMatchObject({
      regressed: false,
      check: { movement: "within chance" },
    });
    expect(chatter(chatters(0), chatters(6))).toMatchObject({
      regressed: true,
      row: { statusB: "met" },
      check: { movement: "worse", worse: 6, lostSeeds: [0, 1, 2, 3, 4, 5], mostShifted: [] },
    });
  });

  it("asks for more at a higher confidence, and when there are more checks", () => {
    expect(chatter(chatters(0), chatters(6), { confidence: 0.99 }).regressed).toBe(false);
    expect(compare(["chatter", "early-alerts"], "cut-in", chatters(0), chatters(6)).regressed).toBe(
      false,
    );
  });

  it("does not call an improvement a regression, and lists at most 100 seeds", () => {
    const { regressed, check } = chatter(chatters(150), chatters(0));
    expect([regressed, check.movement, check.better, check.wonSeeds.length]).toEqual([
      false,
      "better",
      150,
      100,
    ]);
  });

  it("calls a row that is no longer met a regression, even within chance", () => {
    expect(chatter(chatters(20), chatters(21))).toMatchObject({
      regressed: true,
      row: { statusA: "met", statusB: "missed" },
      check: { movement: "within chance" },
    });
  });

  it("pairs by seed, so equal rates can still hide won and lost seeds", () => {
    const { check } = chatter(chatters(2, 10), chatters(2, 10).toReversed());
    expect(check).toMatchObject({ wonSeeds: [0, 1], lostSeeds: [8, 9], movement: "within chance" });
  });

  it("lists the five seeds that shifted most, and as lost only those past the target", () => {
    const { check } = latency([0, 0, 0, 0, 0, 0, 9], [1, 2, 3, 4, 5, 0, 1]);
    expect(check).toMatchObject({ better: 1, worse: 5, lostSeeds: [3, 4], wonSeeds: [6] });
    expect(check.mostShifted.map(({ seed }) => seed)).toEqual([6, 4, 3, 2, 1]);
  });

  it("takes no response as worse than any response", () => {
    expect(latency([null, 50, null], [50, null, null]).check).toMatchObject({
      better: 1,
      worse: 1,
      mostShifted: [],
    });
  });

  it("takes more as better when the target is a floor", () => {
    const [a, b] = [
      [2, 2, 2],
      [3, Infinity, 1],
    ].map((values) => each("firstWarnTtcS", values));
    expect(compare(["ccrb-warning-ttc"], "ccrb-12m-2", a, b).check).toMatchObject({
      better: 2,
      worse: 1,
      lostSeeds: [2],
    });
  });
});

describe("the room left", () => {
  function regressedIn(a, b) {
    const comparer = new SuiteComparer({ scenarios: [{ name: "mine" }], rows: [] });
    const usual = { avoidable: true, marginS: 0.5, leastGapM: 8, impactKph: 0 };
    comparer.add(
      ...[a, b].map((changes) => runsOf("mine", some(20, 20, { ...usual, ...changes }))),
    );
    return comparer.judge().measures.flatMap(({ id, regressed }) => (regressed ? id : []));
  }

  it.each([
    [{}, { leastGapM: 0.2, marginS: 0 }, ["margin", "least-gap"]],
    [{ leastGapM: 0.2, marginS: 0 }, {}, []],
    [{}, { leastGapM: 7, marginS: 0.25 }, []],
    [{ impactKph: 10 }, { impactKph: 30 }, ["impact-speed"]],
    [{}, { marginS: null }, ["margin"]],
    [{ avoidable: null }, { avoidable: null, leastGapM: 1 }, []],
    [{ avoidable: false }, { avoidable: false, finish: "contact" }, ["contacts"]],
    [{ finish: "contact" }, {}, []],
  ])("from %j to %j regresses in %j", (a, b, ids) => {
    expect(regressedIn(a, b)).toEqual(ids);
  });
});

describe("contacts on the same seeds regress", () => {
  function regresses(...sides) {
    const names = ["one", "other"];
    const comparer = new SuiteComparer({ scenarios: names.map((name) => ({ name })), rows: [] });
    const runs = (counts) =>
      names.flatMap((name, i) => runsOf(name, some(counts[i], 100, { finish: "contact" })));
    comparer.add(...sides.map(runs));
    return comparer.judge().regressed;
  }

  it("when there are more in all, however few", () => {
    expect([regresses([3, 3], [4, 3]), regresses([3, 3], [4, 2])]).toEqual([true, false]);
  });

  it("when one scenario has many more, though another has fewer still", () => {
    expect(regresses([0, 30], [20, 0])).toBe(true);
  });
});
