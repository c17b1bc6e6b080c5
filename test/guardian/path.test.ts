import { describe, expect, it } from "vitest";
import { Path } from "../../src/lib/guardian/track/path.js";
import { times } from "./drive.js";

function after(yawRatesRadps, { speedMps = 20, gyroOffsetRadps = 0 } = {}) {
  const path = new Path();
  for (const yawRateRadps of yawRatesRadps)
    path.update({ hasYawRate: yawRateRadps !== null, yawRateRadps, speedMps }, gyroOffsetRadps);
  return path;
}

describe("the car's path", () => {
  it.each([1, -1])("is the circle of a steady yaw rate, to side %s, with no doubt", (side) => {
    const path = after([0.08 * side, 0.08 * side]);
    const rangeM = 250 * Math.sin(0.4);
    expect(path.lateralM(rangeM)).toBeCloseTo(side * 250 * (1 - Math.cos(0.4)));
    expect(path.slope(rangeM)).toBeCloseTo(side * Math.tan(0.4));
    expect(path.slope(1000)).toBeCloseTo(side * 2.065);
    expect([path.doubtM(rangeM), path.lateralM(0), path.lateralM(-1)]).toEqual([0, 0, 0]);
  });

  it("follows a weave for half a second, and is doubted beyond", () => {
    // A peak of curvature of 0.001, which as a circle would be 5 m off at 100 m.
    const path = after(times(421, (cycle) => 0.02 * Math.sin((Math.PI * cycle) / 40)));
    expect(path.curvaturePerM).toBeCloseTo(0.001, 6);
    expect(path.lateralM(1) / 0.0005).toBeCloseTo(0.91, 2);
    expect(path.lateralM(100)).toBeCloseTo(0.55, 1);
    expect(path.doubtM(100)).toBeCloseTo(1.8, 1);
  });

  it("takes new steering for a bend, the longer it lasts", () => {
    const shareAfter = (cycles) => after([0, ...Array(cycles).fill(0.02)]).lateralM(100) / 5;
    expect([10, 40, 120].map(shareAfter)).toEqual(
      [0.3, 0.67, 0.96].map((x) => expect.closeTo(x, 1)),
    );
  });

  it("takes the gyro's offset off, and does not curl up at a crawl", () => {
    expect(after([0.03], { speedMps: 0, gyroOffsetRadps: 0.02 }).curvaturePerM).toBeCloseTo(
      0.005,
      9,
    );
  });

  it("is straight with no yaw rate, and starts afresh after that", () => {
    const lost = after([0, 0.1, null]);
    expect([lost.lateralM(50), lost.slope(50), lost.doubtM(50)]).toEqual([0, 0, 0]);
    expect(after([0, 0.1, null, 0.08])).toEqual(after([0.08]));
  });
});
