import { describe, expect, it } from "vitest";
import { rowFor } from "../../src/lib/evaluate/verdicts/expectations.js";
import { acceptanceSuite, rowById, ROWS } from "../../src/lib/evaluate/rows.js";
import { meets } from "../../src/lib/evaluate/verdicts/suite.js";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";
import { SCENARIOS } from "../../src/lib/sim/scenarios/acceptance.js";
import { each, judged, missedRows, NAMES, runsOf, some } from "./made-up-runs.js";

const { timed, ccrb, threats, closedCcrb, steady } = NAMES;
const ALERT = { firstWarnTtcS: Infinity };

// id, kind, target, scenarios
const TABLE = [
  ["ends-in-brake", "required", "at least 0.99 share", ["hard-braking"]],
  ["empty-road-alerts", "required", "at most 0.02 share", ["empty-road"]],
  ["warn-latency", "required", "at most 3 cycles", timed],
  ["brake-latency", "required", "at most 3 cycles", timed],
  ["ccrb-warning-ttc", "required", "at least 1.7 s", ccrb],
  ["constant-lead-alerts", "guard", "at most 0.02 share", ["constant-lead"]],
  ["benign-alerts", "guard", "at most 0.02 share", ["benign-following"]],
  ["early-alerts", "guard", "at most 0.02 share", threats],
  ["timely-brake", "guard", "at least 0.99 share", threats],
  ["chatter", "guard", "at most 0.02 share", threats],
  ["coverage", "guard", "at least 0.95 share", [...timed, ...timed]],
  ["closed-no-contact", "guard", "at least 0.995 share", [...closedCcrb, ...steady]],
  ["closed-benign-alerts", "guard", "at most 0.02 share", ["closed-benign-following"]],
  ["closed-release", "guard", "at least 0.98 share", ["closed-slower-110-50"]],
  ["closed-empty-road-alerts", "guard", "at most 0.02 share", ["closed-empty-road"]],
  ["closed-warn-first", "guard", "at least 0.95 share", steady],
  ["closed-early-alerts", "guard", "at most 0.02 share", [...steady, ...closedCcrb]],
  ["closed-brake-onsets", "guard", "at most 0.02 share", [...steady, ...closedCcrb]],
  [
    "closed-warn-ends",
    "guard",
    "at least 0.98 share",
    ["closed-lead-pulls-away", "closed-slower-110-50"],
  ],
  ["closed-chatter", "guard", "at most 0.05 share", [...steady, ...closedCcrb]],
  ["closed-brake-ends", "guard", "at least 0.98 share", [...steady, ...closedCcrb]],
  ["closed-brake-dips", "guard", "at most 0.02 share", [...steady, ...closedCcrb]],
];

