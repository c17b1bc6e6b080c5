import { describe, expect, it } from "vitest";
import { acceptanceSuite, FAULTS_SUITE, STREET_SUITE } from "../../../src/lib/evaluate/rows.js";
import {
  earlyBrakeRow,
  meetsExpectation,
  rowFor,
} from "../../../src/lib/evaluate/verdicts/expectations.js";
import { SuiteTally } from "../../../src/lib/evaluate/verdicts/suite-tally.js";
import { runsOf } from "../made-up-runs.js";

const runWith = (fields) => runsOf("mine", [fields])[0];
const WARNED = { warnedS: 0.05, emergencyLeadS: 0.8 };
const SOFT = { ...WARNED, finish: "contact", impactKph: 10 };

it.each([
  [undefined, "no contact", {}, { finish: "contact" }],
  [
    "no-brake",
    "any Brake or contact",
    { firstBrakeTtcS: null },
    { firstBrakeTtcS: null, finish: "contact" },
  ],
  ["brake-by-1-s", "a TTC of 1 s", { firstBrakeTtcS: 1 }, { firstBrakeTtcS: 0.99 }],
  ["brake-by-1-s", "a TTC of 1 s", { firstBrakeTtcS: 2 }, { firstBrakeTtcS: null }],
  ["warning", "a Warn before", SOFT, { warnedS: 0 }],
  ["warning-then-no-contact", "and no contact", WARNED, SOFT],
  ["warning-then-no-contact", "and no contact", WARNED, { warnedS: 0 }],
  ["warning-then-soft-impact", "no impact over", SOFT, { ...SOFT, impactKph: 10.1 }],
  ["warning-then-soft-impact", "no impact over", SOFT, { ...SOFT, finish: "timeout" }],
  ["warning-then-soft-impact", "no impact over", WARNED, { ...WARNED, emergencyLeadS: 0.75 }],
  ["warning-then-soft-impact", "no impact over", WARNED, { ...WARNED, warnedS: 0 }],
  ["warning-by-1.7-s", "a TTC of 1.7 s", { firstWarnTtcS: 1.7 }, { firstWarnTtcS: 1.69 }],
  ["warning-by-1.7-s", "a TTC of 1.7 s", { ...SOFT, firstWarnTtcS: 2 }, { firstWarnTtcS: null }],
  ["brake-and-no-contact", "a Brake, and", { firstBrakeTtcS: 1 }, { firstBrakeTtcS: null }],
  ["brake-and-no-contact", "a Brake, and", { firstBrakeTtcS: 1 }, { ...SOFT, firstBrakeTtcS: 1 }],
  [
    "brake-and-soft-impact",
    "a demand of 5",
    { ...SOFT, emergencyLeadS: 0 },
    { ...SOFT, impactKph: 10.1 },
  ],
  ["brake-and-soft-impact", "a demand of 5", SOFT, { ...SOFT, emergencyLeadS: null }],
])("%s, of %s, is met by %j and not by %j", (expectation, words, good, bad) => {
  const scenario = { name: "mine", expect: expectation, maxImpactKph: 10 };
  expect([good, bad].map((run) => meetsExpectation(runWith(run), scenario))).toEqual([true, false]);
  expect(rowFor(scenario).title).toContain(words);
});

const judge = (row, runs) =>
  new SuiteTally({ scenarios: [], rows: [row] }).add(runsOf("mine", runs)).judge().rows[0];

it("an early Brake misses its row", () => {
  const row = earlyBrakeRow([{ name: "mine" }]);
  expect([false, true].map((earlyBrake) => judge(row, [{ earlyBrake }]).status)).toEqual([
    "met",
    "missed",
  ]);
});

it.each([
  ["no-alert", { firstWarnTtcS: null }, "not applicable", null],
  ["no-alert", { firstWarnTtcS: 2 }, "missed", "missed"],
  ["no-contact", {}, "met", "met"],
])("with a neighbour hidden, %s and %j is %s", (expectation, run, status, worst) => {
  const row = judge(rowFor({ name: "mine", expect: expectation }), [
    { ...run, hiddenNeighbour: true },
  ]);
  expect([row.checks[0].status, row.worst?.status ?? null]).toEqual([status, worst]);
});

describe("a suite's rows", () => {
  const idsOf = (rows) => rows.map(({ id }) => id);

  it("are, for faults, every cell but the one that is a plate to the radar", () => {
    expect(FAULTS_SUITE.rows).toHaveLength(99);
    expect(FAULTS_SUITE.unjudged).toMatchObject([
      { id: "scenario:faults/camera-silent/stopped", origin: expect.stringContaining("plate") },
    ]);
  });

  it("go with a family that is named alone", () => {
    const roadside = STREET_SUITE.scenarios.filter(({ name }) => name === "street/roadside");
    expect(idsOf(acceptanceSuite(roadside).rows).filter((id) => id.includes("street"))).toEqual([
      "street/roadside/alerts",
      "scenario:street/roadside",
    ]);
  });
});
