import { describe, expect, test } from "vitest";
import { LooseFiles } from "../../src/lib/openscenario/loose-files.js";
import { OpenScenario } from "../../src/lib/openscenario/open.js";
import { among, APPROACH, open, range, together, variation } from "./fixture.js";

const casesOf = (axes, { sample, seed, ...choices } = {}) =>
  open(variation("approach.xosc", ...axes), choices).variation({ sample, seed }).cases;
const valuesOf = (cases) =>
  [...cases.combinations].map((index) => Object.values(cases.parametersAt(index)));

describe("a variation", () => {
  test("is the product of its axes, less what breaks a constraint", () => {
    const cases = casesOf([among("speed", 10, 40, 30), range("gap", 0.1, 0.3, 0.1)]);
    expect(cases).toMatchObject({ total: 9, leftOut: 3 });
    expect(valuesOf(cases).join(" ")).toBe("10,0.1 10,0.2 10,0.3 30,0.1 30,0.2 30,0.3");
    expect(cases.at(6)).toMatchObject({ name: "test.xosc#7", encounter: { egoSpeedMps: 30 } });
  });

  test("lets --set replace an axis, or choose among value sets", () => {
    const sets = together({ speed: 10, gap: 50 }, { speed: 20, gap: 90 });
    expect(
      valuesOf(casesOf([among("speed", 10, 20), among("gap", 5, 6)], { set: ["speed=7"] })),
    ).toEqual([
      [7, 5],
      [7, 6],
    ]);
    expect(valuesOf(casesOf([sets], { set: ["speed=20.0"] }))).toEqual([[20, 90]]);
    expect(() => casesOf([sets], { set: ["speed=15"] })).toThrow("has no set with the values");
  });

  test("is sampled evenly, by seed, from the cases that are allowed", () => {
    const drawn = (seed) =>
      valuesOf(casesOf([range("speed", 21, 40, 1)], { sample: 3, seed })).flat();
    const counts = Array(10).fill(0);
    for (let seed = 0; seed < 200; seed++) for (const speed of drawn(seed)) counts[speed - 21]++;
    expect(counts.reduce((sum, count) => sum + count)).toBe(600);
    expect(counts).toHaveLength(10);
    expect(Math.min(...counts)).toBeGreaterThan(40);
    expect(drawn(5)).toEqual(drawn(5));
  });

  test("names the case that cannot be played, before any is run", () => {
    expect(() => casesOf([among("gap", 50, 60, 9000)])).toThrow(/^test.xosc#3: .*off a road/);
  });

  test("is a scenario when it has one combination", () => {
    const file = (...gaps) => open(variation("approach.xosc", among("gap", ...gaps)));
    expect(file(50).scenario().words).toEqual(["--scenario", "approach.xosc", "--set", "gap=50"]);
    expect(() => file(50, 60).scenario()).toThrow("has 2 combinations");
  });
});

describe("files that have lost their folders", () => {
  const loose = {
    "approach.xosc": APPROACH["approach.xosc"],
    "cars.xosc": APPROACH["catalogs/cars.xosc"],
  };
  const opening = (more) => () =>
    new OpenScenario(
      "approach.xosc",
      new LooseFiles(new Map(Object.entries({ ...loose, ...more }))),
    ).scenario();
  const road = APPROACH["roads/road.xodr"];

  test("are matched by name", () => {
    expect(opening({ "Road.xodr": road })().encounter.storyboard.entities[1].widthM).toBe(2.2);
    expect(opening({ "a/road.xodr": "", "b/roads/road.xodr": road })).not.toThrow();
  });

  test("are asked for when missing, and never guessed between", () => {
    expect(opening({})).toThrow("road.xodr is not among the files");
    expect(opening({ "a/road.xodr": road, "b/road.xodr": road })).toThrow(
      "could be a/road.xodr or b/road.xodr",
    );
  });
});
