import { describe, expect, it } from "vitest";
import { meetsExpectation } from "../../src/lib/evaluate/verdicts/expectations.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import {
  EURO_NCAP_2023_VRU,
  FMVSS_127_PEDESTRIAN,
  UN_R152_VRU,
} from "../../src/lib/protocols/people.js";
import { protocolResult } from "../../src/lib/protocols/protocol-result.js";
import { protocolSuite } from "../../src/lib/protocols/protocol-suite.js";
import { describeWhyFailed } from "../../src/lib/report/causes.js";
import { Runner } from "../../src/lib/evaluate/runs/run.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { benchNamed, playing, scored } from "../evaluate/simulate.js";
import { guardian } from "../scripts/in-process.js";

const resultOf = (protocol, bench, trials) => {
  const suite = protocolSuite(protocol);
  return protocolResult(suite, scored(suite, bench, trials));
};
const tidy = (value) => +value.toFixed(2);

/** For each test: its speeds, and what the person does in the protocol's own units. */
function testsOf({ cells }) {
  const tests = {};
  for (const { id, speedKph, lead } of cells) {
    const { name, visibility, lateralM, speeds, gapM, crossing, hiddenBeyondM } =
      lead.objects.at(-1);
    const does = crossing
      ? `${tidy(crossing.speedMps * 3.6)} km/h from ${tidy(lateralM)} over ${crossing.runUpM} to ${tidy(crossing.atLateralM)}`
      : `${tidy(speeds[0][1] * 3.6)} km/h at ${tidy(lateralM)}, TTC ${tidy(gapM / (lead.egoSpeedMps - speeds[0][1]))}`;
    const more = [
      visibility === "dark" && "dark",
      hiddenBeyondM && `wall ${hiddenBeyondM}`,
      lead.objects.length > 1 && "parked",
    ];
    (tests[[id.replace(/-\d+$/, ""), name, does, ...more.filter(Boolean)].join(", ")] ??= []).push(
      speedKph,
    );
  }
  return Object.entries(tests).map(
    ([test, kph]) => `${test}: ${kph.length} from ${kph[0]} to ${kph.at(-1)}`,
  );
}

describe("the cells", () => {
  it("of FMVSS 127", () => {
    expect(testsOf(FMVSS_127_PEDESTRIAN)).toEqual([
      "right-25, adult, 5 km/h from -4 over 1.5 to -0.45: 11 from 10 to 60",
      "right-50, adult, 5 km/h from -4 over 1.5 to 0: 11 from 10 to 60",
      "right-50-dark, adult, 5 km/h from -4 over 1.5 to 0, dark: 11 from 10 to 60",
      "left, adult, 8 km/h from 6 over 1.5 to 0: 11 from 10 to 60",
      "child, child, 5 km/h from -4 over 1.5 to 0, parked: 9 from 10 to 50",
      "standing, adult, 0 km/h at -0.45, TTC 4: 10 from 10 to 55",
      "standing-dark, adult, 0 km/h at -0.45, TTC 4, dark: 10 from 10 to 55",
      "along, adult, 5 km/h at -0.45, TTC 4: 12 from 10 to 65",
      "along-dark, adult, 5 km/h at -0.45, TTC 4, dark: 12 from 10 to 65",
    ]);
  });

  it("of Euro NCAP", () => {
    expect(testsOf(EURO_NCAP_2023_VRU)).toEqual([
      "cpfa, adult, 8 km/h from 6 over 1.5 to 0: 11 from 10 to 60",
      "cpna-25, adult, 5 km/h from -4 over 1 to -0.45: 11 from 10 to 60",
      "cpna-75, adult, 5 km/h from -4 over 1 to 0.45: 11 from 10 to 60",
      "cpnco, child, 5 km/h from -4 over 1 to 0, parked: 11 from 10 to 60",
      "cpla, adult, 5 km/h at 0, TTC 4: 9 from 20 to 60",
      "cpla-fcw, adult, 5 km/h at -0.45, TTC 4: 7 from 50 to 80",
      "cbna, cyclist, 15 km/h from -25 over 0 to 0, wall 17: 11 from 10 to 60",
      "cbfa, cyclist, 20 km/h from 33.33 over 0 to 0, wall 22: 11 from 10 to 60",
      "cbla, cyclist, 15 km/h at 0, TTC 4: 8 from 25 to 60",
      "cbla-fcw, cyclist, 20 km/h at -0.45, TTC 4: 7 from 50 to 80",
    ]);
  });

  it("of UN R152, with their greatest impact speeds", () => {
    expect(testsOf(UN_R152_VRU)).toEqual([
      "child, child, 5 km/h from -4 over 1 to 0: 10 from 20 to 60",
      "cyclist, cyclist, 15 km/h from -25 over 0 to 0, wall 17: 9 from 20 to 60",
    ]);
    expect(
      UN_R152_VRU.cells
        .map(({ speedKph, maxImpactKph }) => `${speedKph}:${maxImpactKph}`)
        .join(" "),
    ).toBe(
      "20:0 25:0 30:0 35:0 40:0 42:0 45:15 50:25 55:30 60:35 20:0 25:0 30:0 35:0 40:0 45:25 50:30 55:35 60:40",
    );
  });
});

