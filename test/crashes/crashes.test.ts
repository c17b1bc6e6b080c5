import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { crashCases } from "../../src/lib/crashes/crash-cases.js";
import { parseCrashTable } from "../../src/lib/crashes/crash-table.js";
import { crashSuite } from "../../src/lib/crashes/crash-suite.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { planFor } from "../../src/lib/evaluate/runs/plan.js";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";
import { scored } from "../evaluate/simulate.js";
import { dataPath, withData } from "../data.js";

const HEADER = "Id,v_c,a_1,a_2,tau_s,tau_1,tau_2,weight";
const table = (...rows) => parseCrashTable("t.csv", [HEADER, ...rows].join("\n"));

/** From 12 m/s: 2 s at -1 m/s², 2 s at -5 m/s², then 1 s at rest. */
const BRAKING = "7,0,-5,-1,1,2,2,0.5";
const STANDING = "8,0,0,0,5,0,0,1.5";

describe("a crash table", () => {
  test("gives its phases in time order", () => {
    const phases = [
      { accelMps2: -1, durationS: 2 },
      { accelMps2: -5, durationS: 2 },
    ];
    expect(table(BRAKING)).toEqual([{ id: "7", weight: 0.5, finalSpeedMps: 0, phases, holdS: 1 }]);
  });

  test("reads the same when a spreadsheet has saved it", () => {
    const text =
      "\uFEFFCrashes\r\nID;V_C;A_1;A_2;Tau_s;Tau_1;Tau_2;Weight\r\n\r\n7;0;-5;-1;1;2;2;0,5";
    expect(parseCrashTable("t.csv", text)).toEqual(table(BRAKING));
  });

  test("takes a profile of 45 s and refuses a longer one", () => {
    expect(table("1,0,0,0,15,15,15,1")).toHaveLength(1);
    expect(() => table("1,0,0,0,15,15,15.1,1")).toThrow(/line 2: the profile lasts more than 45/);
  });

  test.each([
    ["a repeated Id", [BRAKING, BRAKING], /line 3: this Id has been used before/],
    ["a blank weight", ["1,0,0,0,5,0,0,"], /line 2: weight must be a number/],
    ["a negative duration", ["1,0,0,0,5,-1,0,1"], /line 2: tau_1 must be a number from 0/],
    ["no rows", [], /no rows under the header/],
  ])("with %s is refused", (_, rows, message) => {
    expect(() => table(...rows)).toThrow(message);
  });
});

describe("the cases of a profile", () => {
  test("start at the gap from which the follower would touch the lead at the end", () => {
    const [first] = crashCases(table(BRAKING)).cases;
    const leadSpeeds = [
      [3, 12],
      [5, 10],
      [7, 0],
      [8, 0],
    ];
    // In 8 s the follower covers 96 m, and the lead 36 + 22 + 10 m.
    expect(first).toEqual({
      name: "crash-7-plus-0",
      weight: 0.5,
      encounter: { egoSpeedMps: 12, objects: [{ name: "lead", gapM: 28, speeds: leadSpeeds }] },
    });
  });

  test.each([
    ["under 10 km/h", STANDING, [15, 30, 50]],
    ["over 145 km/h", "8,20,-5,0,0,2,0,1", [0, 15, 30]],
    ["that starts in touch with the lead", "8,10,0,0,5,0,0,1", [15, 30, 50]],
  ])("leave out a follower %s", (_, row, kept) => {
    const { cases, dropped } = crashCases(table(row));
    expect(cases.map(({ name }) => name)).toEqual(kept.map((kph) => `crash-8-plus-${kph}`));
    expect(dropped).toBe(1);
  });
});

describe("a tally of crash runs", () => {
  const cases = [1, 3, 2, 2].map((weight, i) => ({ name: `c${i}`, weight, encounter: {} }));

  test("weighs each run, counts a timeout as not avoided, and ignores the other driver", () => {
    const suite = crashSuite(cases);
    const suiteTally = new SuiteTally(suite).add([
      { scenario: "c0", seed: 1, finish: "contact", impactKph: 40, avoidable: false },
      { scenario: "c1", seed: 2, finish: "contact", impactKph: 20 },
      { scenario: "c2", seed: 3, finish: "timeout", impactKph: 0 },
      { scenario: "c3", seed: 4, finish: "stopped", impactKph: 0 },
      { scenario: "c3-robot", seed: 4, finish: "contact", impactKph: 90 },
    ]);
    const { failures, ...result } = suite.resultsOf(suiteTally)[0];
    expect(result).toMatchObject({ runs: 4, contacts: 2, unavoidableContacts: 1, timeouts: 1 });
    expect(result).toMatchObject({ avoided: 0.25, meanImpactKph: 25 });
    expect(failures.map(({ seed }) => seed)).toEqual([1, 2, 3]);
  });

  test("gives each case seeds of its own, and a driver only when asked", () => {
    const [alone, driven] = [0, 4].map((from) =>
      [...planFor(crashSuite(cases).scenarios, { seed: 1, trials: 5 }).trials].slice(
        from,
        from + 4,
      ),
    );
    expect(alone.map(({ firstSeed }) => firstSeed)).toEqual([1, 6, 11, 16]);
    expect(alone[0].scenario.driver).toBeUndefined();
    expect(driven[0].scenario).toMatchObject({ name: "c0-robot", driver: { reactionS: 1.2 } });
  });
});

withData("the QUADRIS table", () => {
  test("gives about 780 cases, and guardian avoids 99% by weight with no driver", () => {
    const text = readFileSync(dataPath("quadris/Combined_incidents.csv"), "utf8");
    const profiles = parseCrashTable("quadris", text);
    const { cases } = crashCases(profiles);
    const suite = crashSuite(cases);
    const [alone] = suite.resultsOf(scored(suite, benchFor(guardianWith()), 2));
    expect(profiles).toHaveLength(214);
    expect(cases.length).toBeCloseTo(780, -1);
    expect(alone.avoided).toBeGreaterThanOrEqual(0.99);
  });
});
