import { describe, expect, it } from "vitest";
import { NOISELESS } from "../../../src/lib/sim/sensors/settings.js";
import { correlation, mean, sd, share } from "../moments.js";
import { observe } from "./observe.js";

const CYCLES = 60_000;
const LEAD = { rangeM: 50, closingMps: 4, confidence: 0.95 };

const cycles = observe(LEAD, CYCLES);
const leadIn = (stream, sensor) =>
  stream.map((reports) => reports.find((r) => r.sensor === sensor && r.confidence === 0.95));

/** Each ghost's reports. Its confidence is a random real number, and so names it. */
function ghostsIn(stream) {
  const ghosts = new Map();
  for (const report of stream.flat().filter(({ confidence }) => confidence !== 0.95)) {
    ghosts.set(report.confidence, [...(ghosts.get(report.confidence) ?? []), report]);
  }
  return [...ghosts.values()];
}

const gapsIn = (reports) =>
  reports
    .map((report) => (report ? " " : "x"))
    .join("")
    .match(/x+/g)
    .map(({ length }) => length);

const expectWithin = (actual, expected, fraction) =>
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(fraction);

describe.each([
  ["radar", 0.8, 0.6, 0.02, 0.03],
  ["camera", 1.6, 1.2, 0.03, 0.012],
])("the %s", (sensor, rangeSdM, rateSdMps, dropoutChance, ghostChance) => {
  const reports = leadIn(cycles, sensor);
  const ghosts = ghostsIn(cycles).filter(([first]) => first.sensor === sensor);

  it(`has unbiased, independent noise of ${rangeSdM} m and ${rateSdMps} m/s`, () => {
    const ranges = reports.filter(Boolean).map(({ rangeM }) => rangeM);
    const rates = reports.filter(Boolean).map(({ rangeRateMps }) => rangeRateMps);
    expect([mean(ranges), mean(rates)]).toEqual([expect.closeTo(50, 1), expect.closeTo(-4, 1)]);
    expectWithin(sd(ranges), rangeSdM, 0.015);
    expectWithin(sd(rates), rateSdMps, 0.015);
    expect(Math.abs(correlation(ranges, rates))).toBeLessThan(0.02);
    expect(Math.abs(correlation(ranges.slice(1), ranges.slice(0, -1)))).toBeLessThan(0.02);
  });

  it(`drops out with a chance of ${dropoutChance}, for 1, 2 or 3 cycles, at times back to back`, () => {
    const gaps = gapsIn(reports);
    expectWithin(gaps.length / reports.filter(Boolean).length, dropoutChance, 0.12);
    for (const length of [1, 2, 3])
      expectWithin(
        share(gaps, (gap) => gap === length),
        1 / 3,
        0.18,
      );
    expect(share(gaps, (gap) => gap > 3)).toBeGreaterThan(0);
    expect(share(gaps, (gap) => gap > 3)).toBeLessThan(1.5 * dropoutChance);
  });

  it(`starts a ghost with a chance of ${ghostChance}, for 1 or 2 cycles`, () => {
    expectWithin(ghosts.length / CYCLES, ghostChance, 0.15);
    expect(new Set(ghosts.map(({ length }) => length))).toEqual(new Set([1, 2]));
    expectWithin(mean(ghosts.map(({ length }) => length)), 1.5, 0.05);
  });

  it("adds its range noise to a ghost in each cycle", () => {
    const steps = ghosts.filter(({ length }) => length === 2).map(([a, b]) => b.rangeM - a.rangeM);
    expectWithin(sd(steps), Math.SQRT2 * rangeSdM, 0.15);
  });

  it("never sees the lead when its dropout chance is 1", () => {
    const stream = observe(LEAD, 100, { ...NOISELESS, [`${sensor}DropoutChance`]: 1 });
    expect(stream.flat().map((report) => report.sensor === sensor)).toEqual(Array(100).fill(false));
  });
});

describe("the sensors", () => {
  it("drop out independently, unless given a common cause", () => {
    const lossesAgree = (stream) =>
      correlation(...["radar", "camera"].map((s) => leadIn(stream, s).map((r) => Number(!r))));
    expect(Math.abs(lossesAgree(cycles))).toBeLessThan(0.025);
    const shared = observe(LEAD, 2000, { ...NOISELESS, sharedDropoutChance: 0.05 });
    expect(lossesAgree(shared)).toBeCloseTo(1, 9);
  });

  it.each([
    ["rangeM", 5, 120],
    ["rangeRateMps", -10, 10],
    ["confidence", 0.05, 0.45],
  ])("draw a ghost's %s uniformly from %s to %s", (field, min, max) => {
    const ghosts = observe(null, 3000, { ...NOISELESS, radarGhostChance: 1, ghostMaxCycles: 1 });
    const places = ghosts.map(([ghost]) => (ghost[field] - min) / (max - min));
    expect(Math.min(...places)).toSatisfy((least) => least >= 0 && least < 0.005);
    expect(Math.max(...places)).toSatisfy((most) => most <= 1 && most > 0.995);
    expectWithin(mean(places), 0.5, 0.05);
  });

  it("give ghosts the ids 1 to 8, the lead's among them", () => {
    const ids = new Set(ghostsIn(cycles).map(([ghost]) => ghost.objectId));
    expect(ids).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8]));
    expect(ids).toContain(leadIn(cycles, "radar").find(Boolean).objectId);
  });

  it("clamp the reported range at 0", () => {
    const reports = leadIn(observe({ ...LEAD, rangeM: 0 }, 2000), "camera").filter(Boolean);
    expect(Math.min(...reports.map(({ rangeM }) => rangeM))).toBe(0);
    expectWithin(
      share(reports, ({ rangeM }) => rangeM === 0),
      0.5,
      0.1,
    );
  });

  it("report the truth and nothing else when noiseless", () => {
    const truth = { objectId: 1, rangeM: 50, rangeRateMps: -4, confidence: 0.95 };
    const both = ["radar", "camera"].map((sensor) => ({ sensor, ...truth }));
    expect(observe(LEAD, 500, NOISELESS)).toEqual(Array(500).fill(both));
    expect(observe(null, 500, NOISELESS).flat()).toEqual([]);
  });

  it("repeat for a seed, and differ for another", () => {
    expect(observe(LEAD, 200)).toEqual(cycles.slice(0, 200));
    expect(observe(LEAD, 200, {}, { seed: 2 })).not.toEqual(cycles.slice(0, 200));
  });
});
