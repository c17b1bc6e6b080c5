import { describe, expect, it } from "vitest";
import { resolveTable } from "../../src/lib/guardian/setting-table.js";
import { CAR_SETTINGS } from "../../src/lib/sim/road/car.js";
import { cutIn, cutInLimitS, cutOut } from "../../src/lib/sim/scenarios/cutting.js";
import { brakingLeadEncounter, steadyLeadEncounter } from "../../src/lib/sim/scenarios/rear-end.js";
import { World } from "../../src/lib/sim/world.js";

function after(cycles, encounter, ...answer) {
  const world = new World(encounter, resolveTable(CAR_SETTINGS));
  for (let cycle = 0; cycle < cycles; cycle++) world.advance(answer[0] ?? "NoAction", answer[1]);
  return world;
}

const contactIn = (world) => world.timeToContactS(world.traffic.objects[0]);
const ccrb = brakingLeadEncounter({ speedKph: 50, gapM: 12, decelMps2: 6 });

describe("the world", () => {
  it("follows steadily for 3 s, and then lets the lead brake", () => {
    expect(contactIn(after(59, ccrb))).toBe(Infinity);
    expect(contactIn(after(60, ccrb))).toBeCloseTo(2, 6);
    expect(after(80, ccrb).look().lead).toMatchObject({
      rangeM: expect.closeTo(9, 6),
      closingMps: expect.closeTo(6, 6),
    });
  });

  it("stops at contact, with the closing speed of the impact", () => {
    const world = after(200, ccrb);
    expect(world.leastGapM).toBe(0);
    expect(world.look().lead).toMatchObject({ rangeM: 0, closingMps: expect.closeTo(12.03, 1) });
  });

  it("keeps the least gap, which comes when the speeds match", () => {
    // Closing at 10 m/s from 20 m: 2 m of dead time, 3.4056 m of ramp, and 8.38² / 18 m.
    const world = after(100, steadyLeadEncounter(72, 36, 2), "Brake");
    expect(world.leastGapM).toBeCloseTo(20 - 2 - 3.4056 - 8.38 ** 2 / 18, 2);
    expect(world.gapM).toBeGreaterThan(30);
  });

  it("has a lead only from when it appears, at its gap, until it leaves", () => {
    const encounter = steadyLeadEncounter(72, 36, 2, { appearsS: 1, leavesS: 2 });
    const gaps = [19, 20, 39, 40].map((cycles) => after(cycles, encounter).gapM);
    expect(gaps).toEqual([Infinity, 20, expect.closeTo(10.5, 6), Infinity]);
    expect(after(100, encounter).leastGapM).toBeCloseTo(10.1, 1);
  });

  it("brakes as hard as it is asked to, up to the car's limit", () => {
    const peaks = [2, 20].map((askedMps2) => after(30, ccrb, "Brake", askedMps2).car.peakDecelMps2);
    expect(peaks).toEqual([2, 9]);
  });
});

describe("contact", () => {
  const leastGapM = (details) => after(200, steadyLeadEncounter(36, 0, 2, details)).leastGapM;

  it("is boxes overlapping, by however little", () => {
    expect([1.763, -1.763, 1.764].map((lateralM) => leastGapM({ lateralM }))).toEqual([
      0,
      0,
      Infinity,
    ]);
    expect(leastGapM({ lateralM: 2.1, widthM: 2.5 })).toBe(0);
  });

  it("never comes with a harmless object", () => {
    expect(leastGapM({ objectClass: "harmless" })).toBe(Infinity);
  });

  it.each([
    ["front", steadyLeadEncounter(36, 0, 2, { lateralM: 1.7 })],
    ["left", cutIn({ speedKph: 80, slowerKph: 10, side: 1, peakLateralMps: 0.7, ttcS: 0.2 })],
    ["right", cutIn({ speedKph: 80, slowerKph: 10, side: -1, peakLateralMps: 0.7, ttcS: 0.2 })],
    ["front", cutIn({ speedKph: 80, slowerKph: 30, side: 1, peakLateralMps: 2, ttcS: 1 })],
  ])("knows that it was on the car's %s", (side, encounter) => {
    expect(after(400, encounter).contact.side).toBe(side);
  });

  it("can come from the side, and is projected to", () => {
    const late = cutIn({ speedKph: 80, slowerKph: 10, side: 1, peakLateralMps: 0.7, ttcS: 0.2 });
    const world = after(400, late);
    expect([world.gapM, world.lead.lateralM]).toEqual([0, expect.closeTo(1.76, 1)]);
    expect(world.lead.gapM).toBeLessThan(-1);
    expect(contactIn(after(Math.floor(world.timeS * 20) - 20, late))).toBeCloseTo(1.05, 0);
  });
});

