import { z } from "zod";
import { parseJsonFile, versionSchema } from "./json-file.js";
import { parametersSchema } from "./settings-file.js";

const count = z.number().int().nonnegative();
/** A record of what was used. It is not checked against today's settings, which may have grown. */
const recorded = z.record(z.string(), z.number()).optional();

const schema = z.strictObject({
  version: versionSchema,
  arbiter: z.string(),
  settings: z.strictObject({
    arbiter: parametersSchema.optional(),
    sensors: recorded,
    car: recorded,
    faults: z.array(z.string()).readonly().optional(),
  }),
  /** Left out for `basic` sensors. */
  sensors: z.string().optional(),
  seed: count,
  checks: z.array(
    z
      .strictObject({ row: z.string(), label: z.string(), successes: count, trials: count.min(1) })
      .refine(({ successes, trials }) => successes <= trials, "more successes than trials"),
  ),
});

export type Reference = z.infer<typeof schema>;

export const parseReference = (file: string, text: string): Reference =>
  parseJsonFile(file, text, schema);
