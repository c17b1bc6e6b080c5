import { describe, expect, it } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor, caveatFor } from "../../src/lib/evaluate/bench.js";

const silent = builtIn("silent");

describe("a bench", () => {
  it("needs no caveat with the default sensors and car, even when they are spelt out", () => {
    expect([caveatFor({}), caveatFor(benchFor(silent))]).toEqual([null, null]);
  });

  it("has a caveat that names each change", () => {
    const bench = benchFor(silent, { sensors: { radarRangeSdM: 0 }, car: { decelMps2: 6 } });
    expect(caveatFor(bench)).toBe("Not the default sensors and car: radarRangeSdM 0, decelMps2 6.");
  });

  it("refuses a bad setting by name", () => {
    expect(() => benchFor(silent, { sensors: { radarGhostChance: 2 } })).toThrow(
      "radarGhostChance",
    );
    expect(() => benchFor(silent, { car: { brakes: 2 } })).toThrow('unknown setting "brakes"');
  });
});
