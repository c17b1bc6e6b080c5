import { describe, expect, it } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { both, camera, cruising, drive, firstCycleOf, having, moving, radar } from "./drive.js";

/** An object that is 1 s away in cycle 60, at 10 m/s of closing. `sideAt` takes seconds from then. */
function meet(sideAt, { seen = both, ego = cruising(10, 0), from = 0, fields, ...options } = {}) {
  const reportsAt = (cycle) => {
    const lateralM = typeof sideAt === "function" ? sideAt((cycle - 60) / 20) : sideAt;
    return cycle < from ? [] : having({ lateralM, ...fields }, seen(moving(10, -10, 60)(cycle)));
  };
  return drive(61, reportsAt, { ego, ...options });
}
const decisionFor = (...args) => meet(...args).at(-1).decision;
const TRAFFIC = { ego: cruising(25, 0) };

describe("an object at rest", () => {
  it.each([
    [1.7, undefined, "Brake"],
    [-1.7, undefined, "Brake"],
    [1.82, undefined, "NoAction"],
    [2.05, 2.5, "Brake"],
    [1.2, 0.5, "NoAction"],
  ])("%s m aside and %s m wide gets %s", (lateralM, widthM, decision) => {
    expect(decisionFor(lateralM, { fields: { widthM } })).toBe(decision);
  });

  it("is explained with its place, and a lead in the path is explained before it", () => {
    expect(createGuardian().allLanes).toBe(true);
    expect(meet(3).at(-1)).toMatchObject({
      reason: "the object is not expected in the car's path",
      track: { lateralM: 3 },
    });
    const seen = (state) => [...both(state), ...having({ lateralM: 0 }, both([80, 0]))];
    const told = drive(9, (cycle) =>
      seen(moving(10, -10)(cycle)).map((r) => ({ lateralM: 3, ...r })),
    );
    expect(told.at(-1).track.rangeM).toBe(80);
  });

  it.each([
    ["with", -0.1],
    ["without", undefined],
  ])("is judged against a bend of 100 m, %s a yaw rate", (_, yawRateRadps) => {
    const onBend = (offsetM) => (t) => offsetM - (10 - 10 * t) ** 2 / 200;
    const ego = cruising(10, yawRateRadps);
    expect([0, 2.6, -2.6].map((offsetM) => decisionFor(onBend(offsetM), { ego }))).toEqual([
      "Brake",
      "NoAction",
      "NoAction",
    ]);
  });

  it("gets Brake if it is crossing into the path, and not if it will have crossed", () => {
    expect(decisionFor((t) => 3 - 3 * t)).toBe("Brake");
    expect(decisionFor((t) => -3 * t)).toBe("NoAction");
  });

  it("is in the path once its reports stop giving a lateral position", () => {
    expect(decisionFor((t) => (t < -0.17 ? 3 : NaN))).toBe("NoAction");
    expect(decisionFor((t) => (t < -0.22 ? 3 : NaN))).toBe("Brake");
  });
});

describe("traffic", () => {
  it.each([
    ["moving in from the next lane", (t) => 3 - t, "Brake"],
    ["moving in from the other side", (t) => t - 3, "Brake"],
    ["moving in fast, since it stops in our lane", (t) => 2.5 - 3 * t, "Brake"],
    ["heading for the next lane from beyond it", (t) => 3.5 - 2 * t, "NoAction"],
    ["wandering in its own lane", (t) => 2.2 - 0.3 * t, "NoAction"],
    ["moving out in time", (t) => 1.5 + t, "NoAction"],
    ["moving out too late", (t) => 0.6 + t, "Brake"],
  ])("%s gets the right decision", (_, sideAt, decision) => {
    expect(decisionFor(sideAt, { ...TRAFFIC, from: 30 })).toBe(decision);
  });

  it("that moves out at 0.8 m/s is clear in the 2 s that it has, from 0.7 m aside and not from 0.1", () => {
    const warnFor = (asideM) => meet((t) => asideM + 0.8 * (t + 1), TRAFFIC)[40].reason;
    expect(warnFor(0.7)).toContain("not expected in the car's path");
    expect(warnFor(0.1)).toContain("below the soft threshold");
  });

  it("holds Brake until it is clear of the path", () => {
    const settings = { brakeTtcS: 4, warnTtcS: 4 };
    const leavingTo = (endM) => (t) => Math.min(endM, 1.2 + 0.25 * (t + 3));
    expect(decisionFor(leavingTo(1.75), { ...TRAFFIC, settings })).toBe("Brake");
    expect(decisionFor(leavingTo(1.9), { ...TRAFFIC, settings })).toBe("NoAction");
  });
});

