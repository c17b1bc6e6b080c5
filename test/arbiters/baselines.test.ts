import { describe, expect, it } from "vitest";
import { BASELINES } from "../../src/lib/arbiters/baselines.js";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { both, moving, times } from "../guardian/drive.js";

/** The answers while an object comes to `rangeM`, in cycle 20, and for `cyclesAfter` once it has gone. */
function answers(name, rangeM, closingMps, speedAt, { cyclesAfter = 0, mode } = {}) {
  const arbiter = builtIn(name).create(mode);
  const object = moving(rangeM, -closingMps, 20);
  return times(21 + cyclesAfter, (cycle) =>
    arbiter.step(cycle <= 20 ? both(object(cycle)) : [], {
      speedMps: speedAt(cycle),
      accelMps2: 0,
    }),
  );
}

const play = (...args) => answers(...args).map((answer) => answer.decision ?? answer);

const decide = (name, rangeM, closingMps, speedMps) =>
  play(name, rangeM, closingMps, () => speedMps).at(-1);

describe("a baseline", () => {
  it.each([
    ["honda", 10, 20, 2.2 * 10 + 6.2, "NoAction", "Warn"],
    ["honda", -1, 20, 4, "NoAction", "Warn"],
    ["mathworks-fcw", 14, 20, 1.2 * 14 + 25, "NoAction", "Warn"],
    ["mathworks-fcw", 28, 30, 1.2 * 28 + 100, "NoAction", "Warn"],
    ["mathworks-aeb", 10, 19, 10 * (1.2 + 4.75), "NoAction", "Warn"],
    ["mathworks-aeb", 10, 19, 10 * 5, "Warn", "Brake"],
    ["mathworks-aeb", 5, 7.6, 5 * 2, "Warn", "Brake"],
    ["autoware", 12, 12, 12 + 24 + 1, "NoAction", "Brake"],
    ["autoware", 14, 18, 18 + 54 - 8 + 1, "NoAction", "Brake"],
  ])("%s, closing at %s and driving at %s m/s, changes at %s m from %s to %s", (...row) => {
    const [name, closingMps, speedMps, limitM, outside, inside] = row;
    expect(decide(name, limitM + 0.01, closingMps, speedMps)).toBe(outside);
    expect(decide(name, limitM - 0.01, closingMps, speedMps)).toBe(inside);
  });

  it.each([
    ["honda", 1, 20, "Warn"],
    ["mathworks-fcw", 1, 20, "Warn"],
    ["mathworks-fcw", 30, -25, "NoAction"],
    ["mathworks-aeb", 5, -2, "NoAction"],
  ])(
    "%s, at %s m and closing at %s m/s, goes no further than %s",
    (name, rangeM, closingMps, decision) => {
      expect(decide(name, rangeM, closingMps, 20)).toBe(decision);
    },
  );

  it.each(BASELINES.map(({ name }) => name))(
    "%s waits for the tracker to confirm a track",
    (name) => {
      const decisions = play(name, 1, 15, () => 15);
      expect(decisions[0]).toBe("NoAction");
      expect(decisions[20]).not.toBe("NoAction");
    },
  );

  it("fixed-ttc keeps the fixed thresholds where guardian raises them", () => {
    expect(["guardian", "fixed-ttc"].map((name) => decide(name, 64, 32, 32))).toEqual([
      "Brake",
      "Warn",
    ]);
  });

  it.each([
    [19 / 5.3 + 0.01, 3.8],
    [19 / 5.3 - 0.01, 5.3],
    [19 / 9.8 + 0.01, 5.3],
    [19 / 9.8 - 0.01, 9.8],
  ])(
    "mathworks-aeb, at 19 m/s and a TTC of %s s, asks for %s m/s² and keeps to it",
    (ttcS, decelMps2) => {
      const given = answers("mathworks-aeb", 10 * ttcS, 10, () => 19, { cyclesAfter: 30 });
      expect(given[20]).toEqual({ decision: "Brake", decelMps2 });
      expect(given.at(-1).decelMps2).toBeGreaterThanOrEqual(decelMps2);
    },
  );

  it("leaves the other lanes to the bench", () => {
    expect(BASELINES.filter((baseline) => baseline.create().allLanes)).toEqual([]);
  });

  it("mathworks-aeb holds Brake until the car has stopped", () => {
    const decisions = play("mathworks-aeb", 20, 18, (cycle) => (cycle < 200 ? 18 : 0), {
      cyclesAfter: 200,
    });
    expect(decisions.lastIndexOf("Brake")).toBe(199);
  });

  it("mathworks-aeb lets go after v / 9 seconds in a replay", () => {
    const decisions = play("mathworks-aeb", 47, 10, () => 18, { cyclesAfter: 200, mode: "replay" });
    expect([decisions.indexOf("Brake"), decisions.lastIndexOf("Brake")]).toEqual([20, 20 + 39]);
  });

  it("autoware holds Brake for 3 s", () => {
    // At 40 m/s the lead is doing 28, which the rule finds safe.
    const decisions = play("autoware", 36.9, 12, (cycle) => (cycle <= 20 ? 12 : 40), {
      cyclesAfter: 100,
    });
    expect([decisions.indexOf("Brake"), decisions.lastIndexOf("Brake")]).toEqual([20, 20 + 59]);
  });

  it("needs the car's own speed only if its formula does", () => {
    expect(
      BASELINES.filter((baseline) => baseline.create().needsEgo).map(({ name }) => name),
    ).toEqual(["mathworks-aeb", "autoware"]);
  });
});
