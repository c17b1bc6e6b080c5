import { createGuardian } from "../../src/lib/guardian/index.js";
import { resolveGuardianSettings } from "../../src/lib/guardian/settings.js";
import { Tracker } from "../../src/lib/guardian/tracker.js";

/** The tests' own copy of each limit, so that a test of a mechanism outlives a retuned default. */
export const LIMITS = {
  warnTtcS: 2.5,
  brakeTtcS: 1.4,
  lookAheadS: 0,
  minClosingMps: 0.3,
  releaseMarginS: 0.6,
  releaseCycles: 5,
  stoppingDelayS: 0.6,
  stoppingDecelMps2: 8,
  leadBrakingMps2: 1,
  leadBrakingMarginMps2: 1.5,
  threatOverTtcS: 5,
  standstillMps: 1,
  minConfidence: 0.3,
  agreedSightings: 3,
  loneSightings: 8,
  bumperZoneM: 1.5,
  frozenRateMps: 1,
  dropoutCycles: 4,
  coastCycles: 10,
  blindZoneM: 6,
  blindZoneCycles: 30,
  radarRangeSdM: 0.8,
  radarRateSdMps: 0.6,
  cameraRangeSdM: 1.6,
  cameraRateSdMps: 1.2,
  accelDriftMps2: 1.6,
  newTrackAccelSdMps2: 2,
  gateSd: 4.5,
};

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
export function drive(cycles, reportsAt, { settings, ego } = {}) {
  const guardian = createGuardian({ ...LIMITS, ...settings });
  return times(cycles, (cycle) => {
    const decision = guardian.step(reportsAt(cycle), typeof ego === "function" ? ego(cycle) : ego);
    return { ...guardian.explain(), decision };
  });
}

/** The explanation after both channels have watched an object arrive at this range and rate. */
export function arriveAt(rangeM, rateMps, options = {}) {
  const object = moving(rangeM, rateMps, 60, options.accelMps2);
  return drive(61, (cycle) => both(object(cycle)), options).at(-1);
}

/** The tracks left after the given cycles, as the baselines are handed them. */
export function tracksAfter(cycles, reportsAt, settings = {}) {
  const tracker = new Tracker(resolveGuardianSettings({ ...LIMITS, ...settings }));
  for (let cycle = 0; cycle < cycles; cycle++) tracker.step(reportsAt(cycle), undefined);
  return tracker.tracks;
}

export const firstCycleOf = (decision, told) => told.findIndex((t) => t.decision === decision);
export const lastCycleOf = (decision, told) => told.findLastIndex((t) => t.decision === decision);
export const confirmedAt = (told) => told.findIndex(({ track }) => track !== null);
