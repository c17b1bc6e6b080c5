// More invented streams, with lateral positions and the car's own state, in the form of the field
// cases. A scale stretches distances and speeds along the road. The decisions are model-labelled.
const radar = ["radar"];
const camera = ["camera"];

const car =
  (speedAt, accelAt = () => 0, yawRateRadps = 0) =>
  (t, scale) => ({
    speedMps: speedAt(t) * scale,
    accelMps2: accelAt(t) * scale,
    yawRateRadps,
  });
const steady = (speedMps, yawRateRadps) => car(() => speedMps, undefined, yawRateRadps);
const clamp = (value, min, max) => Math.min(max, Math.max(min, value));
const held = (rangeM, rateMps) => () => [rangeM, rateMps, 0];

/** Along a left bend of 250 m, `offsetM` to the left of the car's lane. */
const onBend = (gapM, closingMps, offsetM) => (t, scale) => {
  const angle = (gapM - closingMps * t) / 250;
  const radiusM = 250 - offsetM / scale;
  return [
    radiusM * Math.sin(angle),
    (-closingMps * radiusM * Math.cos(angle)) / 250,
    scale * (250 - radiusM * Math.cos(angle)),
  ];
};

const STOP_S = 2 + 20 / 3;
const brakingMps = (t) => 3 * clamp(STOP_S - t, 0, 20 / 3);
const drivingOff = (t, fromS) => 1.2 * clamp(t - fromS, 0, 10);
const drivenM = (t, fromS) => drivingOff(t, fromS) ** 2 / 2.4 + 12 * Math.max(0, t - fromS - 10);

export const ROAD_CASES = {
  "driver-already-braking": {
    ego: car(brakingMps, (t) => (t >= 2 && t < STOP_S ? -3 : 0)),
    objects: [
      { at: (t) => [3 + brakingMps(t) ** 2 / 6 + 20 * Math.max(0, 2 - t), -brakingMps(t), 0] },
    ],
    expect: [{ fromS: 0, toS: 11, atMost: "Warn" }],
  },
  "slow-cut-in": {
    ego: steady(25),
    objects: [{ at: (t) => [21 - 6 * t, -6, 3.5 - Math.max(0, t - 1)] }],
    expect: [
      { fromS: 0, toS: 1, atMost: "NoAction" },
      { fromS: 2.4, toS: 3.3, atLeast: "Warn" },
      { fromS: 2.75, toS: 3.3, atLeast: "Brake" },
    ],
  },
  "stopped-on-bend": {
    ego: steady(20, 0.08),
    objects: [{ at: onBend(100, 20, 0) }],
    expect: [
      { fromS: 2.8, toS: 4.7, atLeast: "Warn" },
      { fromS: 3.85, toS: 4.7, atLeast: "Brake" },
    ],
  },
  "oncoming-on-bend": {
    ego: steady(20, 0.08),
    objects: [{ at: onBend(150, 40, -3.5) }],
    expect: [{ fromS: 0, toS: 3.6, atMost: "NoAction" }],
  },
  "plate-under-the-lead": {
    ego: steady(20),
    objects: [
      { at: held(30, 0) },
      { on: radar, id: 2, at: (t) => [80 - 20 * t, -20, 0], from: 0.95, to: 3.45 },
    ],
    expect: [{ fromS: 0, toS: 4, atMost: "Warn" }],
  },
  "camera-out-of-scale": {
    ego: steady(30),
    objects: [
      { on: radar, at: held(12, 0) },
      { on: camera, at: held(12 * 0.86, -30 * 0.14) },
    ],
    expect: [
      { fromS: 0, toS: 12, atMost: "Warn" },
      { fromS: 3, toS: 12, atMost: "NoAction" },
    ],
  },
  "frozen-in-a-queue": {
    ego: car(
      (t) => drivingOff(t, 3),
      (t) => (t >= 3 && t < 13 ? 1.2 : 0),
    ),
    objects: [
      { on: radar, at: held(2, -0.9), exact: true },
      {
        on: camera,
        at: (t) => [2 + drivenM(t, 1.5) - drivenM(t, 3), drivingOff(t, 1.5) - drivingOff(t, 3), 0],
      },
    ],
    expect: [{ fromS: 4, toS: 14, atMost: "NoAction" }],
  },
  "frozen-two-returns": {
    ego: steady(8),
    objects: [
      { on: camera, at: held(30, 0) },
      { on: radar, at: held(7.7, -4.6), exact: true },
      { on: radar, id: 2, at: held(9, -4.6), exact: true },
    ],
    expect: [
      { fromS: 0, toS: 10, atMost: "Warn" },
      { fromS: 3, toS: 10, atMost: "NoAction" },
    ],
  },
  "ground-clutter": {
    ego: steady(28),
    objects: [
      {
        on: radar,
        at: (_t, _scale, random) => [random.between(10, 100), -28, random.between(-1, 1)],
      },
    ],
    expect: [{ fromS: 0, toS: 120, atMost: "Warn" }],
  },
};
