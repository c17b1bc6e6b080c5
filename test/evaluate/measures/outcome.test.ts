import { describe, expect, it } from "vitest";
import { behindLead, steadyLeadEncounter } from "../../../src/lib/sim/scenarios/rear-end.js";
import { playing, runOf } from "../simulate.js";

const STOPPED = steadyLeadEncounter(72, 0, 4.02);
const SLOWER = steadyLeadEncounter(72, 36, 4);

const score = (encounter, from) => runOf(encounter, playing(from));

describe("a closed-loop run", () => {
  it("with no response ends in contact at full speed", () => {
    expect(score(STOPPED, {})).toEqual({
      scenario: "test",
      seed: 1,
      finish: "contact",
      impactKph: 72,
      contactSide: "front",
      contactEgoKph: 72,
      contactClass: "vehicle",
      noSystemImpactKph: 72,
      noSystemContactClass: "vehicle",
      leastGapM: 0,
      firstWarnTtcS: null,
      firstBrakeTtcS: null,
      warnLeadS: null,
      releaseDelayS: null,
      brakeOnsets: 0,
      alertEpisodes: 0,
      tooClose: 1,
      needlessAlerts: 0,
      overSpeed: 0,
      lastChanceS: 2.5,
      marginS: null,
      avoidable: true,
      earlyBrake: false,
      earlyWarn: false,
      warnedS: 0,
      emergencyLeadS: null,
      alertEndDelayS: null,
      peakDecelMps2: 0,
      changes: 0,
      brakeDips: 0,
      cause: "late",
      hiddenNeighbour: false,
    });
  });

  it("starts the margin at a demand of 1 m/s², and counts each fall by half in a demand", () => {
    const at = (decelMps2) => ({ decision: "Brake", decelMps2 });
    const from = { 10: at(0.99), 20: at(1), 30: "Brake", 35: at(4.5), 36: at(2.2), 37: "Brake" };
    expect(score(STOPPED, from)).toMatchObject({ marginS: 1.5, brakeDips: 1, changes: 1 });
    expect(score(STOPPED, { 0: "Warn", 20: at(4.99) }).emergencyLeadS).toBeNull();
  });

  it("times its alerts by true TTC, and stops where the closed form says", () => {
    // Brake comes with 40.4 m left. The car needs 4 + 7.0056 + 18.38² / 18 m.
    expect(score(STOPPED, { 20: "Warn", 40: "Brake", 100: "NoAction" })).toMatchObject({
      finish: "stopped",
      impactKph: 0,
      leastGapM: expect.closeTo(40.4 - 29.7736, 2),
      firstWarnTtcS: expect.closeTo(3.02, 6),
      firstBrakeTtcS: expect.closeTo(2.02, 6),
      warnLeadS: 1,
      warnedS: 1,
      marginS: 0.5,
      peakDecelMps2: 9,
      brakeOnsets: 1,
      alertEpisodes: 1,
      tooClose: 0,
    });
  });

  it("gives the relative speed of a softened impact", () => {
    // 20.4 m leaves 9.3944 m of full braking from 18.38 m/s.
    const impactKph = 3.6 * Math.sqrt(18.38 ** 2 - 18 * 9.3944);
    expect(score(STOPPED, { 60: "Brake" })).toMatchObject({
      impactKph: expect.closeTo(impactKph, 0),
      warnLeadS: 0,
    });
    expect(score(SLOWER, {}).impactKph).toBe(36);
  });

  it("does not count a decision made in contact as an alert", () => {
    expect(score(STOPPED, { 80: "Warn" }).firstWarnTtcS).toBeCloseTo(0.02, 6);
    expect(score(STOPPED, { 81: "Warn" }).firstWarnTtcS).toBeNull();
  });

  it("times the release from when the gap starts to open", () => {
    // From Brake, closing takes 0.56 + 8.38 / 9 s to end, which is 30 cycles.
    const releasedIn = (cycle) => score(SLOWER, { 20: "Brake", [cycle]: "NoAction" }).releaseDelayS;
    expect([48, 50, 70, 71].map(releasedIn)).toEqual([0, 0, 1, 1.05]);
  });

  it("has an infinite release delay, and a needless alert, if Brake never lets go", () => {
    expect(score(SLOWER, { 20: "Brake" })).toMatchObject({
      releaseDelayS: Infinity,
      needlessAlerts: 1,
    });
  });

  it("counts each onset of a pumping Brake, within one episode", () => {
    const pumping = {
      20: "Brake",
      25: "Warn",
      30: "Brake",
      35: "NoAction",
      40: "Brake",
      65: "NoAction",
    };
    expect(score(SLOWER, pumping)).toMatchObject({ brakeOnsets: 3, alertEpisodes: 1 });
  });

  it("goes on after the speeds match, and so finds a lead that brakes later", () => {
    const leadSpeeds = [
      [8, 10],
      [10, 0],
    ];
    expect(score(behindLead(20, 40, leadSpeeds), { 20: "Brake", 44: "NoAction" }).finish).toBe(
      "contact",
    );
  });

  it("counts only the time in Warn before Brake as a warning", () => {
    expect(score(STOPPED, { 0: "Warn", 2: "NoAction", 40: "Brake", 50: "Warn" })).toMatchObject({
      warnLeadS: 2,
      warnedS: 0.1,
    });
  });

  it("times emergency braking from the first demand of 5 m/s²", () => {
    const braking = (decelMps2) => ({ decision: "Brake", decelMps2 });
    const run = score(STOPPED, { 0: "Warn", 10: braking(4.9), 30: braking(5) });
    expect(run).toMatchObject({
      warnLeadS: 0.5,
      emergencyLeadS: 1.5,
      brakeOnsets: 1,
      peakDecelMps2: 5,
    });
  });

  it("calls a Warn early when it begins with contact over 5 s away, and not when it lingers", () => {
    const far = steadyLeadEncounter(72, 0, 6.02);
    expect([20, 21].map((cycle) => score(far, { [cycle]: "Warn" }).earlyWarn)).toEqual([
      true,
      false,
    ]);
    expect(score(SLOWER, { 20: "Brake", 60: "Warn" }).earlyWarn).toBe(false);
  });

  it("times the end of the last alert from when the gap starts to open", () => {
    const pullsAway = behindLead(20, 40, [
      [1, 10],
      [3.02, 30],
    ]);
    const endingIn = (cycle) => score(pullsAway, { 5: "Warn", [cycle]: "NoAction" }).alertEndDelayS;
    expect([30, 41, 81, 999].map(endingIn)).toEqual([0, 0, 2, Infinity]);
  });

  it("reports speed above the operating range", () => {
    expect(score(steadyLeadEncounter(150, 0, 4), {}).overSpeed).toBe(1);
  });
});
