import { expect, test } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { crashCases } from "../../src/lib/crashes/crash-cases.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { replayText } from "../../src/lib/logs/log-replay.js";
import { asGoodAs, falseAlerts } from "../../src/lib/studies/benefit.js";
import { countdownOf, timeLeftAtS } from "../../src/lib/studies/ccrb.js";
import { frontierOf } from "../../src/lib/studies/frontier.js";
import {
  driveLog,
  generatedCrash,
  generatedDrive,
} from "../../src/lib/studies/generated-traffic.js";
import { limitsOf } from "../../src/lib/studies/robustness.js";
import { passesRows, tunings } from "../../src/lib/studies/tradeoff.js";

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

test("a row that is switched off fails nobody", () => {
  expect(passesRows({ missedRows: ["chatter"] }, ["chatter", "coverage"])).toBe(false);
  expect(passesRows({ missedRows: ["chatter"] }, ["coverage"])).toBe(true);
});

test("at 12 m and 6 m/s², a TTC of 1.70 s leaves 1.08 s, to within a cycle", () => {
  const cell = { speedKph: 50, gapM: 12, decelMps2: 6 };
  expect(Math.abs(timeLeftAtS(cell, 1.7) - 1.08)).toBeLessThan(0.05);
  expect(timeLeftAtS(cell, null)).toBeNull();
});

test("TTC and time to contact agree once the lead has stopped", () => {
  const last = countdownOf({ speedKph: 50, gapM: 40, decelMps2: 6 }).at(-1);
  expect(last.ttcS).toBeCloseTo(last.timeToContactS, 9);
});

test("a limit is the first level that misses a row, even if a later one passes", () => {
  const level = (family, level, passed) => ({
    family,
    level,
    table: { passed, rows: [{ title: "Row", status: passed ? "met" : "missed" }] },
  });
  expect(
    limitsOf([
      level("A", "1", true),
      level("A", "2", false),
      level("A", "3", true),
      level("B", "1", true),
    ]),
  ).toEqual([
    { family: "A", holdsTo: "1", breaksAt: "2", missedRows: ["Row"] },
    { family: "B", holdsTo: "1", breaksAt: null, missedRows: [] },
  ]);
});

test("an arbiter is as good as another only if it is so on both counts", () => {
  const point = (arbiter, avoided, brakeEpisodes) => ({
    arbiter,
    crashes: { none: { avoided } },
    driving: { brakeEpisodes, warnEpisodes: 3, km: 50 },
  });
  const points = [
    point("ours", 0.9, 1),
    point("equal", 0.9, 1),
    point("eager", 1, 2),
    point("shy", 0.8, 0),
  ];
  expect(asGoodAs(points[0], points)).toEqual([points[1]]);
  expect(falseAlerts(points[0], "Brake")).toEqual({ episodes: 1, per100Km: 2 });
  expect(falseAlerts(points[0], "any")).toEqual({ episodes: 4, per100Km: 8 });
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
