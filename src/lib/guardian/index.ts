import { GuardianArbiter, type Guardian } from "./guardian.js";
import { retiredWarnings } from "./setting-table.js";
import { GUARDIAN_SETTINGS, resolveGuardianSettings, type GuardianSettings } from "./settings.js";

export type { Explanation } from "./explain.js";
export type { Answer, Arbiter, Decision, EgoState, SensorStatus, TrackReport } from "./types.js";
export type { Guardian, GuardianSettings };

/**
 * A new arbiter, to be stepped every 50 ms. `step` never throws on sensor data.
 * @param settings Changes to the defaults. An unknown or senseless one throws a RangeError, and a retired one warns.
 */
export function createGuardian(settings?: Partial<GuardianSettings>): Guardian {
  const resolved = resolveGuardianSettings(settings);
  for (const warning of retiredWarnings(GUARDIAN_SETTINGS, settings))
    console.warn(`guardian: ${warning}`);
  return new GuardianArbiter(resolved);
}
