import { describe, expect, it } from "vitest";
import { scriptEndS, unbrakedGapM } from "../../../src/lib/sim/motion/script.js";
import { distanceAt, SpeedFollower } from "../../../src/lib/sim/motion/speed-profile.js";

const leadSpeeds = [
  [2, 20],
  [4, 10],
  [6, 14],
];
const lead = { gapM: 30, speeds: leadSpeeds };

describe("a speed profile", () => {
  it.each([
    [1, 20, 0, 20],
    [2, 20, -5, 40],
    [3, 15, -5, 57.5],
    [5, 12, 2, 81],
    [8, 14, 0, 122],
  ])("at %s s gives %s m/s, %s m/s² and %s m", (timeS, ...expected) => {
    const motion = new SpeedFollower(leadSpeeds);
    motion.moveTo(timeS);
    expect([motion.speedMps, motion.accelMps2 + 0, distanceAt(leadSpeeds, timeS)]).toEqual(
      expected,
    );
  });
});

describe("an encounter", () => {
  it("counts its gap from when the lead appears", () => {
    expect(unbrakedGapM(lead, 20, 5)).toBe(11);
    expect(unbrakedGapM({ ...lead, appearsS: 3 }, 20, 5)).toBe(13.5);
  });

  it("has a script that ends with the lead's last move, or when it leaves", () => {
    const changes = [
      {},
      { appearsS: 7 },
      { laneChanges: [{ startS: 8, toLateralM: 2, peakLateralMps: Math.PI }] },
      { leavesS: 3 },
    ];
    expect(changes.map((change) => scriptEndS({ ...lead, ...change }))).toEqual([6, 7, 9, 3]);
  });
});
