import { describe, expect, it } from "vitest";
import { EgoMotion } from "../../src/lib/guardian/check/ego-motion.js";
import { times } from "./drive.js";

function after(...states) {
  const motion = new EgoMotion();
  for (const state of states) motion.update(state);
  return motion;
}

const UNKNOWN = { known: false, speedMps: 0, accelMps2: 0 };

describe("the car's own motion", () => {
  it("is unknown until it is given", () => {
    expect(after()).toMatchObject(UNKNOWN);
  });

  it.each([0, 20, 150])("is taken as given at %s m/s", (speedMps) => {
    const state = { speedMps, accelMps2: -3 };
    expect(after(state)).toMatchObject({ known: true, ...state });
  });

  it.each([-0.01, 150.01, NaN, Infinity, "20", undefined])(
    "is forgotten when the speed is %s",
    (speedMps) => {
      expect(after({ speedMps: 20, accelMps2: -3 }, { speedMps })).toMatchObject(UNKNOWN);
    },
  );

  it("has its acceleration limited to 12 m/s² either way", () => {
    const limited = [-50, -11.9, 11.9, 50].map((accelMps2) => after({ speedMps: 9, accelMps2 }));
    expect(limited.map(({ accelMps2 }) => accelMps2)).toEqual([-12, -11.9, 11.9, 12]);
  });

  it.each([undefined, NaN, Infinity])(
    "has an acceleration of %s replaced by smoothed differences of speed",
    (accelMps2) => {
      const slowing = times(60, (cycle) => ({ speedMps: 20 - cycle / 4, accelMps2 }));
      const estimates = [1, 2, 3, 60].map((n) => after(...slowing.slice(0, n)).accelMps2);
      expect(estimates).toEqual([0, -1, -1.8, -5].map((value) => expect.closeTo(value, 4)));
    },
  );

  it("takes no difference across a gap in the signal", () => {
    expect(after({ speedMps: 20 }, undefined, { speedMps: 10 }).accelMps2).toBe(0);
  });
});

describe("a signal that jumps", () => {
  const watch = (stateAt) => {
    const motion = new EgoMotion();
    return times(100, (cycle) => {
      motion.update(stateAt(cycle));
      const distrusts = motion.speedCheck.distrusts || motion.yawRateCheck.distrusts;
      return { ...motion, distrusts };
    });
  };
  const stepping = (field, by) => (cycle) => {
    const state = { speedMps: 20, accelMps2: -1, yawRateRadps: 0 };
    return cycle < 10 ? state : { ...state, [field]: state[field] + by };
  };

  it.each([
    ["speedMps", 1.7, 1.8],
    ["speedMps", -2.05, -2.15],
    ["yawRateRadps", 0.075, 0.085],
    ["yawRateRadps", -0.075, -0.085],
  ])("in %s is believed at a step of %s, and not of %s", (field, small, large) => {
    expect([small, large].map((by) => watch(stepping(field, by))[10].distrusts)).toEqual([
      false,
      true,
    ]);
  });

  it("keeps its last value for 1.3 s", () => {
    const seen = watch(stepping("speedMps", 4.1));
    expect(seen[34]).toMatchObject({ distrusts: true, speedMps: 20, accelMps2: 0 });
    expect(seen[37]).toMatchObject({ distrusts: false, speedMps: 24.1, accelMps2: -1 });
  });

  it("moves on as far as the car could have, if it is still out of reach after that", () => {
    const seen = watch(stepping("speedMps", 12));
    expect([seen[40].speedMps, seen[70].speedMps]).toEqual([26.5, 32]);
  });

  it("gives no acceleration when it is believed again", () => {
    const seen = watch((cycle) => ({ speedMps: cycle < 10 ? 20 : 24 }));
    expect(new Set(seen.map(({ accelMps2 }) => accelMps2))).toEqual(new Set([0]));
  });

  it("is not distrusted across a gap", () => {
    const seen = watch((cycle) => (cycle === 11 ? undefined : stepping("speedMps", 9)(cycle)));
    expect([seen[11].speedMps, seen[12].speedMps]).toEqual([0, 29]);
  });
});

it.each([undefined, NaN, 2.1, -2.1, "0"])("a yaw rate of %s is none", (yawRateRadps) => {
  expect(after({ speedMps: 9, yawRateRadps: 0.1 }, { speedMps: 9, yawRateRadps })).toMatchObject({
    hasYawRate: false,
    yawRateRadps: 0,
  });
});
