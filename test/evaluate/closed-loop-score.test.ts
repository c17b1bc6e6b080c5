import { describe, expect, it } from "vitest";
import { runClosedLoop } from "../../src/lib/evaluate/run.js";
import { steadyLeadEncounter } from "../../src/lib/sim/rear-end.js";
import { scripted } from "./simulate.js";

const STOPPED = steadyLeadEncounter(72, 0, 4.02);
const SLOWER = steadyLeadEncounter(72, 36, 4);

/** `from` maps a cycle to the decision that starts in it. */
function score(encounter, from) {
  let decision = "NoAction";
  const bench = scripted((cycle) => (decision = from[cycle] ?? decision));
  return runClosedLoop({ loop: "closed", name: "test", encounter }, 1, bench).run;
}

describe("a closed-loop run", () => {
  it("with no response ends in contact at full speed", () => {
    expect(score(STOPPED, {})).toEqual({
      scenario: "test",
      seed: 1,
      finish: "contact",
      impactKph: 72,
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
    });
  });

  it("times its alerts by true TTC, and stops where the closed form says", () => {
    // Brake comes with 40.4 m left. The car needs 4 + 7.0056 + 18.38² / 18 m.
    expect(score(STOPPED, { 20: "Warn", 40: "Brake", 100: "NoAction" })).toMatchObject({
      finish: expect.toBeOneOf(["stopped", "clear"]),
      impactKph: 0,
      leastGapM: expect.closeTo(40.4 - 29.7736, 2),
      firstWarnTtcS: expect.closeTo(3.02, 6),
      firstBrakeTtcS: expect.closeTo(2.02, 6),
      warnLeadS: 1,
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
    expect(score({ ...SLOWER, leadSpeeds }, { 20: "Brake", 44: "NoAction" }).finish).toBe(
      "contact",
    );
  });

  it("times out when the script outlasts 60 s", () => {
    const leadSpeeds = [[0, 20]];
    expect(score({ ...SLOWER, leadSpeeds, untilS: 57 }, {}).finish).toBe("clear");
    expect(score({ ...SLOWER, leadSpeeds, untilS: 58 }, {}).finish).toBe("timeout");
  });

  it("reports speed above the operating range", () => {
    expect(score(steadyLeadEncounter(150, 0, 4), {}).overSpeed).toBe(1);
  });
});
