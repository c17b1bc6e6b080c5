import { describe, expect, it } from "vitest";
import { merged, parseAssignment, settingsAssigned } from "../../src/lib/tuning/assignments.js";
import { carFor, sensorsFor } from "../../src/lib/evaluate/bench.js";
import { GUARDIAN_SETTINGS } from "../../src/lib/guardian/settings.js";
import { caveatFor, headingOf } from "../../src/lib/report/heading.js";
import { benchNamed } from "./simulate.js";

describe("a bench", () => {
  it("needs no caveat with the default sensors and car, even when they are spelt out", () => {
    expect([caveatFor({}), caveatFor({ sensors: { radarRangeSdM: 0.8 } })]).toEqual([null, null]);
  });

  it("has a caveat that names each change from the preset in use", () => {
    const settings = { sensors: { radarRangeSdM: 0.1 }, car: { decelMps2: 6 } };
    expect(caveatFor(settings)).toBe(
      "Not the default sensors and car: radarRangeSdM 0.1, decelMps2 6.",
    );
    expect(caveatFor(settings, ["road"])).toBe("Not the default sensors and car: decelMps2 6.");
  });

  it("names its presets, and says when one replaces a scenario's own", () => {
    const scenarios = [{ name: "a" }, { name: "b", preset: "road", car: { decelMps2: 5 } }];
    expect(headingOf({ settings: {} }, scenarios)).toMatchObject({
      sensors: "basic and road",
      caveat: "b has a car of its own.",
    });
    expect(headingOf({ settings: {}, preset: "road" }, [{}])).toMatchObject({
      sensors: "road",
      caveat: "Not the default sensors: the road preset.",
    });
  });

  it("puts its changes over the preset, and a scenario's over both", () => {
    const bench = benchNamed("silent", {
      sensors: { radarReachM: 50, cameraReachM: 50 },
      car: { decelMps2: 5, deadTimeS: 1 },
    });
    const scenario = { preset: "road", sensors: { cameraReachM: 70 }, car: { decelMps2: 3 } };
    expect(sensorsFor(bench, scenario).settings).toMatchObject({
      radarLatencyS: 0.1,
      radarReachM: 50,
      cameraReachM: 70,
    });
    expect(sensorsFor({ ...bench, preset: "basic" }, scenario).settings.radarLatencyS).toBe(0);
    expect(carFor(bench, scenario)).toEqual({ decelMps2: 3, deadTimeS: 1, jerkMps3: 25 });
  });

  it.each([
    ["silent", { sensors: { radarGhostChance: 2 } }, "radarGhostChance"],
    ["silent", { car: { brakes: 2 } }, 'unknown setting "brakes"'],
    ["silent", { arbiter: { warnTtcS: 2 } }, "silent takes no settings"],
    ["guardian", { arbiter: { warnTtc: 2 } }, 'guardian: unknown setting "warnTtc"'],
  ])("of %s refuses %j by name", (name, settings, message) => {
    expect(() => benchNamed(name, settings)).toThrow(message);
  });
});

describe("an assignment", () => {
  it.each([
    ["warnTtcS=3", { arbiter: { warnTtcS: 3 } }],
    [" decelMps2 = 6 ", { car: { decelMps2: 6 } }],
    ["radarRangeSdM=1", { arbiter: { radarRangeSdM: 1 } }],
    ["sensors.radarRangeSdM=1", { sensors: { radarRangeSdM: 1 } }],
    ["arbiter.mode=a=b", { arbiter: { mode: "a=b" } }],
    ["strict=true", { arbiter: { strict: true } }],
  ])("%s is %j", (text, settings) => {
    expect(settingsAssigned(parseAssignment(text), GUARDIAN_SETTINGS)).toEqual(settings);
  });

  it.each([
    ["warnTtcS", "must be NAME=VALUE"],
    ["warnTtcS=", "must be NAME=VALUE"],
    ["car.decelMps2=6,5", "car: decelMps2 must be a number"],
  ])("%s is refused", (text, message) => {
    expect(() => settingsAssigned(parseAssignment(text))).toThrow(message);
  });

  it("goes over earlier settings one by one, and drops none", () => {
    const layers = [{ car: { a: 1, b: 1 } }, { sensors: { c: 2 } }, { car: { b: 3 } }];
    expect(merged(layers)).toEqual({ car: { a: 1, b: 3 }, sensors: { c: 2 } });
  });
});
