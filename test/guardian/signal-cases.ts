// Invented streams in which a signal is wrong, or the path is not one steady bend. They have the
// form of the road cases, and the decisions are model-labelled.
import { Route } from "../../src/lib/sim/road/route.js";
import { times } from "./drive.js";

const radar = ["radar"];
const camera = ["camera"];
const GYRO_RADPS = 0.0157;

const clamp = (value, min, max) => Math.min(max, Math.max(min, value));
const steady =
  (speedMps, yawRateRadps = 0) =>
  (_, scale) => ({ speedMps: speedMps * scale, accelMps2: 0, yawRateRadps });
const inView = (state) => (state[0] > 1 && state[0] < 150 ? state : undefined);
const closing = (rangeM, closingMps, lateralM) => (t) =>
  inView([rangeM - closingMps * t, -closingMps, lateralM]);
const slope = (valueAt) => (t) => (valueAt(t + 0.01) - valueAt(t - 0.01)) / 0.02;

/** A car that follows `lateralAt(t)`, and objects on a straight road as it sees them. */
function steering(speedMps, lateralAt, objects) {
  const [driftAt, swerveAt] = [slope(lateralAt), slope(slope(lateralAt))];
  return {
    ego: (t, scale) => steady(speedMps, swerveAt(t) / (speedMps * scale))(t, scale),
    objects: objects.map((at) => ({
      at(t) {
        const [rangeM, rateMps, lateralM] = at(t) ?? [];
        return (
          rangeM && [rangeM, rateMps, lateralM - lateralAt(t) - (rangeM * driftAt(t)) / speedMps]
        );
      },
    })),
  };
}

const sBend = (scale) =>
  Route.of({
    egoSpeedMps: 18 * scale,
    curvatures: [
      [60 * scale, -1 / 200],
      [90 * scale, 1 / 200],
    ],
  });

const oncomingFrom = (gapM) => (t, scale) => {
  const object = { speedMps: -18 * scale, lateralM: 3.5, lateralMps: 0 };
  const view = { object, rangeM: (gapM - 36 * t) * scale };
  sBend(scale).turn([view], 18 * scale * t, 18 * scale);
  return inView([view.rangeM / scale, -view.closingMps / scale, view.lateralM]);
};

const truckAt = (t) => [20 - 3 * Math.max(0, t - 2) ** 2, -6 * Math.max(0, t - 2), 0];
const returnAt = (alongM) => (t, scale, random) =>
  random.uniform() < 0.75
    ? [truckAt(t)[0] + alongM / scale, truckAt(t)[1], random.between(-0.9, 0.9)]
    : undefined;

const QUIET = (toS) => [{ fromS: 0, toS, atMost: "NoAction" }];
const STOPPED_CAR = [
  { fromS: 2.8, toS: 4.7, atLeast: "Warn" },
  { fromS: 3.85, toS: 4.7, atLeast: "Brake" },
];

export const SIGNAL_CASES = {
  "doppler-wraps": {
    ego: steady(20),
    objects: [
      { on: radar, at: (t, scale) => [100 - 20 * t, 25.6 / scale - 20, 0] },
      { on: camera, at: closing(100, 20, 0) },
    ],
    expect: STOPPED_CAR,
  },
  "radar-misaligned": {
    ego: steady(30),
    objects: [
      { on: radar, at: (t, scale) => [140 - 20 * t, -20, 3.5 - 0.0524 * scale * (140 - 20 * t)] },
      { on: camera, at: closing(140, 20, 3.5) },
    ],
    expect: QUIET(6.8),
  },
  "wheel-spin": {
    ego: (t, scale) => ({
      speedMps: 12 * scale + 8 * (clamp((t - 2) / 0.6, 0, 1) - clamp((t - 3) / 0.6, 0, 1)),
      yawRateRadps: 0,
    }),
    objects: [{ at: closing(21, 1.2, 0) }],
    expect: QUIET(6),
  },
  "yaw-bias-parked": {
    ego: steady(20, GYRO_RADPS),
    objects: times(3, (index) => ({ at: closing(110 + 60 * index, 20, 2.6) })),
    expect: QUIET(12),
  },
  "yaw-bias-stopped": {
    ego: steady(20, GYRO_RADPS),
    objects: [{ at: closing(100, 20, -0.7) }],
    expect: STOPPED_CAR,
  },
  "weave-past-a-queue": {
    ...steering(
      25,
      (t) => 0.25 * Math.sin((Math.PI * t) / 2),
      times(14, (index) => closing(130 + 15 * index, 25, 3.3)),
    ),
    expect: QUIET(14),
  },
  "oncoming-in-s-bend": {
    ego: (t, scale) =>
      steady(18, 18 * scale * sBend(scale).curvaturePerM(18 * scale * t))(t, scale),
    objects: times(3, (index) => ({ at: oncomingFrom(170 + 40 * index) })),
    expect: [{ fromS: 0, toS: 9, atMost: "Warn" }],
  },
  "lead-reverses": {
    ego: steady(4),
    objects: [{ on: radar, at: closing(35, 7, 0) }],
    expect: [
      { fromS: 3, toS: 4.8, atLeast: "Warn" },
      { fromS: 4, toS: 4.8, atLeast: "Brake" },
    ],
  },
  overtake: {
    ...steering(
      28,
      (t) => {
        const turnRad = 2 * Math.PI * clamp((t - 2) / 4, 0, 1);
        return (3.5 * (turnRad - Math.sin(turnRad))) / (2 * Math.PI);
      },
      [closing(55, 10, 0)],
    ),
    expect: [{ fromS: 0, toS: 5.5, atMost: "Warn" }],
  },
  "long-truck-brakes": {
    ego: steady(24),
    objects: [
      { on: camera, at: truckAt },
      ...[0, 1.7, 4, 8.5, 14].map((alongM) => ({ on: radar, at: returnAt(alongM) })),
    ],
    expect: [{ fromS: 3.3, toS: 4.4, atLeast: "Brake" }],
  },
};

/** No given stream has these. */
export const MORE_CASES = {
  "merge-into-the-next-lane": {
    ego: steady(30),
    objects: [{ at: (t) => [40 - 8 * t, -8, 5.25 + 1.75 * Math.cos(clamp(t - 1, 0, Math.PI))] }],
    expect: QUIET(4.8),
  },
  "gyro-changes-sides": {
    ego: (t, scale) => steady(15, t < 120 ? -GYRO_RADPS : GYRO_RADPS)(t, scale),
    objects: [{ at: (t) => closing(90, 15, 2.6)(t % 6) }],
    expect: [{ fromS: 170, toS: 200, atMost: "NoAction" }],
  },
};
