import { expect, test } from "vitest";
import {
  distributionOf,
  envelopeOf,
  MEASURES,
  select,
  sideBins,
} from "../../src/lib/studies/distribution.js";

const of = (values, measure = MEASURES.warnTtc) =>
  distributionOf(
    values.map((value, seed) => ({
      arbiter: "a",
      scenario: "s",
      seed,
      firstWarnTtcS: value,
      warnErrorCycles: value,
    })),
    measure,
  );
const seeds = (samples) => samples.map(({ seed }) => seed);

test("misses, infinite TTCs and values off the axis each keep a bin of their own", () => {
  const side = sideBins(MEASURES.warnTtc);
  const { samples, misses, median } = of([null, Infinity, 9, 2.51]);
  expect(samples.map(({ position }) => position)).toEqual([
    expect.closeTo(2.55),
    side.more,
    side["∞"],
    side.never,
  ]);
  expect({ misses, median }).toEqual({ misses: 1, median: 9 });
});

test("a timing error keeps its sign", () => {
  const { samples } = of([2, -30, -1], MEASURES.warnError);
  expect(samples.map(({ position }) => position)).toEqual([
    sideBins(MEASURES.warnError).less,
    -1,
    2,
  ]);
});

test("a selection gives the seeds in a tail or in a stretch", () => {
  const distribution = of([3, null, 1, Infinity, 2]);
  expect(seeds(select(distribution, "lowest"))).toEqual([2, 4, 0, 3]);
  expect(seeds(select(distribution, "highest"))).toEqual([3, 0, 4, 2]);
  expect(seeds(select(distribution, "infinite"))).toEqual([3]);
  expect(seeds(select(distribution, "never"))).toEqual([1]);
  expect(seeds(select(distribution, [1.5, 3.5]))).toEqual([4, 0]);
});

test("an envelope spans the scenarios and counts every miss", () => {
  expect(envelopeOf([of([1, 2, 3]), of([2.5, null]), of([null])])).toEqual({
    leastMedian: 2,
    greatestMedian: 2.5,
    high: 3,
    misses: 2,
  });
  expect(envelopeOf([of([null])]).leastMedian).toBeNull();
});