describe("a run passes", () => {
  const passes = (name, from) => {
    const scenario = scenarioNamed(name);
    return meetsExpectation(new Runner(scenario, playing(from)).run(1), scenario);
  };
  const gently = (decelMps2) => ({ decision: "Brake", decelMps2 });

  it("an FCW cell with an alert by a TTC of 1.7 s, contact or not", () => {
    expect(
      [45, 47].map((cycle) => passes("euro-ncap-2023-vru/cpla-fcw-60", { [cycle]: "Warn" })),
    ).toEqual([true, false]);
  });

  it("FMVSS 127 with a Brake and no contact, in any order with the warning", () => {
    const tries = [
      { 80: "Brake" },
      { 60: "Warn", 80: "Brake" },
      { 60: "Warn" },
      { 60: "Warn", 110: "Brake" },
    ];
    expect(tries.map((from) => passes("fmvss-127-pedestrian/right-50-40", from))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("UN R152 with a demand of 5 m/s², and an impact within the limit", () => {
    const tries = [{ 60: gently(5) }, { 60: gently(4.9) }, { 100: "Brake" }, { 104: "Brake" }];
    expect(tries.map((from) => passes("un-r152-vru/child-60", from))).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });
});

it.each([
  ["pedestrian", "failed-pedestrian-runs", 0.1],
  ["cyclist", "failed-bicycle-runs", 0.2],
])("UN R152 fails an arbiter that is blind to each %s, on that row alone", (blindTo, id, value) => {
  const create = () => {
    const inner = createGuardian();
    let isBlind = false;
    const step = (reports, ...rest) => {
      isBlind ||= reports.some((r) => r.objectClass === blindTo && r.confidence > 0.5);
      return inner.step(isBlind ? [] : reports, ...rest);
    };
    return { allLanes: true, step };
  };
  const { passed, rows } = resultOf(UN_R152_VRU, { arbiter: { name: "blind", create } }, 2);
  expect(rows.filter(({ status }) => status === "missed")).toMatchObject([
    { id, target: { value }, worst: { value: 1 } },
  ]);
  expect(passed).toBe(false);
});

describe("guardian", () => {
  const results = [EURO_NCAP_2023_VRU, FMVSS_127_PEDESTRIAN, UN_R152_VRU].map((protocol) =>
    resultOf(protocol, benchNamed("guardian"), 20),
  );

  it("is clean in 85% of each protocol's cells, and meets our checks", () => {
    for (const { cells, rows } of results) {
      expect(cells.filter(({ passed }) => passed).length / cells.length).toBeGreaterThanOrEqual(
        0.85,
      );
      expect(rows.filter(({ status }) => status !== "met")).toEqual([]);
    }
  });

  it("fails the cells that cannot be won, each with its cause", () => {
    const why = (id) =>
      describeWhyFailed(results[0].cells.find(({ scenario }) => scenario.endsWith(id)));
    expect(["cbna-10", "cbfa-15", "cpnco-60", "cpfa-60"].map(why)).toEqual([
      "out of view",
      "out of view",
      "hidden too long",
      "",
    ]);
    expect(results[0].passed).toBe(false);
    expect(results[0].tests.find(({ test }) => test.startsWith("CBFA")).noContactKph).toEqual([
      20, 60,
    ]);
  });
});

it("the report says why each cell failed, and that no speed was free of contact", async () => {
  const { stdout, code } = await guardian(
    "protocol euro-ncap-2023-vru --trials 1 --arbiter silent",
  );
  expect(stdout).toMatch(/CPFA, .* 10 km\/h .* FAIL \(1 run\) +\| seen, and braked for too late/);
  expect(stdout).toMatch(/CPLA, warning only .* \| seen, and warned of too late/);
  expect(stdout).toMatch(/CPFA, adult runs from the left +\| at no speed/);
  expect(code).toBe(1);
});

it("failures with several causes, or none, are all accounted for", () => {
  expect(describeWhyFailed({ failures: 6, causes: { hidden: 1, late: 3 } })).toBe(
    "seen, and braked for too late: 3; alerts or braking that break the rule: 2; hidden too long: 1",
  );
});
