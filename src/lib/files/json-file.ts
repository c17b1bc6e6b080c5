import { z } from "zod";
import { didYouMean, hintAmong } from "../did-you-mean.js";
import { resolveTable, type SettingTable, type ValuesOf } from "../guardian/setting-table.js";
import { InputError, messageOf } from "../input-error.js";

/** The version of every file format so far. A change to one needs a tested migration. */
export const versionSchema = z.literal(1, {
  error: ({ input }) =>
    input === undefined
      ? 'is missing; add "version": 1'
      : "must be 1, the only version this release reads",
});

/** An object of settings, checked by the function that the arbiter or simulator itself uses. */
export function settingsSchema<Table extends SettingTable>(
  table: Table,
): z.ZodType<Partial<ValuesOf<Table>>> {
  return z.custom<Partial<ValuesOf<Table>>>().superRefine((changes, context) => {
    try {
      resolveTable(table, changes);
    } catch (error) {
      const hint = hintAmong(Object.keys(Object(changes) as object), Object.keys(table));
      context.addIssue({ code: "custom", message: messageOf(error) + hint });
    }
  });
}

const PLAIN_MESSAGES = z.locales.en().localeError;

/** Adds the nearest right name to the message for a wrong key, or a wrong choice. */
const withHints: z.core.$ZodErrorMap = (issue) => {
  const { code, input, inst } = issue;
  const hint =
    code === "unrecognized_keys" && inst instanceof z.ZodObject
      ? hintAmong(issue.keys, Object.keys(inst.shape))
      : code === "invalid_value" && typeof input === "string"
        ? didYouMean(input, issue.values.map(String))
        : "";
  return hint ? `${PLAIN_MESSAGES(issue) as string}${hint}` : undefined;
};

/** Parses and checks a JSON file. The error names the file and every key at fault. */
export function parseJsonFile<Value>(file: string, text: string, schema: z.ZodType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file} is not valid JSON in UTF-8: ${messageOf(error)}`);
  }
  const result = schema.safeParse(json, { error: withHints });
  if (result.success) return result.data;
  // A misspelt key is the cause, and the missing one only its effect.
  const isStray = ({ code }: { code: string }): number => Number(code === "unrecognized_keys");
  const faults = result.error.issues
    .toSorted((a, b) => isStray(b) - isStray(a))
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new InputError(`${file}: ${faults.join("; ")}`);
}
