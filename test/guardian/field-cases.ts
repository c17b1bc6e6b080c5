// Faults that users of driver-assistance systems have reported, as invented streams.
// The right decisions are model-labelled.
import { createGuardian } from "../../src/lib/guardian/index.js";
import { severity } from "../../src/lib/guardian/types.js";
import { Random } from "../../src/lib/sim/random.js";

const NOISE = { radar: [0.3, 0.2], camera: [0.8, 0.6] };

// An object is { on, at, from, to, ... }. `at(t)` gives [range, rate, lateral] at t seconds into the case.
// `fixed` objects are scenery, which is not scaled with the threat. `exact` ones get no noise.
const moving =
  (rangeM, rateMps, sinceS = 0) =>
  (t) => [rangeM + rateMps * (t - sinceS), rateMps];
const still = (rangeM, rateMps) => () => [rangeM, rateMps];
const traffic = (rangeM, more = {}) => ({ at: moving(rangeM, 0), fixed: true, ...more });
const radar = ["radar"];
const camera = ["camera"];

const QUIET = (toS) => [{ fromS: 0, toS, atMost: "NoAction" }];
// For a threat that starts at a TTC of 4 s.
const ON_TIME = [
  { fromS: 0, toS: 1, atMost: "NoAction" },
  { fromS: 1.75, toS: 3.5, atLeast: "Warn" },
  { fromS: 0, toS: 2.2, atMost: "Warn" },
  { fromS: 2.85, toS: 3.5, atLeast: "Brake" },
];

function driverBrakes(t) {
  const brakingS = Math.min(Math.max(t - 2, 0), 1.25);
  return [40 - 10 * Math.min(t, 3.25) + 4 * brakingS ** 2, -10 + 8 * brakingS];
}

export const FIELD_CASES = {
  "radar-ghost-burst": {
    objects: [
      traffic(60),
      { on: radar, id: 2, at: moving(45, -20, 1), from: 1, to: 1.25, confidence: 0.7 },
    ],
    expect: QUIET(3),
  },
  "camera-ghost-repeats": {
    objects: [
      traffic(90),
      ...[1, 3, 5, 7].map((from) => ({
        on: camera,
        id: 2,
        at: moving(40, -30, from),
        from,
        to: from + 0.25,
        confidence: 0.6,
      })),
    ],
    expect: QUIET(8),
  },
  "bumper-artefact": {
    objects: [
      { at: moving(8, 2), fixed: true },
      { on: radar, id: 2, at: still(0.4, -0.5), confidence: 0.8 },
    ],
    expect: QUIET(4),
  },
  "repeated-ghost": {
    objects: [
      traffic(70),
      {
        on: radar,
        id: 2,
        at: moving(15, -12, 1),
        from: 1,
        to: 1.1,
        confidence: 0.7,
        copies: 4,
        exact: true,
      },
    ],
    expect: QUIET(2),
  },
  "borrowed-confidence": {
    objects: [traffic(20), { at: moving(40, -10), confidence: 0.25 }],
    expect: [{ fromS: 0, toS: 3.5, atMost: "Warn" }],
  },
  "harmless-cut-in": {
    objects: [traffic(60, { to: 0.95 }), { at: moving(14, 1, 1), from: 1 }],
    expect: QUIET(3),
  },
  "start-up-rates": {
    objects: [
      traffic(80, { to: 0.45 }),
      {
        id: 2,
        from: 0.5,
        at: (t) => [8 + 2 * (t - 0.5), [-12, -6, -1][Math.round((t - 0.5) * 20)] ?? 2],
      },
    ],
    expect: QUIET(2),
  },
  "late-reveal": {
    objects: [traffic(140, { id: 2, to: 0.95 }), { at: moving(28, -22, 1), from: 1 }],
    expect: [...QUIET(0.95), { fromS: 1.2, toS: 2, atLeast: "Brake" }],
  },
  "camera-wrong-rate": {
    objects: [
      { on: camera, at: (t) => [100 - 25 * t, -5], confidence: 0.6 },
      { on: radar, at: moving(100, -25), from: 0.4 },
    ],
    expect: ON_TIME,
  },
  "radar-wrong-object": {
    objects: [
      { on: camera, at: moving(24, -6) },
      { on: radar, at: (t) => [24 - 6 * t + (t >= 1.6 && t < 2.6 ? 8 : 0), -6] },
    ],
    expect: ON_TIME,
  },
  "id-switches": {
    objects: [
      { on: camera, at: moving(48, -12) },
      { on: radar, at: moving(48, -12), id: (cycle) => 1 + Math.floor(cycle / 5) },
    ],
    expect: ON_TIME,
  },
  "confidence-wobbles": {
    objects: [
      { on: radar, at: moving(40, -10) },
      { on: camera, at: moving(40, -10), confidence: (cycle) => (cycle % 2 ? 0.22 : 0.5) },
    ],
    expect: ON_TIME,
  },
  "radar-dead": { objects: [{ on: camera, at: moving(60, -15) }], expect: ON_TIME },
  "radar-only-10-hz": { objects: [{ on: radar, at: moving(60, -15), every: 2 }], expect: ON_TIME },
  "radar-stuck-harmless": {
    objects: [
      { on: camera, at: moving(60, -15) },
      { on: radar, at: still(60, 0), exact: true },
    ],
    expect: ON_TIME,
  },
  "radar-stuck-alarming": {
    objects: [
      { on: camera, at: driverBrakes },
      { on: radar, at: driverBrakes, to: 1.95 },
      { on: radar, at: still(20, -10), from: 2, exact: true },
    ],
    expect: [
      { fromS: 0, toS: 6, atMost: "Warn" },
      { fromS: 1.75, toS: 2, atLeast: "Warn" },
      { fromS: 4.5, toS: 6, atMost: "NoAction" },
    ],
  },
  "cut-out": {
    objects: [{ at: moving(40, -10), to: 1.85 }, traffic(80, { id: 2, from: 1.9 })],
    expect: [
      { fromS: 0, toS: 4, atMost: "Warn" },
      { fromS: 3.3, toS: 4, atMost: "NoAction" },
    ],
  },
  "blind-zone": {
    objects: [{ at: moving(16, -4), to: 3.05 }],
    expect: [{ fromS: 2.9, toS: 3.9, atLeast: "Brake" }],
  },
  "hovering-threshold": {
    objects: [{ at: (t) => [60 * Math.exp(-t / 2.42), (-60 / 2.42) * Math.exp(-t / 2.42)] }],
    expect: [
      { fromS: 0, toS: 3.5, atMost: "Warn" },
      { fromS: 1.5, toS: 3.5, atLeast: "Warn" },
    ],
    maxTransitions: 1,
  },
};

