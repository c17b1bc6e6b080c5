import { describe, expect, test } from "vitest";
import { toJson } from "../../src/lib/files/json.js";
import { parseReference } from "../../src/lib/files/reference-file.js";
import { parseScenario } from "../../src/lib/files/scenario-file.js";
import { parseSettings } from "../../src/lib/files/settings-file.js";

// Users have files like these on disk. Add new ones, and never edit these.
const SETTINGS_V1 = `{"version": 1, "arbiter": {"warnTtcS": 3, "brakeTtcS": 1.5},
  "sensors": {"radarRangeSdM": 1.5, "cameraDropoutChance": 1}, "car": {"decelMps2": 7}}`;

const SCENARIO_V1 = `{"version": 1, "name": "van", "title": "A van stops", "egoSpeedKph": 72,
  "gapM": 30, "lead": {"appearsS": 1, "leavesS": 20,
  "speeds": [{"timeS": 2, "speedKph": 36}, {"timeS": 4, "speedKph": 0}]},
  "driver": {"reactionS": 1.2, "rampS": 0.2, "decelMps2": 4},
  "sensors": {"cameraDropoutChance": 1}, "expect": "alert"}`;

const REFERENCE_V1 = `{"version": 1, "arbiter": "guardian", "settings": {"car": {"decelMps2": 7}},
  "seed": 1, "checks": [
  {"row": "ends-in-brake", "label": "hard-braking", "successes": 999, "trials": 1000}]}`;

const changed = (text, changes) => JSON.stringify({ ...JSON.parse(text), ...changes });

describe("a settings file", () => {
  test("of version 1 opens", () => {
    expect(parseSettings("s.json", SETTINGS_V1)).toEqual({
      arbiter: { warnTtcS: 3, brakeTtcS: 1.5 },
      sensors: { radarRangeSdM: 1.5, cameraDropoutChance: 1 },
      car: { decelMps2: 7 },
    });
  });

  test("needs nothing but its version", () => {
    expect(parseSettings("s.json", '{"version": 1}')).toEqual({});
  });

  test.each([
    [{ version: 2 }, /s.json: version: must be 1/],
    [{ version: undefined }, /version: is missing/],
    [{ sensor: {} }, /Unrecognized key: "sensor"/],
    [{ arbiter: { warnTtcS: [3] } }, /arbiter.warnTtcS: must be a number/],
    [{ car: { decelMps2: "7" } }, /car: decelMps2 must be a number/],
    [{ sensors: null }, /sensors: settings must be an object/],
  ])("with %j is refused by name", (changes, message) => {
    expect(() => parseSettings("s.json", changed(SETTINGS_V1, changes))).toThrow(message);
  });

  test("that is not JSON is refused", () => {
    expect(() => parseSettings("s.json", '{"version": 1,}')).toThrow(/s.json is not valid JSON/);
  });
});

describe("a scenario file", () => {
  const standing = { timeS: 0, speedKph: 0 };

  test("of version 1 opens, in SI units", () => {
    expect(parseScenario("v.json", SCENARIO_V1)).toMatchObject({
      name: "van",
      title: "A van stops",
      encounter: {
        egoSpeedMps: 20,
        objects: [
          {
            name: "lead",
            gapM: 30,
            speeds: [
              [2, 10],
              [4, 0],
            ],
            appearsS: 1,
            leavesS: 20,
          },
        ],
      },
      driver: { reactionS: 1.2, rampS: 0.2, decelMps2: 4 },
      sensors: { cameraDropoutChance: 1 },
      expect: "alert",
    });
  });

  test("goes by its file's name, expects no contact, and when quiet lasts until a far lead is reached", () => {
    const file = { version: 1, egoSpeedKph: 36, gapM: 300, lead: { speeds: [standing] } };
    const scenario = parseScenario("far.json", JSON.stringify(file));
    expect(scenario).toMatchObject({ name: "far.json", expect: "no-contact" });
    const quiet = parseScenario("far.json", JSON.stringify({ ...file, expect: "no-alert" }));
    expect(quiet.encounter.untilS).toBeCloseTo(30, 0);
  });

  test("can describe traffic, a bend, the sensors and the car", () => {
    const laneChanges = [{ startS: 1, toLateralM: 0, peakLateralMps: 1 }];
    const own = {
      preset: "road",
      blind: { camera: { fromS: 2, announced: false } },
      car: { decelMps2: 5 },
      expect: "timely-brake",
    };
    const objects = [
      { name: "van", gapM: 9, lateralM: 3.5, widthM: 2, laneChanges },
      { kind: "plate", gapM: 50 },
    ];
    const text = JSON.stringify({
      version: 1,
      egoSpeedKph: 36,
      bend: { radiusM: 250, to: "right" },
      objects,
      ...own,
    });
    expect(parseScenario("t.json", text)).toMatchObject({
      ...own,
      encounter: {
        curvaturePerM: -0.004,
        objects: [
          { ...objects[0], lengthM: 4.023, speeds: [[0, 0]] },
          { name: "plate 2", widthM: 2.4, objectClass: "harmless" },
        ],
      },
    });
  });

  test.each([
    [{ gap: 3 }, /Unrecognized key: "gap"/],
    [{ gapM: 0 }, /gapM: /],
    [{ name: "cut-in" }, /name: a built-in scenario has this name/],
    [{ name: "=1+1" }, /name: use up to 80 letters/],
    [{ lead: { speeds: [standing, standing] } }, /lead.speeds: each timeS must be later/],
    [{ lead: { speeds: [standing], appearsS: 2, leavesS: 2 } }, /leavesS must be later/],
    [{ lead: { speeds: [{ timeS: 501, speedKph: 0 }] } }, /lead.speeds.0.timeS: /],
    [{ gapM: undefined }, /gapM: a lead needs its gap/],
    [{ lead: undefined }, /lead: give a lead/],
    [{ objects: [{ name: "lead", gapM: 5 }] }, /two objects have this name/],
    [{ car: { brakes: 1 } }, /car: unknown setting "brakes"/],
    [
      {
        objects: [
          {
            gapM: 5,
            laneChanges: [1, 2].map((at) => ({
              startS: at,
              toLateralM: 3 * at,
              peakLateralMps: 1,
            })),
          },
        ],
      },
      /car 2: a lane change starts before/,
    ],
    [{ sensors: { fog: 1 } }, /sensors: unknown setting "fog"/],
  ])("with %j is refused by name", (changes, message) => {
    expect(() => parseScenario("v.json", changed(SCENARIO_V1, changes))).toThrow(message);
  });
});

describe("a reference file", () => {
  test("of version 1 opens", () => {
    expect(parseReference("r.json", REFERENCE_V1).checks).toEqual([
      { row: "ends-in-brake", label: "hard-braking", successes: 999, trials: 1000 },
    ]);
  });

  test("opens even with a setting that no longer exists", () => {
    const settings = { arbiter: { retired: 1 } };
    expect(parseReference("r.json", changed(REFERENCE_V1, { settings })).settings).toEqual(
      settings,
    );
  });

  test("with more successes than trials is refused", () => {
    const text = REFERENCE_V1.replace("999", "1001");
    expect(() => parseReference("r.json", text)).toThrow(/checks.0: more successes than trials/);
  });
});

test("JSON spells out infinity and keeps null for n/a", () => {
  expect(toJson([Infinity, -Infinity, null, 1.5], 0)).toBe('["Infinity","-Infinity",null,1.5]');
});
