import { describe, expect, test } from "vitest";
import { summarise } from "../../src/lib/logs/summary.js";
import {
  formatInterval,
  fixed,
  formatMargin,
  formatMeasured,
  formatStatus,
  percent,
  verdictOf,
} from "../../src/lib/report/format.js";
import { describeDriving, describeReading } from "../../src/lib/report/log-summary.js";
import { describeTrace } from "../../src/lib/report/trace-report.js";
import { csv, HEADER, replay } from "../logs/replay.js";

describe("numbers", () => {
  test("a rare failure never rounds away", () => {
    const shares = [0, 1, 0.5, 0.995, 1e-6, 1 - 1e-6, null];
    expect(shares.map(percent)).toEqual([
      "0%",
      "100%",
      "50%",
      "99.5%",
      "0.0001%",
      "99.9999%",
      "n/a",
    ]);
  });

  test("infinity and a missing value are shown as such", () => {
    expect([1.234, Infinity, null].map((s) => fixed(s, 2, "s"))).toEqual(["1.23 s", "∞ s", "n/a"]);
  });

  test("a share comes with its count, and a median with its coverage", () => {
    expect(formatMeasured({ value: 0.002, runs: 1000 }, "share")).toBe("0.2% (2/1,000)");
    expect(formatMeasured({ value: 1, runs: 9, responders: 8 }, "cycles")).toBe(
      "1 cycle (8/9 respond)",
    );
    expect(formatMeasured({ value: null, runs: 9, responders: 0 }, "s")).toBe("n/a (0/9 respond)");
  });

  test("a margin on a share is in points, with its sign", () => {
    expect(formatMargin({ margin: -0.02, target: { unit: "share" } })).toBe("−2 points");
    expect(formatMargin({ margin: 1 - 0.99, target: { unit: "share" } })).toBe("+1 point");
  });
});

describe("verdicts", () => {
  const row = (status, worst = {}) => ({ status, worst });

  test("an inconclusive row says how many trials it needs", () => {
    const status = formatStatus(row("inconclusive", { trialsNeeded: 268 }));
    expect(status).toBe("inconclusive: needs 268 trials");
  });

  test("the verdict counts only rows that ran, and says when the table is partial", () => {
    const rows = [row("met"), row("missed"), row("inconclusive"), row("not run", null)];
    expect(verdictOf({ rows, partial: true })).toBe(
      "3 rows judged: 1 missed and 1 inconclusive. The table is partial: some scenarios did not run.",
    );
    expect(verdictOf({ rows: [row("met")], partial: false })).toBe(
      "1 row judged: every one is met.",
    );
  });
});

describe("sentences", () => {
  test("a log's summary names all that was left out", () => {
    const log = replay(csv("Title", `${HEADER},lateral_m,note`, "0,9,0,5,x", "0.1,9,0,0,x"));
    expect(describeReading([log])).toEqual([
      "Read 2 records in 1 run from 1 file.",
      "Counted reports out of path: 1; title lines: 1.",
      "Columns not read: note.",
    ]);
  });

  test("a log that the arbiter could not play is not called free of alerts", () => {
    const log = replay(csv(HEADER, "0,9,0", "0.95,9,0"), { needsEgo: true });
    expect(describeDriving(summarise([log]))).toEqual([
      "Not applicable to 1.0 s with no ego speed, which this arbiter needs.",
    ]);
  });

  test("a trace tells contact from a near thing", () => {
    const run = { firstWarnTtcS: 2, firstBrakeTtcS: null, impactKph: 12, leastGapM: 0.1 };
    const tell = (finish, contactSide, contactEgoKph) =>
      describeTrace({
        run: { ...run, finish, contactSide, contactEgoKph },
        failedRows: [],
        frames: [],
      })[0];
    expect(tell("contact", "front", 12)).toBe(
      "Contact at 12.0 km/h, on the car's front: first alert at a true TTC of 2.00 s, no Brake.",
    );
    expect(tell("contact", "left", 30)).toContain(
      "on the car's left side, while it was doing 30.0 km/h:",
    );
    expect(tell("stopped")).toMatch(/^The car stopped, with a least gap of 0.10 m/);
  });
});

test.each([
  [0.972, 0.99912, "97.2% to 99.9%"],
  [0.99436, 0.99982, "99.44% to 99.98%"],
  [0.99617, 1, "99.62% to 100%"],
  [0, 0.0000038, "0% to 0.00038%"],
  [0.98985, 0.99999999, "99.0% to 100.0%"],
  [0.183, 0.341, "18.3% to 34.1%"],
])("the ends of the interval from %f to %f have the same decimals", (lower, upper, text) => {
  expect(formatInterval({ lower, upper }, "share")).toBe(text);
});
