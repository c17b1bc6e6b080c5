import { z } from "zod";
import { didYouMean } from "../did-you-mean.js";
import { MAX_TRIALS } from "../evaluate/runs/plan.js";
import { parseJsonFile, versionSchema } from "../files/json-file.js";
import { settingsParts } from "../files/settings-file.js";
import { isLogName } from "../logs/formats/file-names.js";
import { namedScenarios, PROTOCOLS, SUITE_NAMES, TABLES } from "../protocols/catalogue.js";
import { MAX_SEED } from "../sim/random.js";
import { PRESET_NAMES } from "../sim/sensors/settings.js";

const MAX_ENTRIES = 200;

const text = z.string().trim().min(1, "must not be empty");
/** One, or a list. */
const texts = z.preprocess(
  (given) => (typeof given === "string" ? [given] : given),
  z.array(text).min(1),
);
const runs = z.number().int().min(1).max(MAX_TRIALS);

export const isScenarioPath = (name: string): boolean => /(\.json|\.xosc|[/\\])$/i.test(name);

export const isScenarioName = (name: string): boolean =>
  namedScenarios().some((scenario) => scenario.name === name);

/** An entry may be just a name or a path. */
function spelledOut(entry: unknown): unknown {
  if (typeof entry !== "string") return entry;
  if (isLogName(entry)) return { recordings: entry };
  // A misspelt name is taken for the kind that it is nearer to, so that its message can help.
  const isSuite =
    !isScenarioPath(entry) && !isScenarioName(entry) && didYouMean(entry, SUITE_NAMES);
  return isSuite ? { suite: entry } : { scenarios: entry };
}

const entryShape = z.strictObject({
  name: text.optional(),
  suite: z.enum(SUITE_NAMES).optional(),
  protocol: z.enum(PROTOCOLS.map(({ name }) => name)).optional(),
  scenarios: texts.optional(),
  recordings: texts.optional(),

  seed: z.number().int().min(0).max(MAX_SEED).optional(),
  sensors: z.enum(PRESET_NAMES).optional(),
  /** A file's name is read as `{ file }`, so that a mistake in either form gets its own message. */
  settings: z
    .preprocess(
      (given) => (typeof given === "string" ? { file: given } : given),
      settingsParts.extend({ file: text.optional(), version: versionSchema.optional() }),
    )
    .optional(),

  trials: runs.optional(),
  confidence: z.number().gt(0.5).max(0.999999).optional(),
  sample: runs.optional(),
  set: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])).optional(),
  ego: text.optional(),

  mapping: text.optional(),
  dbc: texts.optional(),
  labels: text.optional(),
  simulateSensors: z.boolean().optional(),
});

export type Entry = z.output<typeof entryShape>;

const FOR_RUNS = [
  "suite",
  "protocol",
  "scenarios",
  "trials",
  "confidence",
  "sample",
  "set",
  "ego",
] as const;
const FOR_RECORDINGS = ["mapping", "dbc", "labels", "simulateSensors"] as const;

/** No key is accepted and left unread. */
function faultsIn(entry: Entry): string[] {
  const { suite, protocol, scenarios, recordings, simulateSensors, settings } = entry;
  const refuse = (keys: readonly (keyof Entry)[], why: string): string[] =>
    keys.filter((key) => entry[key] !== undefined).map((key) => `${key} ${why}`);
  return [
    ...((suite ?? protocol ?? scenarios ?? recordings)
      ? []
      : ["give a suite, a protocol, scenarios or recordings"]),
    ...(suite ? refuse(["protocol"], "needs an entry of its own") : []),
    ...(settings?.preset
      ? refuse(["sensors"], "is given twice, since the settings have a preset")
      : []),
    ...(recordings
      ? refuse(FOR_RUNS, "does not go with recordings")
      : refuse(FOR_RECORDINGS, "goes with recordings")),
    ...(recordings && !simulateSensors
      ? refuse(["seed", "sensors"], "goes with simulateSensors")
      : []),
  ];
}

const entrySchema = z.preprocess(
  spelledOut,
  entryShape.superRefine((entry, context) => {
    for (const message of faultsIn(entry)) context.addIssue({ code: "custom", message });
  }),
);

const amendment = {
  row: texts,
  /** The entry's name. Without it, every entry that has the row is meant. */
  suite: text.optional(),
  reason: z
    .string("is missing; say why, since it is shown beside the verdict")
    .trim()
    .min(1, "must not be empty"),
};

const targetSchema = z
  .strictObject({ ...amendment, atLeast: z.number().optional(), atMost: z.number().optional() })
  .refine(
    ({ atLeast, atMost }) => (atLeast === undefined) !== (atMost === undefined),
    "give one of atLeast and atMost",
  );

const schema = z.strictObject({
  version: versionSchema,
  description: z.string().optional(),
  suites: z.array(entrySchema).min(1).max(MAX_ENTRIES).prefault(Object.keys(TABLES)),
  targets: z.array(targetSchema).default([]),
  waivers: z.array(z.strictObject(amendment)).default([]),
  requireApplicable: z.boolean().default(false),
});

export type GatePlan = z.output<typeof schema>;

/** Every built-in suite that is not a protocol. */
export const defaultPlan = (): GatePlan => schema.parse({ version: 1 });

export const parsePlan = (file: string, source: string): GatePlan =>
  parseJsonFile(file, source, schema);
