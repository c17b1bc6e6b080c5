import { describe, expect, it } from "vitest";
import { builtIn, guardianWith } from "../../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../../src/lib/evaluate/bench.js";
import { runTrials } from "../../../src/lib/evaluate/runs/run.js";
import { trace } from "../../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../../src/lib/protocols/catalogue.js";
import { actorsOf } from "../../../src/lib/sim/scenarios/scenario.js";
import { SCENARIOS } from "../../../src/lib/sim/scenarios/acceptance.js";
import { NOISELESS } from "../../../src/lib/sim/sensors/settings.js";
import { scripted } from "../simulate.js";

const bench = benchFor(guardianWith());

describe("a run", () => {
  it("depends on its seed alone, not on the runs before it or on being traced", () => {
    for (const scenario of SCENARIOS) {
      const runs = runTrials({ scenario, firstSeed: 5, count: 3 }, bench);
      expect(runs).toEqual([5, 6, 7].map((seed) => trace(scenario, seed, bench).run));
    }
  });

  it("shows every arbiter the same open-loop reports for a seed", () => {
    const reportsFor = (name) =>
      trace(scenarioNamed("cut-in"), 3, benchFor(builtIn(name))).frames.map(
        ({ reports }) => reports,
      );
    expect(reportsFor("guardian")).toEqual(reportsFor("silent"));
  });

  it("gives the arbiter the car's own state in closed loop only", () => {
    const statesIn = (name) => {
      const states = [];
      const keep = (_cycle, _reports, ego) => (states.push(ego && { ...ego }), "Brake");
      runTrials({ scenario: scenarioNamed(name), firstSeed: 1, count: 1 }, scripted(keep));
      return states;
    };
    expect(statesIn("hard-braking")).toEqual(Array(200).fill(undefined));
    const closed = statesIn("closed-stopped-80");
    expect(closed[0]).toEqual({ speedMps: 80 / 3.6, accelMps2: 0 });
    expect(closed[20].accelMps2).toBe(-9);
  });

  it("is judged on the evaluator's thresholds, not on the arbiter's", () => {
    const late = benchFor(guardianWith({ warnTtcS: 1.99, lookAheadS: 0 }), { sensors: NOISELESS });
    expect(trace(scenarioNamed("cut-in"), 1, late).run.warnLatencyCycles).toBe(10);
  });

  it("uses a scenario's own sensors over the bench's", () => {
    const blind = {
      ...scenarioNamed("hard-braking"),
      sensors: { radarDropoutChance: 1, cameraDropoutChance: 1 },
    };
    expect(trace(blind, 1, bench).run.firstWarnTtcS).toBeNull();
  });

  it("spawns the actors that its scenario declares", () => {
    const others = ["euro-ncap-2026/ccrs-60", "road/cut-out", "fmvss-127/pass-through"].map(
      scenarioNamed,
    );
    for (const scenario of [...SCENARIOS, ...others]) {
      const { frames } = trace(
        scenario,
        1,
        scripted(() => "Warn", {}, { allLanes: true }),
      );
      const objects = new Set(frames.flatMap((frame) => frame.objects.map(({ name }) => name)));
      const driver = frames.some(({ ego }) => ego?.accelMps2 < 0);
      expect(["car", ...objects, driver && "driver"].filter(Boolean)).toEqual(actorsOf(scenario));
    }
  });
});

describe("a trace", () => {
  it("keeps an answer's own reason and braking", () => {
    const answer = { decision: "Brake", decelMps2: 3, reason: "mine" };
    expect(
      trace(
        scenarioNamed("closed-stopped-80"),
        1,
        scripted(() => answer),
      ).frames[0],
    ).toMatchObject(answer);
  });

  it("keeps each cycle's own truth, reports, decision and reason", () => {
    const quiet = benchFor(guardianWith(), { sensors: NOISELESS });
    const { frames, evidence, failedRows } = trace(scenarioNamed("cut-in"), 1, quiet);
    const rangeM = expect.closeTo(16.6, 9);
    expect(frames[50]).toMatchObject({
      cycle: 50,
      timeS: 2.5,
      truth: { rangeM, closingMps: 8, ttcS: expect.closeTo(2.075, 9) },
      ego: null,
      reports: ["radar", "camera"].map((sensor) => ({ sensor, rangeM, ghost: false })),
      decision: "Warn",
      explanation: { decision: "Warn" },
    });
    expect([frames[0].truth, evidence, failedRows]).toEqual([null, null, []]);
  });

  it("marks ghosts, and only ghosts", () => {
    const reports = trace(scenarioNamed("constant-lead"), 1, bench).frames.flatMap(
      (f) => f.reports,
    );
    expect(reports.some(({ ghost }) => ghost)).toBe(true);
    expect(reports.filter(({ ghost, confidence }) => ghost === (confidence === 0.92))).toEqual([]);
  });

  it("ends a closed-loop run with the evidence for its finish", () => {
    const { frames, evidence, failedRows } = trace(
      scenarioNamed("closed-stopped-80"),
      1,
      benchFor(builtIn("silent")),
    );
    expect(evidence.transitions).toContainEqual(
      expect.objectContaining({ rule: "contact", cycle: frames.length - 1 }),
    );
    expect(failedRows.map(({ id }) => id)).toEqual(["closed-no-contact", "closed-warn-first"]);
  });

  it("refuses an open-loop scenario for an arbiter that needs the car's speed", () => {
    expect(() => trace(scenarioNamed("cut-in"), 1, benchFor(builtIn("autoware")))).toThrow(
      "autoware is not applicable to cut-in",
    );
  });
});
