import { describe, expect, it } from "vitest";
import { MotionFilter } from "../../src/lib/guardian/track/filter.js";
import { LateralFilter } from "../../src/lib/guardian/track/lateral-filter.js";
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
      const Q = diagonal(0.1 * T, 0, drift ** 2 * T);
      P = sum(product(F, P, transpose(F)), Q);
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

const reading = (rangeM, rangeRateMps, noise, ageS = 0) => ({
  rangeM,
  rangeRateMps,
  ageS,
  ...noise,
});
const TUNING = { accelDriftMps2: 1.6, newTrackAccelSdMps2: 3 };
const SOUND = { faultMps: 0 };
const STEADY = { accelMps2: 0 };

const contextOf = (ego) => ({ ego, settings: TUNING });
const started = (first, car = STEADY) => new MotionFilter(first, contextOf(car));

describe("the motion filter", () => {
  it("weighs two readings of one moment by their variances", () => {
    const filter = started(reading(50, -10, RADAR));
    filter.update(reading(55, -5, CAMERA), SOUND);
    expect(stateOf(filter)).toEqual(near([51, -9, 0], 12));
  });

  it("matches the textbook's matrices through mild noise, gaps and the car's own braking", () => {
    const random = new Random(1, "sensors");
    const filter = started(reading(90, -3, RADAR));
    const reference = textbook(column(90, -3, 0), diagonal(0.64, 0.36, 9));
    const truth = textbook(column(90, -3, -0.5), diagonal(0, 0, 0));
    for (let cycle = 1; cycle <= 80; cycle++) {
      const accelMps2 = cycle > 40 ? -4 : 0.5;
      filter.predict(contextOf({ accelMps2 }));
      reference.predict(accelMps2, 1.6);
      truth.predict(accelMps2, 0);
      for (const noise of [RADAR, CAMERA].filter(() => random.uniform() < 0.7)) {
        const [rangeM, rateMps] = truth.state();
        const seen = reading(rangeM + random.normal(), rateMps + 0.2 * random.normal(), noise);
        filter.update(seen, SOUND);
        reference.update(seen, noise);
      }
      expect(stateOf(filter)).toEqual(near(reference.state(), 9));
    }
  });

  it("catches up with a step of braking sooner than the textbook, and faster for a good sensor", () => {
    const decelsAfter = (noise) => {
      const filter = started(reading(50, 0, noise));
      const reference = textbook(column(50, 0, 0), diagonal(noise.rangeM2, noise.rateM2ps2, 9));
      for (let cycle = -60; cycle <= 6; cycle++) {
        const t = Math.max(0, cycle * T);
        const seen = reading(50 - 4.5 * t * t, -9 * t, noise);
        filter.predict(contextOf(STEADY));
        reference.predict(0, 1.6);
        filter.update(seen, SOUND);
        reference.update(seen, noise);
      }
      return [-filter.accelMps2, -reference.state()[2]];
    };
    const [ours, plain] = decelsAfter(RADAR);
    expect(ours).toBeGreaterThan(plain + 0.5);
    expect(decelsAfter({ rangeM2: 0.1, rateM2ps2: 0.025 })[0]).toBeGreaterThan(8.5);
  });

  it.each([
    [0.9, 1],
    [1.5, 26],
    [9, 51],
  ])("after a mean error of %s SD gives acceleration %s times the variance", (meanSd, times) => {
    const filter = started(reading(50, 0, RADAR));
    // The mean takes half of each new error.
    filter.update(reading(50, 2 * meanSd * Math.sqrt(2 * RADAR.rateM2ps2), RADAR), SOUND);
    const before = filter.aa;
    filter.predict(contextOf(STEADY));
    expect(filter.aa - before).toBeCloseTo(times * 1.6 ** 2 * T, 9);
  });

  it("takes a late reading as of its own time, and adds a fault that was found in its rate", () => {
    const filter = started(reading(50, -10, RADAR), { accelMps2: -5 });
    filter.update(reading(52.1, -14, RADAR, 0.2), { faultMps: 3 });
    expect(stateOf(filter)).toEqual(near([50, -10, 0], 12));
    filter.update(reading(52.1, -8, RADAR, 0.2), SOUND);
    expect(stateOf(filter)).toEqual(near([50.2, -9, 0], 12));
  });

  it("corrects the state as it was when a late reading was taken, and carries that on to now", () => {
    const [late, prompt] = [0, 1].map(() => started(reading(50, 0, RADAR)));
    for (const filter of [late, prompt])
      for (let cycle = 0; cycle < 8; cycle++) filter.predict(contextOf(STEADY));
    late.update(reading(49, -2, RADAR, 4 * T), SOUND);
    prompt.update(reading(49, -2, RADAR), SOUND);
    expect(stateOf(late)).toEqual(near(product(F, F, F, F, column(...stateOf(prompt))).flat(), 9));
  });

  it("starts from where a late reading puts the object now", () => {
    expect(stateOf(started(reading(50, -10, RADAR, 0.2), { accelMps2: -5 }))).toEqual([48, -9, 0]);
  });

  it("predicts no further than contact", () => {
    const filter = started(reading(0.2, -10, RADAR));
    filter.predict(contextOf(STEADY));
    expect(stateOf(filter)).toEqual([0, -10, 0]);
  });
});

describe("the lateral filter", () => {
  it("starts from where the bend has swept a late reading", () => {
    const filter = new LateralFilter();
    filter.start(3, 0.2, 0.04, -2, 1);
    expect([filter.lateralM, filter.lateralAgoM(0.2)]).toEqual(near([2.6, 3], 12));
  });

  it("carries the correction from a late reading on to now", () => {
    const [late, prompt] = [0.2, 0].map((ageS) => {
      const filter = new LateralFilter();
      filter.start(0, 0, 0.04, 0, 1);
      for (let cycle = 0; cycle < 8; cycle++) filter.predict(0);
      filter.update(1, ageS, 0.04);
      return filter;
    });
    expect(late.lateralM).toBeCloseTo(prompt.lateralM + 0.2 * prompt.driftMps, 12);
    expect(late.lateralAgoM(0.2)).toBeCloseTo(prompt.lateralM, 12);
  });

  it("matches the textbook's matrices, on a bend", () => {
    const random = new Random(2, "sensors");
    const filter = new LateralFilter();
    filter.start(3, 0, 0.04, -2, 1.5);
    const step = [
      [1, T],
      [0, 1],
    ];
    const Q = [
      [T ** 3 / 3, T ** 2 / 2],
      [T ** 2 / 2, T],
    ].map((row) => row.map((q) => 0.36 * q));
    let [x, P] = [column(3, 0), diagonal(0.04, 2.25)];
    for (let cycle = 1; cycle <= 40; cycle++) {
      const lateralM = 3 - cycle * T + 0.2 * random.normal();
      filter.predict(-2);
      filter.update(lateralM, 0, 0.04);
      x = sum(product(step, x), column(-2 * T, 0));
      P = sum(product(step, P, transpose(step)), Q);
      const K = P.map(([p]) => [p / (P[0][0] + 0.04)]);
      x = sum(x, product(K, [[lateralM - x[0][0]]]));
      P = sum(P, product(K, [P[0]]), -1);
      expect([filter.lateralM, filter.driftMps]).toEqual(near(x.flat(), 9));
    }
  });
});
