import { describe, expect, it } from "vitest";
import { MAX_SEED, Random, rateOf } from "../../src/lib/sim/random.js";
import { times } from "../guardian/drive.js";
import { correlation, mean, sd, share } from "./moments.js";

function draws(count, draw, seed = 1, stream = "sensors") {
  const random = new Random(seed, stream);
  return times(count, () => draw(random));
}

const uniform = (random) => random.uniform();

/** Within four standard errors of a chance. */
function expectChance(values, holds, chance) {
  const error = Math.sqrt((chance * (1 - chance)) / values.length);
  expect(Math.abs(share(values, holds) - chance)).toBeLessThan(4 * error);
}

describe("random numbers", () => {
  it("repeat for a seed, and differ between seeds and between streams", () => {
    expect(draws(300, uniform, 7)).toEqual(draws(300, uniform, 7));
    const starts = [0, 1, 2 ** 31, MAX_SEED].flatMap((seed) =>
      ["sensors", "traffic"].map((stream) => draws(1, uniform, seed, stream)[0]),
    );
    expect(new Set(starts).size).toBe(8);
  });

  it("are unrelated from one seed to the next, from the first draw", () => {
    const firsts = times(10_000, (seed) => new Random(seed, "sensors").uniform());
    expect(Math.abs(correlation(firsts.slice(1), firsts.slice(0, -1)))).toBeLessThan(0.04);
    expectChance(firsts, (value) => value < 0.1, 0.1);
  });

  it("are uniform over whole numbers, both ends included", () => {
    const values = draws(20_000, (random) => random.integer(1, 8));
    expect(new Set(values)).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8]));
    for (let id = 1; id <= 8; id++) expectChance(values, (value) => value === id, 1 / 8);
  });

  it("are normal, out into both tails", () => {
    const values = draws(500_000, (random) => random.normal());
    expect(mean(values)).toBeCloseTo(0, 2);
    expect(sd(values)).toBeCloseTo(1, 2);
    const tails = { 0.25: 0.401294, 1: 0.158655, 2: 0.02275, 3: 0.00135, 3.6: 0.000159 };
    for (const [z, chance] of Object.entries(tails)) {
      expectChance(values, (value) => value > +z, chance);
      expectChance(values, (value) => value < -z, chance);
    }
  });

  it("wait for an event as long as a draw in each cycle would", () => {
    const waits = draws(20_000, (random) => random.cyclesBefore(rateOf(0.2)));
    expectChance(waits, (wait) => wait === 0, 0.2);
    expectChance(waits, (wait) => wait >= 5, 0.8 ** 5);
    expect(new Set(draws(50, (random) => random.cyclesBefore(rateOf(1))))).toEqual(new Set([0]));
    expect(draws(1, (random) => random.cyclesBefore(rateOf(0)))[0]).toBeGreaterThan(1e8);
  });
});
