import type { Setting, SettingTable, ValuesOf } from "../../guardian/setting-table.js";
import type { Sensor } from "../../guardian/types.js";

/** What each channel has beyond its white noise, dropouts and ghosts. */
// prettier-ignore
const EACH_CHANNEL = {
  LatencyS: {
    default: 0, min: 0, max: 1, unit: "s",
    reason: "How old its reports are, to the nearest cycle.",
  },
  ReachM: {
    default: 10_000, min: 1, max: 10_000, unit: "m",
    reason: "How far it sees.",
  },
  PersonReachM: {
    default: 70, min: 1, max: 10_000, unit: "m",
    reason: "How far it sees a pedestrian or a cyclist.",
  },
  RangeDriftM: {
    default: 0, min: 0, max: 20, unit: "m",
    reason: "The SD of its lasting error in range, at any range.",
  },
  RangeDriftShare: {
    default: 0, min: 0, max: 0.5, unit: "m per m",
    reason: "What each metre of range adds to the SD of its lasting error in range.",
  },
  RangeDriftS: {
    default: 1, min: 0.05, max: 60, unit: "s",
    reason: "The time constant of its lasting error in range.",
  },
  RateDriftMps: {
    default: 0, min: 0, max: 20, unit: "m/s",
    reason: "The SD of its lasting error in range rate, at any range.",
  },
  RateDriftPerS: {
    default: 0, min: 0, max: 0.5, unit: "m/s per m",
    reason: "What each metre of range adds to the SD of its lasting error in range rate.",
  },
  RateDriftS: {
    default: 0.5, min: 0.05, max: 60, unit: "s",
    reason: "The time constant of its lasting error in range rate.",
  },
  LateralSdM: {
    default: 0.2, min: 0, max: 5, unit: "m",
    reason: "Gaussian noise on its lateral position, where it gives one.",
  },
  LateralDriftShare: {
    default: 0, min: 0, max: 0.1, unit: "m per m",
    reason: "The SD of its lasting lateral error, for each metre of range.",
  },
  LateralDriftS: {
    default: 0.5, min: 0.05, max: 60, unit: "s",
    reason: "The time constant of its lasting lateral error.",
  },
} satisfies SettingTable;

function settingsOf<Name extends Sensor>(
  sensor: Name,
): Record<`${Name}${keyof typeof EACH_CHANNEL}`, Setting> {
  const entries = Object.entries(EACH_CHANNEL).map(([name, setting]) => [
    sensor + name,
    {
      ...setting,
      reason: setting.reason
        .replace(" its ", ` the ${sensor}'s `)
        .replace(" it sees", ` the ${sensor} sees`),
    },
  ]);
  return Object.fromEntries(entries) as ReturnType<typeof settingsOf<Name>>;
}

/** The defaults are the `basic` preset. */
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
  ghostMaxConfidence: {
    default: 0.45, min: 0.05, max: 1, unit: "",
    reason: "A ghost's confidence is from 0.05 to this.",
  },
  unstatedErrorsChance: {
    default: 0, min: 0, max: 1, unit: "per run",
    reason: "The chance that a run's reports state no errors, as in most recordings.",
  },
  ...settingsOf("radar"),
  ...settingsOf("camera"),
  cameraDarkReachM: {
    default: 40, min: 1, max: 10_000, unit: "m",
    reason: "How far the camera sees a person in the dark.",
  },
  cameraClassChance: {
    default: 0, min: 0, max: 1, unit: "per report",
    reason: "The chance that the camera gives a class. The radar never does.",
  },
  cameraWrongClassChance: {
    default: 0, min: 0, max: 1, unit: "per report",
    reason: "The chance that a class which it gives is one of the other two.",
  },
  viewDeg: {
    default: 45, min: 1, max: 89, unit: "°",
    reason: "How far to either side both channels see.",
  },
  harmlessLostM: {
    default: 10, min: 0, max: 100, unit: "m",
    reason: "The radar loses a plate or a sign this close. The camera never reports one.",
  },
} satisfies SettingTable;

export type SensorSettings = ValuesOf<typeof SENSOR_SETTINGS>;

// prettier-ignore
export const PRESETS = {
  basic: {},
  /** Late, and wrong in one direction for a second at a time. The figures are our assumptions. */
  road: {
    radarLatencyS: 0.1, radarReachM: 180,
    radarRangeSdM: 0.1, radarRangeDriftM: 0.3, radarRangeDriftS: 1,
    radarRateSdMps: 0.05, radarRateDriftMps: 0.15, radarRateDriftS: 0.3,
    radarLateralSdM: 0.1, radarLateralDriftShare: 0.005, radarLateralDriftS: 0.5,
    cameraLatencyS: 0.15, cameraReachM: 120,
    cameraRangeSdM: 0.2, cameraRangeDriftShare: 0.05, cameraRangeDriftS: 1,
    cameraRateSdMps: 0.2, cameraRateDriftPerS: 0.04, cameraRateDriftS: 0.7,
    cameraLateralSdM: 0.1, cameraLateralDriftShare: 0.002, cameraLateralDriftS: 0.5,
    cameraClassChance: 0.9,
  },
} satisfies Record<string, Partial<SensorSettings>>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** Sensors that report the present truth, and nothing else, in every cycle. */
export const NOISELESS: Partial<SensorSettings> = Object.fromEntries(
  Object.keys(SENSOR_SETTINGS)
    .filter((name) => /Sd|(Dropout|Ghost|WrongClass)Chance|Latency|Drift(?!S$)/.test(name))
    .map((name) => [name, 0]),
);
