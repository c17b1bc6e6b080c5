import { describe, expect, it, vi } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { GUARDIAN_SETTINGS, resolveGuardianSettings } from "../../src/lib/guardian/settings.js";

const SETTINGS = Object.entries(GUARDIAN_SETTINGS);

describe("the settings", () => {
  it("default to the figures of the requirements", () => {
    const defaults = resolveGuardianSettings();
    expect(defaults).toMatchObject({ warnTtcS: 2.5, brakeTtcS: 1.4, minConfidence: 0.3 });
    expect(Object.isFrozen(defaults)).toBe(true);
  });

  it("take changes over the defaults, and undefined as no change", () => {
    expect(resolveGuardianSettings({ warnTtcS: 3, brakeTtcS: undefined })).toEqual({
      ...resolveGuardianSettings(),
      warnTtcS: 3,
    });
  });

  it("each have a reason, a default within their range, and the unit that their name ends in", () => {
    const units = [
      [/^accelDrift/, "m/s² per √s"],
      [/Mps2$/, "m/s²"],
      [/Mps$/, "m/s"],
      [/M$/, "m"],
      [/MS$/, "m·s"],
      [/Rad$/, "rad"],
      [/S$/, "s"],
      [/Cycles$/, "cycles"],
      [/Sightings$/, "sightings"],
      [/Sd$/, "SD"],
      [/Confidence$/, ""],
    ];
    for (const [name, setting] of SETTINGS) {
      expect(setting.reason, name).toMatch(/^[A-Z].{20,}\.$/);
      expect(setting.unit, name).toBe(units.find(([ending]) => ending.test(name))[1]);
      expect(setting.default, name).toBeGreaterThanOrEqual(setting.min);
      expect(setting.default, name).toBeLessThanOrEqual(setting.max);
    }
  });

  it("are accepted at both ends of their ranges", () => {
    for (const end of ["min", "max"]) {
      const changes = Object.fromEntries(SETTINGS.map(([name, setting]) => [name, setting[end]]));
      expect(resolveGuardianSettings(changes)).toEqual(changes);
    }
  });
});

it.each([
  ["movingOverlapMS", "loneSightings"],
  ["leadBrakingMarginMps2", "accelDriftMps2"],
])("%s is still accepted, and warns that %s has its place", (name, replacement) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  createGuardian({ [name]: undefined, warnTtcS: 3 });
  expect(warn).not.toHaveBeenCalled();
  createGuardian({ [name]: 1 });
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(`${name} has no effect.*${replacement}`)],
  ]);
  warn.mockRestore();
});

describe("making an arbiter throws", () => {
  it("for any setting outside its range, or not a number, and names it", () => {
    for (const [name, { min, max }] of SETTINGS) {
      for (const value of [min - 0.001, max + 1, NaN, Infinity, String(max), null]) {
        expect(() => createGuardian({ [name]: value })).toThrow(`${name} must be a`);
      }
    }
  });

  it("for a count that is not whole", () => {
    const counts = SETTINGS.filter(([name]) => /(Cycles|Sightings)$/.test(name));
    expect(counts.length).toBeGreaterThan(4);
    for (const [name] of counts) {
      expect(() => createGuardian({ [name]: 4.5 })).toThrow(`${name} must be a whole number`);
    }
  });

  it.each([
    [{ minConfidence: NaN }, "minConfidence must be a number from 0 to 1, not NaN"],
    [{ minConfidence: "1" }, 'minConfidence must be a number from 0 to 1, not "1"'],
    [{ warnTtc: 3 }, 'unknown setting "warnTtc"; choose from warnTtcS, brakeTtcS,'],
    [{ toString: 3 }, 'unknown setting "toString"'],
    [{ brakeTtcS: 2.6 }, "brakeTtcS (2.6) must not be above warnTtcS (2.5)"],
    [{ agreedSightings: 9, loneSightings: 8 }, "agreedSightings (9) must not be above lone"],
    [null, "settings must be an object"],
    [[], "settings must be an object"],
    [3, "settings must be an object"],
  ])("a RangeError for %j", (settings, message) => {
    expect(() => createGuardian(settings)).toThrow(RangeError);
    expect(() => createGuardian(settings)).toThrow(message);
  });
});