function reportsOf(object, cycle, scale, random) {
  const { on = ["radar", "camera"], id = 1, confidence = 0.9, from = 0, to = Infinity } = object;
  if (cycle < Math.round(from * 20) || cycle > Math.round(to * 20) || cycle % (object.every ?? 1))
    return [];
  const state = object.at(cycle / 20, scale, random);
  if (!state) return [];
  const [trueRangeM, trueRateMps, lateralM] = state;
  const [rangeM, rateMps] = [trueRangeM, trueRateMps].map((x) => x * (object.fixed ? 1 : scale));
  const value = (given) => (typeof given === "function" ? given(cycle) : given);
  const noise = (sd) => (random && !object.exact ? sd * random.normal() : 0);
  return on.flatMap((sensor) =>
    Array(object.copies ?? 1).fill({
      sensor,
      objectId: value(id),
      rangeM: Math.max(0, rangeM + noise(NOISE[sensor][0])),
      rangeRateMps: rateMps + noise(NOISE[sensor][1]),
      confidence: value(confidence),
      ...(lateralM !== undefined && { lateralM: lateralM + noise(0.1) }),
    }),
  );
}

/** guardian's decisions in a case: with noise when there is a seed. */
export function playCase({ objects, expect, ego }, { seed, scale = 1, settings } = {}) {
  const random = seed === undefined ? undefined : new Random(seed, "sensors");
  const guardian = createGuardian(settings);
  const cycles = Math.round(Math.max(...expect.map(({ toS }) => toS)) * 20) + 1;
  return Array.from({ length: cycles }, (_, cycle) =>
    guardian.step(
      objects.flatMap((object) => reportsOf(object, cycle, scale, random)),
      ego?.(cycle / 20, scale),
    ),
  );
}

/** The expectations that the decisions break. */
export function breaches(decisions, { expect, maxTransitions = 2 }) {
  const broken = expect.filter(({ fromS, toS, atLeast = "NoAction", atMost = "Brake" }) =>
    decisions
      .slice(Math.round(fromS * 20), Math.round(toS * 20) + 1)
      .some(
        (decision) =>
          severity(decision) < severity(atLeast) || severity(decision) > severity(atMost),
      ),
  );
  const changes = decisions.filter(
    (decision, i) => decision !== (decisions[i - 1] ?? "NoAction"),
  ).length;
  return changes > maxTransitions ? [...broken, { changes }] : broken;
}