describe("a lane change", () => {
  const changing = cutIn({
    speedKph: 80,
    slowerKph: 18,
    side: -1,
    peakLateralMps: Math.PI / 2,
    ttcS: 9,
  });
  const at = (timeS) => after(timeS * 20, changing).traffic.objects[0];

  it("is half a cosine, with its peak speed in the middle", () => {
    expect([3, 4.75, 6.5].map((timeS) => [at(timeS).lateralM, at(timeS).lateralMps])).toEqual(
      [
        [-3.5, 0],
        [-1.75, Math.PI / 2],
        [0, 0],
      ].map((pair) => pair.map((value) => expect.closeTo(value, 6))),
    );
    expect(after(0, changing).traffic.endS).toBe(6.5);
  });

  it("cuts in at the TTC asked for when its near side is 0.3 m inside the lane", () => {
    const intruding = Array.from({ length: 100 }, (_, cycle) => at(cycle / 20)).find(
      ({ lateralM }) => -lateralM - 1.712 / 2 <= 1.75 - 0.3,
    );
    expect(intruding.gapM / 5).toBeCloseTo(9, 1);
    expect(cutInLimitS(6)).toBe(0.85);
  });
});

describe("the view from the car", () => {
  it("hides an object while the line to its centre passes through a nearer one", () => {
    const leaving = cutOut({ speedKph: 72, headwayS: 1.5, ttcS: 3, peakLateralMps: 2, side: 1 });
    const first = Array.from({ length: 100 }, (_, cycle) => after(cycle, leaving)).findIndex(
      (world) => world.look().views[1].exposed,
    );
    const asideM = [first - 1, first].map(
      (cycles) => after(cycles, leaving).look().views[0].lateralM,
    );
    expect(asideM[0]).toBeLessThan(0.856);
    expect(asideM[1]).toBeGreaterThan(0.856);
  });

  it("puts a car in the lane of a bend off to the side, with its range along the heading", () => {
    const bend = (curvaturePerM, lateralM) =>
      after(0, { ...steadyLeadEncounter(72, 0, 5, { lateralM }), curvaturePerM }).look().views[0];
    const near = (values) =>
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 6)]),
      );
    const [sin, cos] = [Math.sin(0.4), Math.cos(0.4)];
    expect(bend(1 / 250, 0)).toMatchObject(
      near({ rangeM: 250 * sin, lateralM: 250 - 250 * cos, closingMps: 20 * cos }),
    );
    expect(bend(-1 / 250, 3.5)).toMatchObject(
      near({ rangeM: 253.5 * sin, lateralM: 253.5 * cos - 250 }),
    );
  });

  it("gives a closing speed on a bend that is the rate at which the range falls", () => {
    const encounter = {
      ...cutIn({ speedKph: 80, slowerKph: 30, side: 1, peakLateralMps: 2, ttcS: 6 }),
      curvaturePerM: 1 / 100,
    };
    const [before, now, next] = [85, 86, 87].map(
      (cycles) => after(cycles, encounter).look().views[0],
    );
    expect(now.closingMps).toBeCloseTo((before.rangeM - next.rangeM) / 0.1, 2);
  });
});
