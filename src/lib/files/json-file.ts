import { z } from "zod";
import { InputError, messageOf } from "../input-error.js";

/** The version of every file format so far. A change to one needs a tested migration. */
export const versionSchema = z.literal(1, {
  error: ({ input }) =>
    input === undefined
      ? 'is missing; add "version": 1'
      : "must be 1, the only version this release reads",
});

/** An object of settings, checked by the function that the arbiter or simulator itself uses. */
export function settingsSchema<Values>(
  resolve: (changes: object) => Values,
): z.ZodType<Partial<Values>> {
  return z.custom<Partial<Values>>().superRefine((changes, context) => {
    try {
      resolve(changes);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
    }
  });
}

/** Parses and checks a JSON file. The error names the file and every key at fault. */
export function parseJsonFile<Value>(file: string, text: string, schema: z.ZodType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file} is not valid JSON in UTF-8: ${messageOf(error)}`);
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  // A misspelt key is the cause, and the missing one only its effect.
  const isStray = ({ code }: { code: string }): number => Number(code === "unrecognized_keys");
  const faults = result.error.issues
    .toSorted((a, b) => isStray(b) - isStray(a))
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new InputError(`${file}: ${faults.join("; ")}`);
}
