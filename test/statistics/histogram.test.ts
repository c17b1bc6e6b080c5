import { describe, expect, it } from "vitest";
import { Histogram, samplesNeededForMedian } from "../../src/lib/statistics/histogram.js";
import { times } from "../guardian/drive.js";

function histogramOf(values) {
  const histogram = new Histogram();
  for (const value of values) histogram.add(value);
  return histogram;
}

const oneTo = (count) => histogramOf(times(count, (i) => count - i));

describe("a histogram", () => {
  it.each([
    [[], null],
    [[7], 7],
    [[10, 9, 100], 10],
    [[4, 1, 1, 9], 2.5],
    [[1, Infinity], Infinity],
    [[Infinity, -2, Infinity, 1, 0], 1],
  ])("of %s has the median %s", (values, median) => {
    expect(histogramOf(values).median()).toBe(median);
  });

  it("gives percentiles by nearest rank", () => {
    expect([0, 1, 50, 99, 100].map((percent) => oneTo(150).percentile(percent))).toEqual([
      1, 2, 75, 149, 150,
    ]);
    expect(oneTo(0).percentile(50)).toBeNull();
  });

  it.each([
    [6, 1, 6],
    [10, 2, 9],
    [20, 6, 15],
    [100, 40, 61],
    [1000, 469, 532],
  ])("of %s values bounds its median at 95% by ranks %s and %s", (count, lower, upper) => {
    expect(oneTo(count).medianBounds(0.025)).toEqual({ lower, upper });
  });

  it("bounds the median of a million values 980 ranks either side", () => {
    const withZeros = (zeros) => {
      const histogram = new Histogram();
      for (let i = 0; i < 1e6; i++) histogram.add(i < zeros ? 0 : 1);
      return histogram.medianBounds(0.025).lower;
    };
    expect([withZeros(499_020), withZeros(499_019)]).toEqual([0, 1]);
  });

  it.each([0.05, 0.025, 0.01, 0.001])(
    "has no bounds at %s until it has the samples needed",
    (tail) => {
      const needed = samplesNeededForMedian(tail);
      expect(oneTo(needed - 1).medianBounds(tail)).toBeNull();
      expect(oneTo(needed).medianBounds(tail)).toEqual({ lower: 1, upper: needed });
    },
  );
});
