import type { SettingTable, ValuesOf } from "../guardian/setting-table.js";

// prettier-ignore
export const SENSOR_SETTINGS = {
  radarRangeSdM: {
    default: 0.8, min: 0, max: 20, unit: "m",
    reason: "Gaussian noise on the radar's range.",
  },
  radarRateSdMps: {
    default: 0.6, min: 0, max: 20, unit: "m/s",
    reason: "Gaussian noise on the radar's range rate.",
  },
  radarDropoutChance: {
    default: 0.02, min: 0, max: 1, unit: "per cycle",
    reason: "The chance that a radar dropout starts. At 1 the radar never sees the lead.",
  },
  radarGhostChance: {
    default: 0.03, min: 0, max: 1, unit: "per cycle",
    reason: "The chance of a new radar ghost.",
  },
  cameraRangeSdM: {
    default: 1.6, min: 0, max: 20, unit: "m",
    reason: "Gaussian noise on the camera's range.",
  },
  cameraRateSdMps: {
    default: 1.2, min: 0, max: 20, unit: "m/s",
    reason: "Gaussian noise on the camera's range rate.",
  },
  cameraDropoutChance: {
    default: 0.03, min: 0, max: 1, unit: "per cycle",
    reason: "The chance that a camera dropout starts. At 1 the camera never sees the lead.",
  },
  cameraGhostChance: {
    default: 0.012, min: 0, max: 1, unit: "per cycle",
    reason: "The chance of a new camera ghost.",
  },
  sharedDropoutChance: {
    default: 0, min: 0, max: 1, unit: "per cycle",
    reason: "The chance that both channels drop out together, as from a common cause.",
  },
  dropoutMaxCycles: {
    default: 3, min: 1, max: 100, unit: "cycles", integer: true,
    reason: "A dropout lasts from 1 to this many cycles, and the next may follow at once.",
  },
  ghostMaxCycles: {
    default: 2, min: 1, max: 20, unit: "cycles", integer: true,
    reason: "A ghost lasts from 1 to this many cycles.",
  },
} satisfies SettingTable;

export type SensorSettings = ValuesOf<typeof SENSOR_SETTINGS>;

/** Sensors that report the truth, and nothing else, in every cycle. */
export const NOISELESS: Partial<SensorSettings> = {
  radarRangeSdM: 0,
  radarRateSdMps: 0,
  radarDropoutChance: 0,
  radarGhostChance: 0,
  cameraRangeSdM: 0,
  cameraRateSdMps: 0,
  cameraDropoutChance: 0,
  cameraGhostChance: 0,
  sharedDropoutChance: 0,
};
