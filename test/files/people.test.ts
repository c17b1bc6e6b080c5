import { describe, expect, it } from "vitest";
import { acceptanceSuite } from "../../src/lib/evaluate/rows.js";
import { playRun } from "../../src/lib/evaluate/trace.js";
import { parseScenario } from "../../src/lib/files/scenario-file.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { benchNamed, scored } from "../evaluate/simulate.js";

const parse = (object, more) =>
  parseScenario(
    "a.json",
    JSON.stringify({ version: 1, egoSpeedKph: 45, preset: "road", objects: [object], ...more }),
  );
const WALKER = {
  name: "adult",
  kind: "adult",
  gapM: 75,
  lateralM: -4,
  crossing: { speedKph: 5, runUpM: 1.5 },
};
const crossing = (changes) => ({ ...WALKER, crossing: { ...WALKER.crossing, ...changes } });
const framesOf = (scenario) => playRun(scenario, 1, benchNamed("silent")).frames;

describe("a scenario file", () => {
  it.each([
    ["fmvss-127-pedestrian/right-50-45", WALKER],
    ["fmvss-127-pedestrian/right-50-dark-45", { ...WALKER, dark: true }],
    ["fmvss-127-pedestrian/right-25-45", crossing({ atLateralM: -0.45375, atS: 6 })],
    [
      "un-r152-vru/cyclist-45",
      {
        name: "cyclist",
        kind: "cyclist",
        gapM: 75,
        lateralM: -25,
        hiddenBeyondM: 17,
        crossing: { speedKph: 15 },
      },
    ],
  ])("can be the cell %s", (name, object) => {
    const rounded = (frames) =>
      JSON.stringify(frames, (_, value) => (typeof value === "number" ? +value.toFixed(6) : value));
    expect(rounded(framesOf(parse(object)))).toBe(rounded(framesOf(scenarioNamed(name))));
  });

  it("times a crossing for the car's arrival, when the person also goes along the road or appears late", () => {
    const frames = framesOf(
      parse({ ...WALKER, gapM: 50, appearsS: 1, speeds: [{ timeS: 0, speedKph: 9 }] }),
    );
    expect(frames[120].objects[0]).toMatchObject({
      rangeM: expect.closeTo(0, 6),
      lateralM: expect.closeTo(0, 6),
    });
  });

  it("has road sensors if it has a person, unless it says otherwise", () => {
    const presetOf = (object, preset) => parse(object, { preset }).preset;
    const car = { ...WALKER, kind: "car" };
    expect([presetOf(WALKER), presetOf(WALKER, "basic"), presetOf(car)]).toEqual([
      "road",
      "basic",
      undefined,
    ]);
  });

  it("is remarked on if it asks for no contact, and doing nothing has none", () => {
    const remarksOf = (object, more) =>
      [...scored(acceptanceSuite([parse(object, more)]), benchNamed("silent"), 1).remarks].join();
    const gone = crossing({ atS: 1 });
    expect(remarksOf(gone)).toContain("a car that never brakes touches nothing");
    expect([remarksOf(WALKER), remarksOf(gone, { expect: "no-brake" })]).toEqual(["", ""]);
  });

  it("has the true gap to someone from when they head for the path", () => {
    const frames = framesOf(parse(WALKER));
    const first = frames.find(({ truth }) => truth);
    expect(first.objects[0].lateralM).toBeCloseTo(-4, 1);
    expect(first.timeS + first.truth.ttcS).toBeCloseTo(6, 6);
    expect(first.timeS).toBeCloseTo(2.05, 6);
  });

  it("lets a car cross, and anyone stop", () => {
    const [car] = framesOf(
      parse({ ...crossing({ stop: { lateralM: -3 } }), kind: "car", lateralM: -9 }),
    ).at(-1).objects;
    expect(car).toMatchObject({
      widthM: 4.023,
      lateralM: expect.closeTo(-3, 6),
      objectClass: "vehicle",
    });
  });

  it.each([
    [{ ...WALKER, lateralM: undefined }, "a crossing starts from lateralM"],
    [{ ...WALKER, laneChanges: [] }, "a crossing or laneChanges, not both"],
    [crossing({ runUpM: 4.1 }), "runUpM goes past its atLateralM"],
    [crossing({ stop: { lateralM: -2 } }), "stop must be on its way"],
    [crossing({ stop: { lateralM: -7 } }), "stop must be on its way"],
    [{ ...WALKER, gapM: -9 }, "give the crossing an atS"],
    [{ ...WALKER, speeds: [{ timeS: 0, speedKph: 45 }] }, "give the crossing an atS"],
    [{ ...WALKER, kind: "car", dark: true }, "the dark changes nothing"],
    [crossing({ speedKph: 0 }), "speedKph"],
  ])("refuses what makes no sense, case %#", (object, cause) => {
    expect(() => parse(object)).toThrow(cause);
  });
});
