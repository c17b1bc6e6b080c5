import { describe, expect, it } from "vitest";
import { resolveTable } from "../../src/lib/guardian/setting-table.js";
import { CAR_SETTINGS } from "../../src/lib/sim/car.js";
import { brakingLeadEncounter, steadyLeadEncounter } from "../../src/lib/sim/rear-end.js";
import { World } from "../../src/lib/sim/world.js";

function after(cycles, encounter, decision = "NoAction") {
  const world = new World(encounter, resolveTable(CAR_SETTINGS));
  for (let cycle = 0; cycle < cycles; cycle++) world.advance(decision);
  return world;
}

const ccrb = brakingLeadEncounter({ speedKph: 50, gapM: 12, decelMps2: 6 });

describe("the closed-loop world", () => {
  it("follows steadily for 3 s, and then lets the lead brake", () => {
    expect(after(59, ccrb).timeToContactS).toBe(Infinity);
    expect(after(60, ccrb).timeToContactS).toBeCloseTo(2, 6);
    expect(after(80, ccrb).lead).toMatchObject({
      rangeM: expect.closeTo(9, 6),
      closingMps: expect.closeTo(6, 6),
    });
  });

  it("stops at contact, with the closing speed of the impact", () => {
    const world = after(200, ccrb);
    expect(world.leastGapM).toBe(0);
    expect(world.lead).toMatchObject({ rangeM: 0, closingMps: expect.closeTo(12.03, 1) });
  });

  it("keeps the least gap, which comes when the speeds match", () => {
    // Closing at 10 m/s from 20 m: 2 m of dead time, 3.4056 m of ramp, and 8.38² / 18 m.
    const world = after(100, steadyLeadEncounter(72, 36, 2), "Brake");
    expect(world.leastGapM).toBeCloseTo(20 - 2 - 3.4056 - 8.38 ** 2 / 18, 2);
    expect(world.lead.rangeM).toBeGreaterThan(30);
  });

  it("has a lead only from when it appears, at its gap, until it leaves", () => {
    const encounter = { ...steadyLeadEncounter(72, 36, 2), leadAppearsS: 1, leadLeavesS: 2 };
    const ranges = [19, 20, 39, 40].map((cycles) => after(cycles, encounter).lead?.rangeM);
    expect(ranges).toEqual([undefined, 20, expect.closeTo(10.5, 6), undefined]);
    expect(after(100, encounter)).toMatchObject({
      leastGapM: expect.closeTo(10.1, 1),
      timeToContactS: Infinity,
    });
  });
});
