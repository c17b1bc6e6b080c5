import { expect, test } from "vitest";
import {
  binsOf,
  describeTiming,
  distributionOf,
  envelopeOf,
  MEASURES,
  select,
  sideBins,
  THREATS,
} from "../../src/lib/studies/distribution.js";
import { trueTtcS } from "../../src/lib/sim/road/time-to-contact.js";

const of = (values, measure = MEASURES.warnTtc) =>
  distributionOf(
    values.map((value, seed) => ({
      arbiter: "a",
      scenario: "s",
      seed,
      firstWarnTtcS: value,
      firstBrakeTtcS: null,
      warnErrorCycles: value,
    })),
    measure,
  );
const seeds = (samples) => samples.map(({ seed }) => seed);

test("misses, infinite TTCs and values off the axis each keep a bin of their own", () => {
  const side = sideBins(MEASURES.warnTtc);
  const { samples, misses, median } = of([null, Infinity, 9, 2.51]);
  expect(samples.map(({ position }) => position)).toEqual([2.51, side.more, side["∞"], side.never]);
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

test.each(THREATS)(
  "in $name each cycle has one bin, and the bins leave no gap",
  ({ name, encounter }) => {
    const ttcsS = encounter.timeline
      .flatMap((lead) => (lead ? trueTtcS(lead.rangeM, lead.closingMps) : []))
      .filter((ttcS) => ttcS > 0 && ttcS < 4);
    const bins = ttcsS.map(binsOf(name, MEASURES.warnTtc));
    expect(bins.length).toBeGreaterThan(20);
    bins.forEach(([from, to], index) => {
      expect(ttcsS.filter((ttcS) => ttcS >= from && ttcS <= to)).toEqual([ttcsS[index]]);
      if (index > 0) expect(to).toBe(bins[index - 1][0]);
    });
  },
);

test("the timing is told truly of an arbiter that never brakes, or is not applicable", () => {
  expect(describeTiming("a", (measure) => [of([2, null], measure)]).filter(Boolean)).toEqual([
    "a gives its first alert at a median true TTC of 2.00 s, and no Brake in any run.",
    "In 1 run there is no alert.",
  ]);
  expect(describeTiming("a", () => [])[0]).toContain("not applicable to a");
});
