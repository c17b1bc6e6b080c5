import { describe, expect, it } from "vitest";
import { MotionFilter } from "../../src/lib/guardian/filter.js";
import { Random } from "../../src/lib/sim/random.js";

const transpose = (a) => a[0].map((_, j) => a.map((row) => row[j]));
const dot = (u, v) => u.reduce((sum, x, i) => sum + x * v[i], 0);
const product = (...all) =>
  all.reduce((a, b) => a.map((row) => transpose(b).map((column) => dot(row, column))));
const sum = (a, b, sign = 1) => a.map((row, i) => row.map((x, j) => x + sign * b[i][j]));
const diagonal = (...values) => values.map((x, i) => values.map((_, j) => (i === j ? x : 0)));
const column = (...values) => values.map((x) => [x]);
const inverse = ([[a, b], [c, d]]) =>
  product(diagonal(1 / (a * d - b * c), 1 / (a * d - b * c)), [
    [d, -b],
    [-c, a],
  ]);

const T = 0.05;
const F = [
  [1, T, T ** 2 / 2],
  [0, 1, T],
  [0, 0, 1],
];
const H = diagonal(1, 1, 1).slice(0, 2);
const WHITE_JERK = [
  [T ** 5 / 20, T ** 4 / 8, T ** 3 / 6],
  [T ** 4 / 8, T ** 3 / 3, T ** 2 / 2],
  [T ** 3 / 6, T ** 2 / 2, T],
];

/** The Kalman filter as textbooks give it, in full matrices. */
function textbook(x, P) {
  const innovate = ({ rangeM, rangeRateMps }, noise) => ({
    y: sum(column(rangeM, rangeRateMps), product(H, x), -1),
    S: sum(product(H, P, transpose(H)), diagonal(noise.rangeM2, noise.rateM2ps2)),
  });
  return {
    state: () => x.flat(),
    predict(egoAccel, drift) {
      x = sum(product(F, x), column((egoAccel * T ** 2) / 2, egoAccel * T, 0), -1);
      const Q = WHITE_JERK.map((row) => row.map((q) => q * drift ** 2));
      P = sum(product(F, P, transpose(F)), Q);
    },
    distanceSquared(reading, noise) {
      const { y, S } = innovate(reading, noise);
      return y[0][0] ** 2 / S[0][0] + y[1][0] ** 2 / S[1][1];
    },
    update(reading, noise) {
      const { y, S } = innovate(reading, noise);
      const K = product(P, transpose(H), inverse(S));
      x = sum(x, product(K, y));
      P = sum(P, product(K, H, P), -1);
    },
  };
}

const RADAR = { rangeM2: 0.64, rateM2ps2: 0.36 };
const CAMERA = { rangeM2: 2.56, rateM2ps2: 1.44 };
const stateOf = (filter) => [filter.rangeM, filter.rangeRateMps, filter.accelMps2];
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe("the motion filter", () => {
  it("weighs two readings of one moment by their variances", () => {
    const filter = new MotionFilter({ rangeM: 50, rangeRateMps: -10 }, RADAR, 2);
    filter.update({ rangeM: 55, rangeRateMps: -5 }, CAMERA);
    expect(stateOf(filter)).toEqual(near([51, -9, 0], 12));
  });

  it("matches the textbook's matrices through noise, gaps and the car's own braking", () => {
    const random = new Random(1, "sensors");
    const filter = new MotionFilter({ rangeM: 90, rangeRateMps: -3 }, RADAR, 3);
    const reference = textbook(column(90, -3, 0), diagonal(0.64, 0.36, 9));
    for (let cycle = 1; cycle <= 80; cycle++) {
      const egoAccel = cycle > 40 ? -4 : 0.5;
      filter.predict(egoAccel, 1.6);
      reference.predict(egoAccel, 1.6);
      for (const noise of [RADAR, CAMERA].filter(() => random.uniform() < 0.7)) {
        const reading = {
          rangeM: 90 - 3 * cycle * T - (cycle * T) ** 2 + random.normal(),
          rangeRateMps: -3 - 2 * cycle * T + random.normal(),
        };
        const expected = reference.distanceSquared(reading, noise);
        expect(filter.distanceSquared(reading, noise)).toBeCloseTo(expected, 9);
        filter.update(reading, noise);
        reference.update(reading, noise);
      }
      expect(stateOf(filter)).toEqual(near(reference.state(), 9));
    }
  });

  it("does not take the car's own braking for the lead pulling away", () => {
    const filter = new MotionFilter({ rangeM: 50, rangeRateMps: -20 }, RADAR, 2);
    for (let cycle = 1; cycle <= 40; cycle++) {
      const t = cycle * T;
      filter.predict(-8, 1.6);
      filter.update({ rangeM: 50 - 20 * t + 4 * t * t, rangeRateMps: -20 + 8 * t }, RADAR);
    }
    expect(stateOf(filter)).toEqual(near([26, -4, 0], 9));
  });

  it("predicts no further than contact", () => {
    const filter = new MotionFilter({ rangeM: 0.2, rangeRateMps: -10 }, RADAR, 2);
    filter.predict(0, 1.6);
    expect(stateOf(filter)).toEqual([0, -10, 0]);
  });
});
