import { describe, expect, it } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { acceptanceSuite } from "../../src/lib/evaluate/rows.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { missedRows, rowOf } from "./made-up-runs.js";
import { benchNamed, scored } from "./simulate.js";

const tableFor = (name, trials) => scored(acceptanceSuite(), benchNamed(name), trials).judge();

describe("guardian", () => {
  it("meets every row, with no false alarm, no miss, and 99% of latencies within 3 cycles", () => {
    const table = tableFor("guardian", 300);
    expect(missedRows(table)).toEqual([]);
    expect(table).toMatchObject({ passed: true, partial: false });
    for (const id of ["ends-in-brake", "empty-road-alerts", "constant-lead-alerts"]) {
      expect(rowOf(table, id).worst.failingSeeds, id).toEqual([]);
    }
    for (const id of ["warn-latency", "brake-latency"]) {
      const slowest = Math.max(...rowOf(table, id).checks.map(({ percentile99 }) => percentile99));
      expect(slowest, id).toBeLessThanOrEqual(3);
    }
  });
});

const CLOSED = ["closed-no-contact", "closed-benign-alerts", "closed-release"];
const GUARDS = [
  "closed-warn-first",
  "closed-early-alerts",
  "closed-brake-onsets",
  "closed-warn-ends",
];
const FALSE_ALARMS = ["constant-lead-alerts", "benign-alerts", "early-alerts"];

describe("the controls", () => {
  it.each([
    [
      "silent",
      [
        "ends-in-brake",
        "warn-latency",
        "brake-latency",
        "ccrb-warning-ttc",
        "timely-brake",
        "coverage",
        "closed-no-contact",
        "closed-release",
        "closed-warn-first",
        "closed-warn-ends",
      ],
    ],
    [
      "always-warn",
      [
        "ends-in-brake",
        "empty-road-alerts",
        "brake-latency",
        ...FALSE_ALARMS,
        "timely-brake",
        "coverage",
        ...CLOSED,
        ...[
          "closed-empty-road-alerts",
          "closed-warn-first",
          "closed-early-alerts",
          "closed-warn-ends",
        ],
      ],
    ],
    [
      "per-report",
      [
        "empty-road-alerts",
        ...FALSE_ALARMS,
        "chatter",
        ...CLOSED,
        "closed-empty-road-alerts",
        ...GUARDS,
        "closed-chatter",
        "closed-brake-ends",
      ],
    ],
    [
      "brake-on-sight",
      [
        ...FALSE_ALARMS,
        "chatter",
        "closed-benign-alerts",
        "closed-release",
        ...GUARDS,
        "closed-brake-ends",
      ],
    ],
  ])("%s misses exactly %j", (name, rows) => {
    const table = tableFor(name, 100);
    expect(missedRows(table)).toEqual(rows);
    expect(table.passed).toBe(false);
  });

  it("brake-on-sight passes every required row, so only guard rows catch it", () => {
    const required = tableFor("brake-on-sight", 50).rows.filter(({ kind }) => kind === "required");
    expect(required.map(({ status }) => status)).toEqual(Array(5).fill("met"));
  });

  it("have failing seeds that trace to the same failure, and other seeds that do not", () => {
    const bench = benchFor(builtIn("per-report"));
    const missed = tableFor("per-report", 12).rows.filter(({ status }) => status === "missed");
    expect(missed.length).toBeGreaterThan(4);
    for (const { id, worst } of missed) {
      const seeds = Array.from({ length: 12 }, (_, i) => i + 1).filter((seed) =>
        trace(scenarioNamed(worst.scenario), seed, bench).failedRows.some((row) => row.id === id),
      );
      expect(seeds, id).toEqual(worst.failingSeeds);
    }
  });
});