describe("the acceptance rows", () => {
  it("are these, with these targets, on these scenarios", () => {
    const actual = ROWS.map(({ id, kind, target, checks }) => [
      id,
      kind,
      `${target.bound} ${target.value} ${target.unit}`,
      checks.map(({ scenario }) => scenario),
    ]);
    expect(actual).toEqual(TABLE);
  });

  it("each have a title of their own, and say whose number they use", () => {
    expect(new Set(ROWS.map(({ title }) => title)).size).toBe(ROWS.length);
    for (const { title, kind, origin } of ROWS) {
      expect(title).toMatch(/^[A-Z].{10,}/);
      expect(origin).toMatch(kind === "required" ? /^The requirements\. .+/ : /^Ours\. .+/);
    }
  });

  it("label a check by its scenario, and by its alert where a scenario has two", () => {
    const labelsOf = (id) => rowById(id).checks.map(({ label }) => label);
    expect(labelsOf("warn-latency")).toEqual(timed);
    expect(labelsOf("coverage")).toEqual([
      "hard-braking, Warn",
      "cut-in, Warn",
      "hard-braking, Brake",
      "cut-in, Brake",
    ]);
  });

  it("are all met by faultless runs", () => {
    const runs = SCENARIOS.flatMap(({ name }) => runsOf(name, [{}]));
    expect(new SuiteTally(acceptanceSuite()).add(runs).judge()).toMatchObject({
      passed: true,
      partial: false,
    });
  });

  it.each([
    ["ends-in-brake", "hard-braking", { endsInBrake: false }, 10],
    ["empty-road-alerts", "empty-road", ALERT, 20],
    ["constant-lead-alerts", "constant-lead", ALERT, 20],
    ["benign-alerts", "benign-following", ALERT, 20],
    ["early-alerts", "cut-in", { earlyAlert: true }, 20],
    ["timely-brake", "ccrb-12m-6", { firstBrakeTtcS: 0.999 }, 10],
    ["timely-brake", "ccrb-12m-6", { firstBrakeTtcS: null }, 10],
    ["chatter", "ccrb-40m-2", { changes: 3 }, 20],
    ["coverage", "cut-in", { warnLatencyCycles: null }, 50],
    ["coverage", "hard-braking", { brakeLatencyCycles: null }, 50],
    ["closed-no-contact", "closed-stopped-80", { finish: "contact" }, 5],
    ["closed-no-contact", "closed-ccrb-12m-6", { finish: "timeout" }, 5],
    ["closed-benign-alerts", "closed-benign-following", ALERT, 20],
    ["closed-empty-road-alerts", "closed-empty-road", ALERT, 20],
    ["closed-warn-first", "closed-stopped-30", { warnedS: 0.75 }, 50],
    ["closed-warn-first", "closed-stopped-30", { firstBrakeTtcS: null }, 50],
    ["closed-chatter", "closed-stopped-30", { changes: 5 }, 50],
    ["closed-brake-ends", "closed-ccrb-12m-2", { releaseDelayS: Infinity }, 20],
    ["closed-brake-dips", "closed-stopped-80", { brakeDips: 3 }, 20],
    ["closed-early-alerts", "closed-stopped-130", { earlyBrake: true }, 20],
    ["closed-early-alerts", "closed-ccrb-40m-2", { earlyWarn: true }, 20],
    ["closed-brake-onsets", "closed-stopped-80", { brakeOnsets: 2 }, 20],
    ["closed-warn-ends", "closed-lead-pulls-away", { alertEndDelayS: 2.05 }, 20],
    ["closed-warn-ends", "closed-lead-pulls-away", { alertEndDelayS: null }, 20],
    ["closed-warn-ends", "closed-lead-pulls-away", { warnedS: 0 }, 20],
    ["closed-release", "closed-slower-110-50", { brakeOnsets: 0 }, 20],
    ["closed-release", "closed-slower-110-50", { releaseDelayS: 1.05 }, 20],
    ["closed-release", "closed-slower-110-50", { releaseDelayS: null }, 20],
  ])("%s on %s allows %j in %s runs of 1,000, and no more", (id, scenario, fault, allowed) => {
    const missedWith = (count) =>
      missedRows(
        new SuiteTally(acceptanceSuite()).add(runsOf(scenario, some(count, 1000, fault))).judge(),
      );
    expect(missedWith(allowed)).toEqual([]);
    expect(missedWith(allowed + 1)).toEqual([id]);
  });

  it.each([
    ["timely-brake", "cut-in", { firstBrakeTtcS: 1 }],
    ["closed-no-contact", "closed-stopped-80", { finish: "clear" }],
    ["closed-release", "closed-slower-110-50", { releaseDelayS: 1 }],
    ["closed-warn-first", "closed-stopped-30", { warnedS: 0.8 }],
    ["closed-warn-ends", "closed-lead-pulls-away", { alertEndDelayS: 2 }],
    ["closed-chatter", "closed-stopped-30", { changes: 4 }],
    ["closed-brake-ends", "closed-stopped-30", { finish: "contact", releaseDelayS: Infinity }],
    ["closed-brake-dips", "closed-stopped-80", { brakeDips: 2 }],
  ])("%s on %s is met by %j", (id, scenario, edge) => {
    expect(judged(id, runsOf(scenario, [edge])).status).toBe("met");
  });

  it.each([
    ["warn-latency", "cut-in", "warnLatencyCycles", [2, 4], [3, 4]],
    ["brake-latency", "hard-braking", "brakeLatencyCycles", [0, 3, 90], [0, 4, 4]],
    ["ccrb-warning-ttc", "ccrb-12m-6", "firstWarnTtcS", [0, 1.7, 2], [0, 1.699, 9]],
  ])("%s on %s judges the median %s: %j is met, %j is not", (id, scenario, field, good, bad) => {
    expect(judged(id, runsOf(scenario, each(field, good))).status).toBe("met");
    expect(judged(id, runsOf(scenario, each(field, bad))).status).toBe("missed");
  });

  it.each([{ finish: "contact" }, { brakeOnsets: 2 }])("miss closed-release for %j", (fault) => {
    expect(judged("closed-release", runsOf("closed-slower-110-50", [fault])).status).toBe("missed");
  });

  it("are never met by n/a", () => {
    expect(meets(null, { bound: "at most", value: 3 })).toBe(false);
    expect(meets(null, { bound: "at least", value: 0 })).toBe(false);
  });
});

describe("the row for a user's scenario", () => {
  it.each([
    [undefined, "no contact", "at least", 0.995, { finish: "clear" }, { finish: "contact" }],
    ["no-alert", "any alert", "at most", 0.02, { firstWarnTtcS: null }, ALERT],
    ["alert", "an alert before contact", "at least", 0.995, ALERT, { firstWarnTtcS: null }],
    ["no-brake", "any Brake or contact", "at most", 0.02, { firstBrakeTtcS: null }, {}],
    ["timely-brake", "no contact and no early Brake", "at least", 0.995, {}, { earlyBrake: true }],
    ["timely-brake", "no contact and no early Brake", "at least", 0.995, {}, { finish: "timeout" }],
    [
      "warn-first",
      "0.8 s of Warn before Brake, and no contact",
      "at least",
      0.995,
      { warnedS: 0.8 },
      { warnedS: 0.75 },
    ],
    [
      "warn-first",
      "0.8 s of Warn before Brake, and no contact",
      "at least",
      0.995,
      {},
      { finish: "contact" },
    ],
    [
      "no-activation",
      "braking of 0.25 g or more",
      "at most",
      0.02,
      { peakDecelMps2: 2.45 },
      { peakDecelMps2: 2.46 },
    ],
    [
      "no-avoidable-contact",
      "no avoidable contact",
      "at least",
      0.995,
      { finish: "contact", avoidable: false },
      { finish: "contact", avoidable: true },
    ],
    [
      "no-avoidable-contact",
      "no avoidable contact",
      "at least",
      0.995,
      {},
      { finish: "timeout", avoidable: false },
    ],
  ])("expecting %s counts runs with %s", (expectation, what, bound, value, good, bad) => {
    const row = rowFor({ name: "mine", expect: expectation });
    expect(row).toMatchObject({
      id: "scenario:mine",
      kind: "scenario",
      title: `mine: runs with ${what}`,
      origin: expect.stringContaining("own expectation"),
      target: { unit: "share", bound, value },
    });
    const passes = (run) =>
      new SuiteTally({ scenarios: [], rows: [row] }).add(runsOf("mine", [run])).judge().passed;
    expect([passes(good), passes(bad)]).toEqual([true, false]);
  });
});
