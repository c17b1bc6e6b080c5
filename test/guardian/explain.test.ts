import { describe, expect, it } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { both, camera, moving, radar, times, withoutLookAhead } from "./drive.js";

const { arriveAt, drive } = withoutLookAhead;

const object = moving(90, -10);

describe("the explanation", () => {
  it("says that nothing is tracked before the first step", () => {
    expect(createGuardian().explain()).toEqual({
      decision: "NoAction",
      reason: "nothing is tracked",
      track: null,
      warnTtcS: 2.5,
      brakeTtcS: 1.4,
      channels: { radar: "ok", camera: "ok" },
      distrusted: [],
      pathCurvaturePerM: 0,
      malformedReports: 0,
    });
  });

  it("gives the values that decided", () => {
    expect(arriveAt(20, -10).track).toEqual({
      id: 1,
      rangeM: 20,
      rangeRateMps: -10,
      accelMps2: 0,
      lateralM: null,
      ttcS: 2,
      backedBy: ["radar", "camera"],
      coasting: false,
    });
    expect(arriveAt(50, -10, { accelMps2: -3 }).track.accelMps2).toBeCloseTo(-3, 2);
  });

  it("names the decision that step returned, and asking for it changes nothing", () => {
    const [asked, unasked] = [createGuardian(), createGuardian()];
    const told = times(170, (cycle) => {
      asked.step(both(object(cycle)));
      return asked.explain().decision;
    });
    expect(told).toEqual(times(170, (cycle) => unasked.step(both(object(cycle)))));
    expect(new Set(told).size).toBe(3);
  });

  it.each([
    [30, -10, "TTC 3.00 s is above the soft threshold of 2.50 s"],
    [20, -10, "TTC 2.00 s is below the soft threshold of 2.50 s"],
    [10, -10, "TTC 1.00 s is below the hard threshold of 1.40 s"],
    [30, 5, "the track is not closing"],
  ])("at %s m and %s m/s is: %s", (rangeM, rateMps, reason) => {
    expect(arriveAt(rangeM, rateMps).reason).toBe(reason);
  });

  it("says when a threshold was raised", () => {
    expect(arriveAt(64, -32, { ego: { speedMps: 32 } }).reason).toBe(
      "TTC 2.00 s is below the hard threshold of 2.54 s, raised to leave room to stop",
    );
  });

  it("says when a track is unconfirmed, and when it is coasting", () => {
    const told = drive(4, (cycle) => (cycle < 3 ? both(moving(20, -10)(cycle)) : []));
    expect(told[0].reason).toBe("no track is confirmed");
    expect(told[3].reason).toBe("the track is coasting unseen, so Warn stands");
    expect(told[3].track).toMatchObject({ coasting: true, ttcS: 1.85, rangeM: 18.5 });
  });

  it("says when an alert is only being held", () => {
    const ego = (cycle) => ({ speedMps: cycle < 3 ? 2 : 0, accelMps2: 0 });
    const told = drive(4, (cycle) => both(moving(1, -0.5)(cycle)), { ego });
    expect(told[3].reason).toBe("Warn is held until the threat is over");
  });
});

describe.each([
  ["radar", radar, "camera", camera],
  ["camera", camera, "radar", radar],
])("the %s", (name, own, otherName, other) => {
  const healthIn = (told) => told.map(({ channels }) => channels[name]);

  it("is missing a second after its track of an object has ended", () => {
    const told = drive(50, (cycle) => (cycle < 10 ? both : other)(object(cycle)));
    expect(healthIn(told).indexOf("missing")).toBe(19 + 21);
    expect(told.at(-1).channels[otherName]).toBe("ok");
    expect(told.at(-1).track.backedBy).toEqual([otherName]);
  });

  it("has a second to find a new object, even while it sees another", () => {
    const told = drive(30, (cycle) => [...other(object(cycle)), ...both(moving(20, 2)(cycle))]);
    expect(healthIn(told).indexOf("missing")).toBe(20);
  });

  it("is not blamed for an object that nobody sees, or that is not confirmed", () => {
    const lost = drive(32, (cycle) => (cycle < 30 ? other(object(cycle)) : []));
    expect(healthIn(lost).slice(29)).toEqual(["missing", "ok", "ok"]);
    expect(healthIn(drive(40, () => other([0.4, -0.5])))).not.toContain("missing");
  });

  it("looks frozen after ten frozen readings, and well again eleven cycles after a long freeze", () => {
    const reportsAt = (cycle) => [
      ...other([20 + cycle / 1000, 0]),
      ...own([cycle >= 30 && cycle < 80 ? 20 : 20 + cycle / 1000, 0]),
    ];
    const health = healthIn(drive(100, reportsAt));
    // The first four repeats are let pass: both channels may have come to rest together.
    expect(health.indexOf("frozen")).toBe(44);
    expect(health.lastIndexOf("frozen")).toBe(89);
  });
});
