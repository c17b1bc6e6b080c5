import { describe, expect, it } from "vitest";
import { distanceAt, scriptEndS, unbrakedGapM } from "../../src/lib/sim/encounter.js";
import { LeadMotion } from "../../src/lib/sim/lead-motion.js";

const leadSpeeds = [
  [2, 20],
  [4, 10],
  [6, 14],
];
const encounter = { egoSpeedMps: 20, gapM: 30, leadSpeeds };

describe("a speed profile", () => {
  it.each([
    [1, 20, 0, 20],
    [2, 20, -5, 40],
    [3, 15, -5, 57.5],
    [5, 12, 2, 81],
    [8, 14, 0, 122],
  ])("at %s s gives %s m/s, %s m/s² and %s m", (timeS, ...expected) => {
    const motion = new LeadMotion(leadSpeeds);
    motion.moveTo(timeS);
    expect([motion.speedMps, motion.accelMps2 + 0, distanceAt(leadSpeeds, timeS)]).toEqual(
      expected,
    );
  });
});

describe("an encounter", () => {
  it("counts its gap from when the lead appears", () => {
    expect(unbrakedGapM(encounter, 5)).toBe(11);
    expect(unbrakedGapM({ ...encounter, leadAppearsS: 3 }, 5)).toBe(13.5);
  });

  it("has a script that ends with the lead's last move, or when it leaves", () => {
    const changes = [{}, { leadAppearsS: 7 }, { untilS: 9 }, { leadLeavesS: 3 }];
    expect(changes.map((change) => scriptEndS({ ...encounter, ...change }))).toEqual([6, 7, 9, 3]);
  });
});
