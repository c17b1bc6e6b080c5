import { describe, expect, it } from "vitest";
import { BUILT_IN, builtIn, guardianWith } from "../../src/lib/arbiters/built-in.js";
import { radar } from "../guardian/drive.js";

const decide = (name, reports) => builtIn(name).create().step(reports);

describe("the built-in arbiters", () => {
  it("are guardian, four controls and five baselines", () => {
    expect(BUILT_IN.map(({ name }) => name).join(" ")).toBe(
      "guardian per-report always-warn brake-on-sight silent fixed-ttc honda mathworks-fcw mathworks-aeb autoware",
    );
    expect(builtIn("Guardian")).toBeUndefined();
  });

  it("check guardian's settings before any run", () => {
    expect(() => guardianWith({ warnTtcS: -1 })).toThrow("warnTtcS");
  });
});

describe("the controls", () => {
  it.each([
    [25, -10, 0.9, "NoAction"],
    [24.99, -10, 0.9, "Warn"],
    [14, -10, 0.9, "Warn"],
    [13.99, -10, 0.3, "Brake"],
    [13.99, -10, 0.299, "NoAction"],
    [1, 0, 0.9, "NoAction"],
    [1, 10, 0.9, "NoAction"],
  ])(
    "per-report turns %s m at %s m/s and confidence %s into %s",
    (rangeM, rateMps, confidence, decision) => {
      expect(decide("per-report", radar([rangeM, rateMps], confidence))).toBe(decision);
    },
  );

  it("per-report takes the most severe report", () => {
    expect(
      decide(
        "per-report",
        [90, 10, 20].flatMap((rangeM) => radar([rangeM, -10])),
      ),
    ).toBe("Brake");
  });

  it("brake-on-sight brakes for anything above a confidence of 0.45", () => {
    const decisions = [0.45, 0.451].map((confidence) =>
      decide("brake-on-sight", radar([200, 10], confidence)),
    );
    expect(decisions).toEqual(["NoAction", "Brake"]);
  });

  it("always-warn and silent ignore the road", () => {
    expect([decide("always-warn", []), decide("silent", radar([1, -10]))]).toEqual([
      "Warn",
      "NoAction",
    ]);
  });
});
