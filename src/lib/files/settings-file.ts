import { z } from "zod";
import type { Settings } from "../evaluate/bench.js";
import { resolveTable } from "../guardian/setting-table.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { SENSOR_SETTINGS } from "../sim/sensors/settings.js";
import { parseJsonFile, settingsSchema, versionSchema } from "./json-file.js";

export const sensorsSchema = settingsSchema((changes) => resolveTable(SENSOR_SETTINGS, changes));
export const carSchema = settingsSchema((changes) => resolveTable(CAR_SETTINGS, changes));

/** Their names and ranges are checked by the arbiter that gets them. */
export const parametersSchema = z.record(
  z.string(),
  z.union([z.number(), z.string(), z.boolean()], "must be a number, a text, true or false"),
);

const schema = z.strictObject({
  version: versionSchema,
  arbiter: parametersSchema.optional(),
  sensors: sensorsSchema.optional(),
  car: carSchema.optional(),
});

export function parseSettings(file: string, text: string): Settings {
  const { arbiter, sensors, car } = parseJsonFile(file, text, schema);
  return { arbiter, sensors, car };
}
