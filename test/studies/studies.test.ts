import { expect, test } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { crashCases } from "../../src/lib/crashes/crash-cases.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { atLeast, atMost } from "../../src/lib/evaluate/verdicts/suite.js";
import { replayText } from "../logs/replay.js";
import { asGoodAs, falseAlerts } from "../../src/lib/studies/benefit.js";
import { ccrbRow, countdownOf, describeWarning, timeLeftAtS } from "../../src/lib/studies/ccrb.js";
import { frontierOf } from "../../src/lib/studies/frontier.js";
import {
  driveLog,
  generatedCrash,
  generatedDrive,
} from "../../src/lib/studies/generated-traffic.js";
import { describeMap, worstCell } from "../../src/lib/studies/margins.js";
import { answerOf, describeCount, tightestRow } from "../../src/lib/studies/standing.js";
import { describeEffect, standingBy, tunings } from "../../src/lib/studies/tradeoff.js";

test("a frontier keeps only the points that nothing beats", () => {
  const points = [
    [2, 5],
    [0, 1],
    [0, 2],
    [1, 2],
    [3, 4],
    [4, Infinity],
    [5, Infinity],
  ];
  expect(
    frontierOf(
      points,
      ([cost]) => cost,
      ([, benefit]) => benefit,
    ),
  ).toEqual([
    [0, 2],
    [2, 5],
    [4, Infinity],
  ]);
});

test("the sweep starts at one sighting, and passes through the defaults", () => {
  expect(tunings()).toContainEqual({ warnTtcS: 2.5, loneSightings: 1, agreedSightings: 1 });
  expect(tunings()).toContainEqual({ warnTtcS: 2.5, loneSightings: 8, agreedSightings: 3 });
});

test("a row that is switched off fails nobody, and one that was not run is no pass", () => {
  const point = { missedRows: ["chatter"], unsureRows: ["timely"], unjudgedRows: ["closed"] };
  const standings = ["chatter", "timely", "closed", "coverage"].map((id) =>
    standingBy(point, [id]),
  );
  expect(standings).toEqual(["missed", "unsure", "unsure", "met"]);
});

test("a TTC of 1.70 s leaves 1.08 s at 12 m and 6 m/s², and all of it once the lead has stopped", () => {
  const cell = { speedKph: 50, gapM: 12, decelMps2: 6 };
  expect(timeLeftAtS(cell, 1.7)).toBeCloseTo(1.08, 2);
  expect(timeLeftAtS({ ...cell, gapM: 40 }, 1.7)).toBe(1.7);
  expect(timeLeftAtS(cell, null)).toBeNull();
});

test("the CCRb row is told truly of an arbiter that never warns, always warns or has no runs", () => {
  const told = (...ttcsS) =>
    describeWarning(
      ccrbRow(ttcsS.map((firstWarnTtcS) => ({ scenario: "ccrb-12m-6", firstWarnTtcS }))),
      "a",
    ).join(" ");
  expect(told(null)).toBe("No: in ccrb-12m-6, a never warns.");
  expect(told(Infinity, null)).toMatch(/before the gap starts to close.*1 run with no warning/);
  expect(told()).toContain("not applicable");
});

test("TTC and time to contact agree once the lead has stopped", () => {
  const last = countdownOf({ speedKph: 50, gapM: 40, decelMps2: 6 }).at(-1);
  expect(last.ttcS).toBeCloseTo(last.timeToContactS, 9);
});

test("a knob's effect is told where it is largest, and no effect is told as none", () => {
  const points = [
    [2, 1, 0.1],
    [4, 1, 0.9],
    [2, 8, 0],
    [4, 8, 0.5],
  ].map(([warnTtcS, loneSightings, share]) => ({
    tuning: { warnTtcS, loneSightings },
    falseAlarms: { some: { share }, none: { share: 0 } },
  }));
  expect(describeEffect(points, "some", "warnTtcS")).toContain(
    "from 10% to 90% of runs, with 1 sighting",
  );
  expect(describeEffect(points, "some", "loneSightings")).toContain(
    "from 90% to 50% of runs, at a threshold of 4 s",
  );
  expect(describeEffect(points, "none", "warnTtcS")).toContain("leaves them as they are");
});

test("the closest row is the one that has used most of its allowance, and a partial table is no yes", () => {
  const row = (id, value, target) => ({
    id,
    status: "met",
    worst: { value },
    checks: [],
    target,
  });
  const rows = [
    row("a quarter", 0.005, atMost(0.02)),
    row("four fifths", 0.996, atLeast(0.995)),
    row("half", 3.4, atLeast(1.7, "s")),
    { id: "absent", status: "not applicable", worst: null, partial: true },
  ];
  const table = { passed: true, partial: true, rows };
  expect(tightestRow(table).id).toBe("four fifths");
  expect(`${answerOf(table)}: ${describeCount(table)}`).toBe(
    "In part: meets all 3 requirements, with 1 more not applicable",
  );
});

test("a map blames no contact in the unavoidable region", () => {
  const cell = (threat, contacts, marginS) => ({
    threat,
    contacts,
    marginS,
    earlyBrakes: 0,
    timeouts: 0,
  });
  const cells = [cell("unavoidable", 3, -1), cell("none", 0, null), cell("avoidable", 0, 0.1)];
  expect(worstCell(cells)).toBe(cells[2]);
  expect(describeMap([...cells, cell("avoidable", 1, 0)])).toMatch(/contact in 1 and.*blame in 1/);
});

test("an arbiter is as good as another only if it is so on both counts", () => {
  const point = (arbiter, avoided, brakeEpisodes) => ({
    arbiter,
    crashes: { none: { avoided }, robot: { avoided: 1 } },
    asItIs: true,
    driving: {
      brakeEpisodes,
      warnEpisodes: 3,
      km: 50,
      brakesPer100Km: 2 * brakeEpisodes,
      warnsPer100Km: 4,
    },
  });
  const points = [
    point("ours", 0.9, 1),
    point("equal", 0.9, 1),
    point("eager", 1, 2),
    point("shy", 0.8, 0),
  ];
  expect(asGoodAs(points[0], points, { driver: "none", nuisance: "Brake" })).toEqual([points[1]]);
  expect(asGoodAs(points[0], points, { driver: "robot", nuisance: "Brake" })).toEqual([
    points[1],
    points[3],
  ]);
  expect(falseAlerts(points[0], "Brake")).toEqual({
    episodes: 1,
    per100Km: 2,
    upperPer100Km: expect.closeTo(9.49),
  });
  // One of the Warns came at no known speed, and belongs to no distance.
  expect(falseAlerts(points[0], "any")).toEqual({
    episodes: 4,
    per100Km: 6,
    upperPer100Km: expect.closeTo(18.31),
  });
});

test("generated drives have no crash in them, so that their alerts are false ones", () => {
  for (let seed = 1; seed <= 50; seed++) {
    expect(
      Math.min(...generatedDrive(seed).map(({ gapM }) => gapM)),
      `seed ${seed}`,
    ).toBeGreaterThan(1);
  }
});

test("a generated drive is a consistent log of ten minutes", () => {
  const { warnings, totals } = replayText(
    "drive",
    driveLog(generatedDrive(1)),
    benchFor(guardianWith()),
    { sensorSeed: 1 },
  );
  expect(warnings).toEqual([]);
  expect(totals.cycles).toBe(12_001);
});

test("generated crash profiles give several plausible cases each", () => {
  const profiles = Array.from({ length: 20 }, (_, seed) => generatedCrash(seed));
  expect(crashCases(profiles).cases.length).toBeGreaterThan(60);
});
