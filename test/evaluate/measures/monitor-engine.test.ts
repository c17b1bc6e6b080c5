import { describe, expect, it } from "vitest";
import { MonitorEngine } from "../../../src/lib/evaluate/measures/monitor-engine.js";
import { judgeMoment, MONITOR_NAMES } from "../../../src/lib/evaluate/measures/monitors.js";

const CALM = {
  gapM: 30,
  timeToContactS: 9,
  egoSpeedMps: 20,
  decision: "NoAction",
  scriptEnded: false,
  closingInPath: false,
  closingAside: false,
  expectsQuiet: false,
};
const NEEDLESS = { decision: "Warn" };
const FAST = { egoSpeedMps: 145.01 / 3.6 };
const STOPPED = { egoSpeedMps: 0 };
const CLEAR = { scriptEnded: true };

/** An engine after spells of [cycles, changes to a calm moment]. */
function after(...spells) {
  const engine = new MonitorEngine();
  for (const [cycles, changes] of spells) {
    for (let cycle = 0; cycle < cycles; cycle++) engine.step({ ...CALM, ...changes });
  }
  return engine;
}

const TRUTH_TABLE = [
  [{}, []],
  [{ gapM: Infinity, timeToContactS: Infinity }, []],
  [{ gapM: 0.5 }, []],
  [{ gapM: 0.499 }, ["tooClose"]],
  [{ gapM: 0.001 }, ["tooClose"]],
  [{ gapM: 0 }, ["contact", "tooClose"]],
  [{ decision: "Warn", timeToContactS: 5 }, ["alertEpisode"]],
  [{ decision: "Warn", timeToContactS: 5.001 }, ["needlessAlert", "alertEpisode"]],
  [{ decision: "Brake" }, ["needlessAlert", "alertEpisode", "braking"]],
  [{ egoSpeedMps: 145 / 3.6 }, []],
  [FAST, ["overSpeed"]],
  [{ egoSpeedMps: 0.001 }, []],
  [STOPPED, ["stopped"]],
  [CLEAR, ["clear"]],
  [{ ...CLEAR, ...STOPPED }, ["stopped"]],
  [{ ...CLEAR, closingInPath: true }, []],
  [{ ...CLEAR, closingAside: true }, []],
  [{ ...CLEAR, expectsQuiet: true, closingAside: true }, []],
  [{ ...CLEAR, expectsQuiet: true, closingInPath: true, timeToContactS: 5 }, []],
  [{ ...CLEAR, expectsQuiet: true, closingInPath: true, timeToContactS: 5.001 }, ["clear"]],
];

describe("the truth table", () => {
  it.each(TRUTH_TABLE)(
    "finds in %j: %j, and so does the engine, in the same words",
    (changes, rules) => {
      const found = judgeMoment({ ...CALM, ...changes });
      expect(found.map(({ rule }) => rule)).toEqual(rules);
      const noted = after([60, changes]).evidence.transitions.map(({ rule, message }) => ({
        rule,
        message,
      }));
      expect(new Set(noted)).toEqual(new Set(found));
    },
  );

  it("has a row for every monitor, so that the engine can leave none out", () => {
    expect(new Set(TRUTH_TABLE.flatMap(([, rules]) => rules))).toEqual(new Set(MONITOR_NAMES));
  });

  it("never calls proximity a collision", () => {
    const [{ message }] = judgeMoment({ ...CALM, gapM: 0.1 });
    expect(message).toMatch(/too close/);
    expect(message).not.toMatch(/colli|contact|crash|impact/i);
  });
});

describe.each([
  ["needlessAlert", NEEDLESS],
  ["overSpeed", FAST],
])("the sustained rule %s", (rule, fault) => {
  it("fires at 30 cycles in a row, not at 29", () => {
    expect(after([29, fault]).count(rule)).toBe(0);
    expect(after([30, fault]).count(rule)).toBe(1);
    expect(after([29, fault], [1, {}], [29, fault]).count(rule)).toBe(0);
  });

  it("re-arms after 30 calm cycles in a row, not after 29", () => {
    expect(after([30, fault], [29, {}], [30, fault]).count(rule)).toBe(1);
    expect(after([30, fault], [30, {}], [30, fault]).count(rule)).toBe(2);
    expect(after([30, fault], [29, {}], [1, fault], [29, {}], [30, fault]).count(rule)).toBe(1);
  });

  it("counts once however long it lasts, and finishes no run", () => {
    const engine = after([500, fault]);
    expect([engine.count(rule), engine.finish]).toEqual([1, undefined]);
  });
});

describe("mistakes", () => {
  it("count once per transition", () => {
    const close = { gapM: 0.3 };
    const engine = after([50, close], [1, {}], [1, close]);
    expect([engine.count("tooClose"), engine.count("contact"), engine.finish]).toEqual([
      2,
      0,
      undefined,
    ]);
  });

  it("make one alert episode until 30 calm cycles have passed", () => {
    const episodes = (calm) =>
      after([1, NEEDLESS], [calm, {}], [1, { decision: "Brake" }]).count("alertEpisode");
    expect([episodes(29), episodes(30)]).toEqual([1, 2]);
  });
});

describe("a run finishes", () => {
  it.each([
    ["stopped", STOPPED],
    ["clear", CLEAR],
  ])("as %s after a dwell of 60 cycles, not 59", (finish, state) => {
    expect(after([59, state]).finish).toBeUndefined();
    expect(after([60, state]).finish).toBe(finish);
    expect(after([59, state], [1, {}], [59, state]).finish).toBeUndefined();
  });

  it("at once on contact, which outranks a dwell that ends in the same cycle", () => {
    expect(after([1, { gapM: 0 }]).finish).toBe("contact");
    expect(after([59, STOPPED], [1, { ...STOPPED, gapM: 0 }]).finish).toBe("contact");
  });

  it("when time is up: as a timeout if something in path still closes, unless it has finished", () => {
    const atTheEnd = (changes, engine = after()) => (
      engine.step({ ...CALM, ...changes }, true),
      engine.finish
    );
    expect(atTheEnd({ closingInPath: true })).toBe("timeout");
    expect(atTheEnd({ closingAside: true })).toBe("clear");
    expect(atTheEnd({ closingInPath: true, gapM: 0 })).toBe("contact");
  });
});

describe("the evidence", () => {
  it("holds every transition, with its cycle", () => {
    const { transitions } = after([5, {}], [40, NEEDLESS], [40, {}]).evidence;
    expect(transitions.map(({ cycle, rule, change }) => `${cycle} ${rule} ${change}`)).toEqual([
      "5 alertEpisode began",
      "34 needlessAlert began",
      "74 needlessAlert ended",
      "74 alertEpisode ended",
    ]);
  });

  it.each([
    [4096, 0],
    [4097, 1],
    [5000, 904],
  ])("of %s transitions keeps the first 4,096 and counts %s dropped", (count, dropped) => {
    const engine = after(
      ...Array.from({ length: count }, (_, i) => [1, { gapM: i % 2 ? 1 : 0.3 }]),
    );
    expect(engine.evidence.transitions).toHaveLength(4096);
    expect(engine.evidence.transitions.at(-1).cycle).toBe(4095);
    expect(engine.evidence.dropped).toBe(dropped);
    expect(engine.count("tooClose")).toBe(Math.ceil(count / 2));
  });
});
