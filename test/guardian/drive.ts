import { createGuardian } from "../../src/lib/guardian/index.js";
import { resolveGuardianSettings } from "../../src/lib/guardian/settings.js";
import { Scene } from "../../src/lib/guardian/scene.js";

const seenBy =
  (sensor) =>
  ([rangeM, rangeRateMps], confidence = 0.9) => [
    { sensor, objectId: 1, rangeM, rangeRateMps, confidence },
  ];

/** Each takes a state, [range, rate], and gives the reports of it. */
export const radar = seenBy("radar");
export const camera = seenBy("camera");
export const both = (state, confidence = 0.9) => [
  ...radar(state, confidence),
  ...camera(state, confidence),
];

/** The state, by cycle, of an object that has the given range and rate in `atCycle`. */
export const moving =
  (rangeM, rateMps, atCycle = 0, accelMps2 = 0) =>
  (cycle) => {
    const t = (cycle - atCycle) / 20;
    return [Math.max(0, rangeM + rateMps * t + (accelMps2 * t * t) / 2), rateMps + accelMps2 * t];
  };

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each cycle's explanation, with the decision that `step` returned. */
export function drive(cycles, reportsAt, { settings, ego, status } = {}) {
  const guardian = createGuardian(settings);
  return times(cycles, (cycle) => {
    const decision = guardian.step(
      reportsAt(cycle),
      typeof ego === "function" ? ego(cycle) : ego,
      status,
    );
    return { ...guardian.explain(), decision };
  });
}

/** The explanation after both channels have watched an object arrive at this range and rate. */
export function arriveAt(rangeM, rateMps, options = {}) {
  const object = moving(rangeM, rateMps, 60, options.accelMps2);
  return drive(61, (cycle) => both(object(cycle)), options).at(-1);
}

/** The tracks left after the given cycles, as the baselines are handed them. */
export function tracksAfter(cycles, reportsAt, settings = {}, ego = undefined) {
  const tracker = new Scene(resolveGuardianSettings(settings));
  for (let cycle = 0; cycle < cycles; cycle++) tracker.step(reportsAt(cycle), ego);
  return [...tracker.radar.tracks, ...tracker.camera.tracks];
}

export const firstCycleOf = (decision, told) => told.findIndex((t) => t.decision === decision);
export const lastCycleOf = (decision, told) => told.findLastIndex((t) => t.decision === decision);
export const confirmedAt = (told) => told.findIndex(({ track }) => track !== null);

/** The reports, each with more fields. */
export const having = (fields, reports) => reports.map((report) => ({ ...report, ...fields }));

export const cruising = (speedMps, yawRateRadps) => ({ speedMps, accelMps2: 0, yawRateRadps });

/** For tests at the very edge of a limit, which the look-ahead would shift. */
const judgingNow = (options) => ({ ...options, settings: { lookAheadS: 0, ...options?.settings } });
export const withoutLookAhead = {
  drive: (cycles, reportsAt, options) => drive(cycles, reportsAt, judgingNow(options)),
  arriveAt: (rangeM, rateMps, options) => arriveAt(rangeM, rateMps, judgingNow(options)),
};
