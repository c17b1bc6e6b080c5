import { resolveTable, type SettingTable, type ValuesOf } from "./setting-table.js";

// prettier-ignore
export const GUARDIAN_SETTINGS = {
  // Deciding
  warnTtcS: {
    default: 2.5, min: 0.1, max: 20, unit: "s",
    reason: "The soft threshold, from the requirements: Warn below it.",
  },
  brakeTtcS: {
    default: 1.4, min: 0.1, max: 10, unit: "s",
    reason: "The hard threshold, from the requirements: Brake below it.",
  },
  lookAheadS: {
    default: 0.05, min: 0, max: 0.2, unit: "s",
    reason: "TTC is judged this far ahead, so that an unlucky estimate is still on time.",
  },
  minClosingMps: {
    default: 0.3, min: 0.01, max: 5, unit: "m/s",
    reason: "Slower closing cannot be told from the noise in the estimated rate.",
  },
  releaseMarginS: {
    default: 0.6, min: 0, max: 5, unit: "s",
    reason: "An alert holds until TTC is this far above its threshold, wider than TTC's noise.",
  },
  releaseCycles: {
    default: 5, min: 1, max: 100, unit: "cycles", integer: true,
    reason: "Calm cycles in a row before an alert steps down, so one odd report releases nothing.",
  },

  // Room to stop, used only when the caller gives the car's own state
  stoppingDelayS: {
    default: 0.6, min: 0, max: 3, unit: "s",
    reason: "Brake dead time (0.2 s), half the ramp to full braking (0.18 s), and a reserve for age.",
  },
  stoppingDecelMps2: {
    default: 8.75, min: 1, max: 15, unit: "m/s²",
    reason: "The deceleration a stop is planned with. The car has 9; the rest absorbs error.",
  },
  stoppingGapM: {
    default: 3.5, min: 0, max: 10, unit: "m",
    reason: "The gap that a stop from speed is planned to leave. Braking that leaves it is enough.",
  },
  leadBrakingMps2: {
    default: 1.6, min: 0, max: 10, unit: "m/s²",
    reason: "A lead counts as braking above this, twice the noise in that estimate.",
  },
  leadBrakingMarginMps2: {
    default: 0.1, min: 0, max: 10, unit: "m/s²",
    reason: "No longer used. The margin now grows with the error in the estimate, which accelDriftMps2 sets.",
    retired: true,
  },
  threatOverTtcS: {
    default: 5, min: 1, max: 20, unit: "s",
    reason: "Brake holds until TTC is above this, so that the car does not brake in bursts.",
  },
  standstillMps: {
    default: 1, min: 0, max: 5, unit: "m/s",
    reason: "An object that seems to back up more slowly is at rest, and closes at the car's own speed.",
  },

  // In the way, used only for reports with a lateral position
  carWidthM: {
    default: 1.815, min: 0.5, max: 4, unit: "m",
    reason: "The car's own width. The default is that of a mid-size car.",
  },
  objectWidthM: {
    default: 1.8, min: 0, max: 4, unit: "m",
    reason: "The width of traffic until a sensor gives it: that of a car.",
  },
  movingOverlapMS: {
    default: 0.2, min: 0, max: 20, unit: "m·s",
    reason: "No longer used. The radar alone may Brake for traffic once it has loneSightings of it.",
    retired: true,
  },
  stillOverlapMS: {
    default: 0.9, min: 0, max: 20, unit: "m·s",
    reason: "Overlap times time before the radar alone may Brake for scenery: 0.75 s if dead ahead.",
  },
  pathlessOverlapMS: {
    default: 2.2, min: 0, max: 20, unit: "m·s",
    reason: "The same with no yaw rate, when only staying ahead shows that it is in the path.",
  },

  // Believing
  minConfidence: {
    default: 0.3, min: 0, max: 1, unit: "",
    reason: "From the requirements. A report below it never reaches a track.",
  },
  agreedSightings: {
    default: 3, min: 1, max: 100, unit: "sightings", integer: true,
    reason: "Confirms a track when each channel has this many: one more than a brief ghost lasts.",
  },
  loneSightings: {
    default: 8, min: 1, max: 100, unit: "sightings", integer: true,
    reason: "Confirms a track on one channel's word: longer than a ghost under an overpass (6).",
  },
  bumperZoneM: {
    default: 1.5, min: 0, max: 10, unit: "m",
    reason: "Nothing real first appears this close, so one channel cannot confirm a track here.",
  },
  frozenRateMps: {
    default: 0.3, min: 0, max: 100, unit: "m/s",
    reason: "A reading that repeats exactly while claiming to move faster than this is frozen.",
  },

  // Coasting
  dropoutCycles: {
    default: 4, min: 0, max: 100, unit: "cycles", integer: true,
    reason: "A longer silence or freeze ends a new track, or hands over to the other channel. Dropouts last up to 3.",
  },
  coastCycles: {
    default: 10, min: 0, max: 200, unit: "cycles", integer: true,
    reason: "A confirmed track outlives three dropouts in a row, and then ends.",
  },
  blindZoneM: {
    default: 6, min: 0, max: 30, unit: "m",
    reason: "Sensors lose objects this close, so silence there is no clear road, and a stray number no symptom.",
  },
  blindZoneCycles: {
    default: 30, min: 0, max: 200, unit: "cycles", integer: true,
    reason: "How long Brake holds for a track lost in the blind zone: past the hard threshold.",
  },

  // Filtering
  radarRangeSdM: {
    default: 0.8, min: 0.01, max: 20, unit: "m",
    reason: "The radar range noise that the filter assumes.",
  },
  radarRateSdMps: {
    default: 0.6, min: 0.01, max: 20, unit: "m/s",
    reason: "The radar rate noise that the filter assumes.",
  },
  cameraRangeSdM: {
    default: 1.6, min: 0.01, max: 20, unit: "m",
    reason: "The camera range noise that the filter assumes close up. Far off it is 5% of the range.",
  },
  cameraRateSdMps: {
    default: 1.2, min: 0.01, max: 20, unit: "m/s",
    reason: "The camera rate noise that the filter assumes close up. Far off it is 5% of the range a second.",
  },
  radarBearingSdRad: {
    default: 0.01, min: 0, max: 0.2, unit: "rad",
    reason: "The radar's error in bearing, doubled because it lasts.",
  },
  cameraBearingSdRad: {
    default: 0.004, min: 0, max: 0.2, unit: "rad",
    reason: "The camera's error in bearing, doubled because it lasts.",
  },
  accelDriftMps2: {
    default: 1.1, min: 0.01, max: 20, unit: "m/s² per √s",
    reason: "How fast a lead's acceleration wanders. A manoeuvre raises it for a moment.",
  },
  newTrackAccelSdMps2: {
    default: 1.5, min: 0.01, max: 20, unit: "m/s²",
    reason: "The spread of a new object's acceleration before any is measured.",
  },
  gateSd: {
    default: 4.5, min: 1, max: 20, unit: "SD",
    reason: "A report farther from a track is another object. Loses 1 true report in 25,000.",
  },
} satisfies SettingTable;

export type GuardianSettings = ValuesOf<typeof GUARDIAN_SETTINGS>;

// prettier-ignore
const IN_ORDER = [["brakeTtcS", "warnTtcS"], ["agreedSightings", "loneSightings"]] as const;

/** Complete, checked settings. Throws a RangeError that names a bad one. */
export function resolveGuardianSettings(changes?: object): GuardianSettings {
  const settings = resolveTable(GUARDIAN_SETTINGS, changes);
  for (const [lower, upper] of IN_ORDER) {
    if (settings[lower] <= settings[upper]) continue;
    throw new RangeError(
      `${lower} (${settings[lower]}) must not be above ${upper} (${settings[upper]})`,
    );
  }
  return settings;
}
