import { expect, it } from "vitest";
import { INPUTS_SUITE, ROAD_SUITE } from "../../../src/lib/evaluate/rows.js";
import { actorsOf, encounterOf } from "../../../src/lib/sim/scenarios/scenario.js";
import { playing, runOf } from "../../evaluate/simulate.js";
import { times } from "../../guardian/drive.js";

// name, own speed in km/h, actors, target, and whether a car that never brakes touches something
const TABLE = [
  ["overlap", [10, 100], 2, "at least 0.995", true],
  ["braking-lead", [30, 130], 2, "at least 0.995", true],
  ["close-and-hard", [50, 50], 2, "at least 0.995", true],
  ["panic-stop", [130, 130], 2, "at least 0.9", true],
  ["cut-in", [40, 120], 2, "at least 0.98", true],
  ["cut-out", [30, 70], 3, "at least 0.99", true],
  ["warn-first", [50, 100], 2, "at least 0.95", true],
  ["passing-close", [20, 100], 2, "at most 0.005", false],
  ["next-lane-brakes", [40, 130], 2, "at most 0.005", false],
  ["plate", [50, 100], 2, "at most 0.005", false],
  ["brake-tap", [110, 110], 2, "at most 0.2", false],
  ["bend-own-lane", [30, 80], 2, "at least 0.99", true],
  ["bend-next-lane", [30, 80], 2, "at most 0.01", false],
  ["wide-lead", [20, 70], 2, "at least 0.99", true],
  ["narrow-neighbour", [20, 70], 2, "at most 0.01", false],
  ["crowded", [20, 60], 14, "at least 0.995", true],
  ["radar-blind", [30, 80], 2, "at least 0.95", true],
  ["camera-blind", [30, 80], 2, "at least 0.95", true],
  ["stated-age", [30, 80], 2, "at least 0.98", true],
  ["stated-error", [30, 80], 2, "at least 0.98", true],
  ["low-confidence", [50, 100], 2, "at most 0.02", false],
  ["modest-confidence", [30, 80], 2, "at least 0.98", true],
  ["quiet-without-radar", [30, 130], 2, "at most 0.05", false],
  ["quiet-without-camera", [30, 130], 2, "at most 0.05", false],
  ["both-blind", [30, 130], 2, "at most 0.02", false],
  ["narrow-lead", [20, 70], 2, "at least 0.95", true],
  ["tight-bend", [20, 50], 2, "at least 0.95", true],
  ["driver-brakes-lightly", [30, 80], 3, "at least 0.98", true],
  ["at-rest", [0, 0], 2, "at most 0.02", false],
  ["any-order", [20, 60], 22, "at least 0.98", true],
  ["top-speed", [130, 145], 2, "at least 0.98", true],
  ["second-threat", [100, 100], 3, "at least 0.98", true],
];

const FAMILIES = [...ROAD_SUITE.scenarios, ...INPUTS_SUITE.scenarios];
const ROWS = [...ROAD_SUITE.rows, ...INPUTS_SUITE.rows].filter(({ kind }) => kind === "scenario");

const drawn = (name) =>
  times(1000, (seed) =>
    encounterOf(
      FAMILIES.find((one) => one.name.endsWith(`/${name}`)),
      seed,
    ),
  );
const span = (values, digits = 0) =>
  [Math.min(...values), Math.max(...values)].map((value) => Number(value.toFixed(digits)));

it("the families are these, with these speeds, actors and targets, on road sensors", () => {
  const actual = FAMILIES.map((family, index) => {
    const name = family.name.split("/")[1];
    const { bound, value } = ROWS[index].target;
    const touches = drawn(name)
      .slice(0, 30)
      .map((encounter) => runOf(encounter, playing({})).finish === "contact");
    const speeds = span(drawn(name).map(({ egoSpeedMps }) => egoSpeedMps * 3.6));
    return [name, speeds, actorsOf(family).length, `${bound} ${value}`, ...new Set(touches)];
  });
  expect(actual).toEqual(TABLE);
  expect(new Set(FAMILIES.map(({ preset }) => preset))).toEqual(new Set(["road"]));
});

it.each([
  ["overlap", ({ objects }) => objects[0].lateralM, [0, 1.4]],
  ["braking-lead", ({ objects }) => objects[0].lateralM, [0, 1.4]],
  ["passing-close", ({ objects }) => objects[0].lateralM, [2.3, 3.2]],
  ["wide-lead", ({ objects }) => 2 * objects[0].lateralM, [3.2, 3.7]],
  ["narrow-neighbour", ({ objects }) => objects[0].lateralM, [1.7, 2]],
  ["crowded", ({ objects }) => objects[12].lateralM, [0, 0.5]],
  ["cut-in", ({ objects }) => objects[0].lateralM, [3.5, 3.5]],
  ["cut-out", ({ objects }) => objects[0].laneChanges[0].toLateralM, [3.5, 3.5]],
  ["bend-next-lane", ({ objects }) => objects[0].lateralM, [3.5, 3.5]],
  ["bend-own-lane", ({ curvaturePerM }) => 0.01 / curvaturePerM, [2.5, 10]],
])("%s covers its range, to each side equally often", (name, read, range) => {
  const values = drawn(name).map(read);
  expect(span(values.map(Math.abs), 1)).toEqual(range);
  expect(values.filter((value) => value > 0).length / values.length).toBeCloseTo(0.5, 1);
});