describe("on the radar's word alone", () => {
  /** Cycles from the first report to Brake, for an object already inside the hard threshold. */
  const waitFor = (lateralM, ego, every = 1) => {
    const reportsAt = (cycle) =>
      cycle % every ? [] : having({ lateralM }, radar(moving(40, -8)(cycle)));
    return firstCycleOf(
      "Brake",
      drive(90, reportsAt, { ego, settings: { brakeTtcS: 9, warnTtcS: 9 } }),
    );
  };

  it.each([
    ["traffic dead ahead", 0, cruising(25, 0), 7],
    ["an object at rest dead ahead", 0, cruising(8, 0), 15],
    ["one that half overlaps", 0.9, cruising(8, 0), 59],
    ["one dead ahead, with no yaw rate", 0, cruising(8), 37],
    ["one that barely overlaps", 1.6, cruising(8, 0), -1],
    ["one that backs up", 0, cruising(4, 0), 15],
    ["an oncoming one, which can still steer clear", 0, cruising(1, 0), 65],
  ])("%s gets Brake after its time in the path", (_, lateralM, ego, cycles) => {
    expect(waitFor(lateralM, ego)).toBe(cycles);
  });

  it("a return at rest that was in the path is let go as soon as it slides out", () => {
    const sliding = (t) => 1.1 * Math.max(0, t + 1);
    expect(decisionFor(sliding, { seen: radar })).toBe("NoAction");
  });

  it("that time is in seconds, not in reports", () => {
    expect(waitFor(0, cruising(8), 2) - waitFor(0, cruising(8))).toBe(1);
  });

  it("a car that is being passed gets no alert as its return slides along its flank", () => {
    const passing = (seen) =>
      drive(40, (cycle) => having({ lateralM: -1.5 }, seen(moving(2.7, -1.2)(cycle))), TRAFFIC);
    expect([radar, both].map((seen) => passing(seen).at(-1).decision)).toEqual([
      "NoAction",
      "Brake",
    ]);
  });

  it("a car that is as far to the side, and a little farther ahead, gets its alert", () => {
    const ahead = (cycle) => having({ lateralM: -1.5 }, radar(moving(3.3, -1.2)(cycle)));
    expect(drive(10, ahead, TRAFFIC).at(-1).decision).toBe("Warn");
  });

  it("there is a Warn meanwhile, and it says why", () => {
    expect(meet(0, { seen: radar, from: 48 }).at(-1)).toMatchObject({
      decision: "Warn",
      reason: expect.stringContaining("the radar alone cannot yet place"),
    });
  });
});

describe("something at rest that only the radar sees", () => {
  it.each([
    [{ camera: "ok" }, "Warn"],
    [{ camera: "blind" }, "Brake"],
    [{ radar: "ok" }, "Brake"],
    [{ camera: 7 }, "Brake"],
    [null, "Brake"],
  ])("with the status %j gets %s", (status, decision) => {
    expect(decisionFor(0, { seen: radar, status })).toBe(decision);
  });

  const beside = (cameraAt, status) =>
    drive(61, (cycle) => [...radar(moving(10, -10, 60)(cycle)), ...cameraAt(cycle)], {
      ego: cruising(10),
      status,
    }).at(-1);
  const far = (cycle) => camera(moving(100, 1)(cycle));

  it("may be a plate while the camera follows something else", () => {
    expect(beside(far).reason).toContain("may be a plate");
  });

  it.each([
    ["says that it is blind", far, { camera: "blind" }],
    ["has stopped", (cycle) => (cycle < 45 ? far(cycle) : [])],
    ["gives only ghosts", (cycle) => (cycle > 58 ? far(cycle) : [])],
    ["is frozen", () => camera([100, -5]), { camera: "ok" }],
    [
      "saw it earlier",
      (cycle) => (cycle < 3 ? camera(moving(10, -10, 60)(cycle)) : []),
      { camera: "ok" },
    ],
    ["sees it, with the wrong rate", (cycle) => camera([40 - cycle / 2, 5]), { camera: "ok" }],
  ])("gets Brake if the camera %s", (_, cameraAt, status) => {
    expect(beside(cameraAt, status).decision).toBe("Brake");
  });

  it("gets Brake if it was once moving", () => {
    const stopping = (cycle) => (cycle < 40 ? moving(20, -10, 40, -4) : moving(20, -10, 40))(cycle);
    const options = { ego: cruising(10), status: { camera: "ok" } };
    expect(drive(61, (cycle) => radar(stopping(cycle)), options).at(-1).decision).toBe("Brake");
  });
});

describe("while the driver steers", () => {
  const swerving = (cycle) =>
    cruising(20, cycle < 40 ? 0.06 * Math.sin((Math.PI * cycle) / 20) : 0);
  const reportsAt = (cycle) =>
    having({ lateralM: 1.2 }, cycle < 40 ? [] : both(moving(60, -20, 40)(cycle)));

  it("a Warn waits until the path is sure enough, and a Brake does not", () => {
    const told = drive(100, reportsAt, { ego: swerving });
    expect(told[45]).toMatchObject({
      decision: "NoAction",
      reason: expect.stringContaining("too unsure"),
    });
    expect(told[62].decision).toBe("Brake");
  });
});
