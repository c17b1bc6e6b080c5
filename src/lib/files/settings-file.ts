import { z } from "zod";
import type { Conditions } from "../evaluate/bench.js";
import { resolveTable } from "../guardian/setting-table.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { CAR_SETTINGS } from "../sim/car.js";
import { SENSOR_SETTINGS } from "../sim/sensor-settings.js";
import { parseJsonFile, settingsSchema, versionSchema } from "./json-file.js";

/** Changes to the defaults. Every part is optional. */
export interface Settings extends Conditions {
  arbiter?: Partial<GuardianSettings>;
}

export const sensorsSchema = settingsSchema((changes) => resolveTable(SENSOR_SETTINGS, changes));

export const settingsParts = {
  arbiter: settingsSchema(resolveGuardianSettings).optional(),
  sensors: sensorsSchema.optional(),
  car: settingsSchema((changes) => resolveTable(CAR_SETTINGS, changes)).optional(),
};

const schema = z.strictObject({ version: versionSchema, ...settingsParts });

export function parseSettings(file: string, text: string): Settings {
  const { arbiter, sensors, car } = parseJsonFile(file, text, schema);
  return { arbiter, sensors, car };
}
