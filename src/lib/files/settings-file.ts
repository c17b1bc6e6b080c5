import { z } from "zod";
import type { Settings } from "../evaluate/bench.js";
import { messageOf } from "../input-error.js";
import { parseFault } from "../sim/faults/fault.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { PRESET_NAMES, SENSOR_SETTINGS, type Preset } from "../sim/sensors/settings.js";
import { parseJsonFile, settingsSchema, versionSchema } from "./json-file.js";

export const sensorsSchema = settingsSchema(SENSOR_SETTINGS);
export const carSchema = settingsSchema(CAR_SETTINGS);

/** Their names and ranges are checked by the arbiter that gets them. */
export const parametersSchema = z.record(
  z.string(),
  z.union([z.number(), z.string(), z.boolean()], "must be a number, a text, true or false"),
);

export const faultsSchema = z
  .array(
    z.string('must be a text, such as "radar:rate-wraps"').superRefine((text, context) => {
      try {
        parseFault(text);
      } catch (error) {
        context.addIssue({ code: "custom", message: messageOf(error) });
      }
    }),
  )
  .readonly();

export interface SettingsFile extends Settings {
  /** In place of each scenario's own. */
  preset?: Preset;
}

/** A settings file, less its version. */
export const settingsParts = z.strictObject({
  preset: z.enum(PRESET_NAMES).optional(),
  arbiter: parametersSchema.optional(),
  sensors: sensorsSchema.optional(),
  car: carSchema.optional(),
  faults: faultsSchema.optional(),
});

const schema = z.strictObject({ version: versionSchema, ...settingsParts.shape });

export function parseSettings(file: string, text: string): SettingsFile {
  const { preset, arbiter, sensors, car, faults } = parseJsonFile(file, text, schema);
  return { preset, arbiter, sensors, car, faults };
}
