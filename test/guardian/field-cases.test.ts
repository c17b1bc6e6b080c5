import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { replayText } from "../logs/replay.js";
import { Random } from "../../src/lib/sim/random.js";
import { dataPath, withData } from "../data.js";
import { times } from "./drive.js";
import { breaches, FIELD_CASES, playCase } from "./field-cases.js";

const CASES = Object.entries(FIELD_CASES);
const SEEDS = 200;

describe("the field cases", () => {
  it("number 19", () => {
    expect(CASES).toHaveLength(19);
  });

  it("are breached by a decision too mild, too severe or too changeable", () => {
    const window = { fromS: 0.05, toS: 0.1, atLeast: "Warn", atMost: "Warn" };
    const judge = (...decisions) => breaches(decisions, { expect: [window] });
    expect(judge("NoAction", "Warn", "Warn", "Brake")).toEqual([]);
    expect(judge("NoAction", "NoAction", "Warn")).toEqual([window]);
    expect(judge("NoAction", "Warn", "Brake")).toEqual([window]);
    expect(judge("Brake", "Warn", "Warn", "Brake")).toEqual([{ changes: 3 }]);
  });
});

describe.each(CASES)("the field case %s", (_, fieldCase) => {
  it("holds without noise, at each end of the scale too", () => {
    for (const scale of [0.85, 1, 1.25]) {
      expect(breaches(playCase(fieldCase, { scale }), fieldCase), `scale ${scale}`).toEqual([]);
    }
  });

  it("holds for at least 97% of seeds, with fresh noise and a scale of 0.85 to 1.25", () => {
    const failingSeeds = times(SEEDS, (seed) => seed).filter((seed) => {
      const scale = new Random(seed, "traffic").between(0.85, 1.25);
      return breaches(playCase(fieldCase, { seed, scale }), fieldCase).length > 0;
    });
    expect(failingSeeds.length, `seeds ${failingSeeds}`).toBeLessThanOrEqual(0.03 * SEEDS);
  });
});

withData("the given streams of the field cases", () => {
  const read = (...path) => readFileSync(dataPath("field-cases", ...path), "utf8");

  it("are the cases restated here", () => {
    expect(Object.keys(JSON.parse(read("expected.json"))).sort()).toEqual(
      Object.keys(FIELD_CASES).sort(),
    );
  });

  it.each(CASES)("hold for %s, with and without noise", (name) => {
    const expected = JSON.parse(read("expected.json"))[name];
    for (const folder of [".", "noiseless"]) {
      const decisions = [];
      const watch = (frame) => (decisions[Math.round(frame.timeS * 20)] = frame.decision);
      replayText(name, read(folder, `${name}.csv`), benchFor(guardianWith()), { watch });
      expect(decisions.length).toBeGreaterThan(20 * Math.max(...expected.expect.map((w) => w.toS)));
      expect(breaches(decisions, expected), folder).toEqual([]);
    }
  });
});
