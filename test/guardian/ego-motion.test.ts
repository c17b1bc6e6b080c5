import { describe, expect, it } from "vitest";
import { EgoMotion } from "../../src/lib/guardian/ego-motion.js";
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

describe("the car's path", () => {
  const turning = (yawRateRadps, speedMps = 20) => ({ speedMps, yawRateRadps });

  it("is the circle that its yaw rate gives, either way", () => {
    for (const side of [1, -1]) {
      const motion = after(turning(0.08 * side));
      expect(motion.pathLateralM(250 * Math.sin(0.4))).toBeCloseTo(
        side * 250 * (1 - Math.cos(0.4)),
      );
      expect(motion.pathSlope(250 * Math.sin(0.4))).toBeCloseTo(side * Math.tan(0.4));
      expect(motion.pathSlope(1000)).toBeCloseTo(side * 2.065);
    }
  });

  it("follows a change of yaw rate smoothly", () => {
    expect(after(turning(0.1), turning(0.2)).curvaturePerM).toBeCloseTo(0.006, 9);
  });

  it("does not curl up at a crawl", () => {
    expect(after(turning(0.01, 0)).curvaturePerM).toBe(0.005);
  });

  it.each([undefined, NaN, 2.1, -2.1, "0"])(
    "is straight and unknown at a yaw rate of %s",
    (yaw) => {
      expect(after(turning(0.1), turning(yaw))).toMatchObject({
        knowsPath: false,
        curvaturePerM: 0,
      });
    },
  );
});
