import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { replayText } from "../logs/replay.js";
import { Random } from "../../src/lib/sim/random.js";
import { dataPath, withData } from "../data.js";
import { times } from "./drive.js";
import { breaches, playCase } from "./field-cases.js";
import { ROAD_CASES } from "./road-cases.js";
import { MORE_CASES, SIGNAL_CASES } from "./signal-cases.js";

const SETS = { "road-cases": ROAD_CASES, "signal-cases": SIGNAL_CASES };
const SEEDS = 200;
const broken = (decisions, { expect }) => breaches(decisions, { expect, maxTransitions: Infinity });

const ALL_CASES = { ...ROAD_CASES, ...SIGNAL_CASES, ...MORE_CASES };

describe.each(Object.entries(ALL_CASES))("the case %s", (_, roadCase) => {
  it("holds for at least 97% of seeds, with fresh noise and a scale of 0.85 to 1.25", () => {
    const failingSeeds = times(SEEDS, (seed) => seed).filter((seed) => {
      const scale = new Random(seed, "traffic").between(0.85, 1.25);
      return broken(playCase(roadCase, { seed, scale }), roadCase).length > 0;
    });
    expect(failingSeeds.length, `seeds ${failingSeeds}`).toBeLessThanOrEqual(0.03 * SEEDS);
  });
});

for (const [set, cases] of Object.entries(SETS)) {
  withData(`the given streams of ${set}`, () => {
    const read = (name) => readFileSync(dataPath(set, name), "utf8");

    it("are the cases restated here, with the same windows", () => {
      const windowsOf = (all) => Object.entries(all).map(([name, { expect }]) => [name, expect]);
      expect(windowsOf(JSON.parse(read("expected.json")))).toEqual(windowsOf(cases));
    });

    it.each(Object.entries(cases))("hold for %s", (name, roadCase) => {
      const decisions = [];
      const watch = (frame) => (decisions[Math.round(frame.timeS * 20)] = frame.decision);
      replayText(name, read(`${name}.csv`), benchFor(guardianWith()), { watch });
      expect(decisions.length).toBeGreaterThan(15 * roadCase.expect.at(-1).toS);
      expect(broken(decisions, roadCase)).toEqual([]);
    });
  });
}
