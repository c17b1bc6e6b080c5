import { describe, expect, it } from "vitest";
import { AlertTiming, TtcCurve } from "../../../src/lib/evaluate/measures/alert-timing.js";
import { times } from "../../guardian/drive.js";

/** Exactly 2.5 s in cycle 50 and 1.4 s in cycle 72, so the crossings are cycles 51 and 73. */
const falling = (cycle) => Math.max(0, 100 - cycle) / 20;

/** Scores 200 cycles. `from` maps a cycle to the decision that starts in it. */
function score(from, ttcAt = falling) {
  const scorer = new AlertTiming(new TtcCurve(Float64Array.from(times(200, ttcAt))));
  let decision = "NoAction";
  for (let cycle = 0; cycle < 200; cycle++)
    scorer.observe({ index: cycle }, (decision = from[cycle] ?? decision));
  return scorer.score();
}

describe("an open-loop run", () => {
  it("is timed from the first cycle under each threshold", () => {
    expect(score({ 53: "Warn", 76: "Brake" })).toEqual({
      firstWarnTtcS: 2.35,
      firstBrakeTtcS: 1.2,
      warnLatencyCycles: 2,
      brakeLatencyCycles: 3,
      warnErrorCycles: 2,
      brakeErrorCycles: 3,
      earlyAlert: false,
      endsInBrake: true,
      changes: 2,
    });
  });

  it("gives no sample when it never responds", () => {
    expect(score({})).toEqual({
      firstWarnTtcS: null,
      firstBrakeTtcS: null,
      warnLatencyCycles: null,
      brakeLatencyCycles: null,
      warnErrorCycles: null,
      brakeErrorCycles: null,
      earlyAlert: false,
      endsInBrake: false,
      changes: 0,
    });
  });

  it("has a latency of 0, never less, for an alert that is already on", () => {
    expect(score({ 45: "Warn" })).toMatchObject({ warnLatencyCycles: 0, warnErrorCycles: -6 });
  });

  it("gets no credit for an alert that ended before the crossing", () => {
    const gone = { 45: "Warn", 51: "NoAction" };
    expect(score(gone).warnLatencyCycles).toBeNull();
    expect(score({ ...gone, 60: "Warn" })).toMatchObject({
      warnLatencyCycles: 9,
      firstWarnTtcS: 2.75,
    });
  });

  it("counts Brake as a warning, but not Warn as braking", () => {
    expect(score({ 55: "Brake" })).toMatchObject({ warnLatencyCycles: 4, brakeLatencyCycles: 0 });
    expect(score({ 55: "Warn" })).toMatchObject({ brakeLatencyCycles: null, endsInBrake: false });
  });

  it("can cross and respond in its very first cycle", () => {
    expect(score({ 0: "Brake" }, (cycle) => 1 - cycle / 1000)).toMatchObject({
      firstBrakeTtcS: 1,
      brakeLatencyCycles: 0,
      brakeErrorCycles: 0,
      changes: 1,
    });
    expect(score({ 4: "Brake" }, () => 1).brakeLatencyCycles).toBe(4);
  });

  it("keeps an infinite TTC at its first warning, and has no latency without a crossing", () => {
    expect(score({ 3: "Warn" }, () => Infinity)).toMatchObject({
      firstWarnTtcS: Infinity,
      warnLatencyCycles: null,
      warnErrorCycles: null,
      earlyAlert: true,
    });
  });

  it.each([
    [179, false],
    [180, true],
    [199, true],
  ])("with Brake in cycle %s alone has endsInBrake %s", (cycle, endsInBrake) => {
    expect(score({ [cycle]: "Brake", [cycle + 1]: "Warn" }).endsInBrake).toBe(endsInBrake);
  });

  it.each([
    ["Warn", 5, false],
    ["Warn", 5.001, true],
    ["Brake", 2.5, false],
    ["Brake", 2.501, true],
    ["NoAction", 9, false],
  ])("with %s at a true TTC of %s s has earlyAlert %s", (decision, ttcS, early) => {
    expect(score({ 10: decision, 11: "NoAction" }, () => ttcS).earlyAlert).toBe(early);
  });

  it("counts every change of decision, down as well as up", () => {
    expect(score({ 51: "Warn", 52: "NoAction", 73: "Brake", 90: "Warn" }).changes).toBe(4);
  });
});
