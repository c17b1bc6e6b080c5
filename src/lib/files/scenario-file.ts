import { z } from "zod";
import { resolveTable } from "../guardian/setting-table.js";
import { InputError } from "../input-error.js";
import { unbrakedGapM, type ObjectScript, type ScriptedEncounter } from "../sim/motion/script.js";
import { MAX_SEED } from "../sim/random.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { PEOPLE } from "../sim/road/road-object.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { PRESET_NAMES } from "../sim/sensors/settings.js";
import { CYCLE_S, fromKph } from "../sim/units.js";
import { World } from "../sim/world.js";
import { parseJsonFile, versionSchema } from "./json-file.js";
import {
  faultsIn,
  laneChangesOverlap,
  laneChangesSchema,
  leadSchema,
  nameSchema,
  objectSchema,
  OVERLAP,
  scriptOf,
  timeS,
  type NamedObject,
} from "./scenario-objects.js";
import { carSchema, faultsSchema, sensorsSchema } from "./settings-file.js";

const MAX_OBJECTS = 100;
const MIN_STEERING_KPH = 10;
/** How long a `no-alert` scenario follows an approach that is slow to become a threat. */
const QUIET_APPROACH_S = 50;

/** Those built in when the format was made. A file may use a later one's name, and stands for it. */
const RESERVED_NAMES =
  /^(constant-lead|hard-braking|cut-in|empty-road|(closed-)?(benign-following|ccrb-(12|40)m-[26])|closed-(stopped-80|slower-110-50))$/;

const blindness = z.strictObject({ fromS: timeS.default(0), announced: z.boolean() }).optional();

const radiusM = z.number().min(50).max(100_000);
const bendSchema = z.strictObject({ radiusM, to: z.enum(["left", "right"]) });
const curvatureOf = ({ radiusM, to }: Partial<z.output<typeof bendSchema>>): number =>
  radiusM ? (to === "left" ? 1 : -1) / radiusM : 0;

const roadSchema = z
  .array(
    bendSchema
      .partial()
      .extend({ atM: z.number().min(0).max(100_000) })
      .refine(
        ({ radiusM, to }) => !radiusM === !to,
        "give radiusM with to, or neither for a straight",
      ),
  )
  .min(1)
  .max(100)
  .refine(
    (points) => points.every((point, i) => i === 0 || point.atM > points[i - 1].atM),
    "each atM must be farther than the one before",
  );

const shape = z.strictObject({
  version: versionSchema,
  name: nameSchema
    .refine((name) => !RESERVED_NAMES.test(name), "a built-in scenario has this name")
    .optional(),
  title: z.string().max(500).optional(),
  egoSpeedKph: z.number().min(0).max(300),
  gapM: z.number().positive().max(1000).optional(),
  lead: leadSchema.optional(),
  objects: z.array(objectSchema).max(MAX_OBJECTS).optional(),
  bend: bendSchema.optional(),
  road: roadSchema.optional(),
  weave: z
    .strictObject({ amplitudeM: z.number().min(-5).max(5), periodS: z.number().min(1).max(100) })
    .optional(),
  egoLaneChanges: laneChangesSchema.optional(),
  untilS: timeS.optional(),
  driver: z
    .strictObject({
      reactionS: z.number().min(0).max(10),
      rampS: z.number().min(0).max(10).default(0),
      decelMps2: z.number().positive().max(15),
    })
    .optional(),
  preset: z.enum(PRESET_NAMES).optional(),
  sensors: sensorsSchema.optional(),
  blind: z.strictObject({ radar: blindness, camera: blindness }).optional(),
  faults: faultsSchema.optional(),
  car: carSchema.optional(),
  expect: z
    .enum([
      "no-contact",
      "no-alert",
      "alert",
      "no-brake",
      "timely-brake",
      "no-avoidable-contact",
      "brake-by-1-s",
    ])
    .default("no-contact"),
  allowedShare: z.number().min(0).max(0.5).optional(),
  alsoSeeds: z.array(z.number().int().min(0).max(MAX_SEED)).max(1000).optional(),
});

/** A scenario file's content. */
export type ScenarioFile = z.input<typeof shape>;
type Parsed = z.output<typeof shape>;

const schema = shape.superRefine((file, context) => {
  const fault = (path: string, message: string): void =>
    context.addIssue({ code: "custom", path: [path], message });
  if (file.lead && file.gapM === undefined) fault("gapM", "a lead needs its gap");
  if (!file.lead && (file.gapM !== undefined || !file.objects)) {
    fault("lead", `give a lead with its gapM, or objects, each with a gapM of its own`);
  }
  if (file.bend && file.road) fault("road", "give a bend or a road, not both");
  if ((file.weave ?? file.egoLaneChanges) && file.egoSpeedKph < MIN_STEERING_KPH)
    fault("egoSpeedKph", `a car needs ${MIN_STEERING_KPH} km/h to weave or change lane`);
  if (laneChangesOverlap({ laneChanges: file.egoLaneChanges })) fault("egoLaneChanges", OVERLAP);
  entriesOf(file).forEach((entry, index, all) => {
    if (all.findIndex((other) => other.name === entry.name) < index)
      fault(entry.name, "two objects have this name");
    for (const message of faultsIn(entry, file.egoSpeedKph)) fault(entry.name, message);
  });
});

function entriesOf({ lead, gapM = NaN, objects = [] }: Parsed): NamedObject[] {
  const all = [...(lead ? [{ ...lead, name: "lead", gapM }] : []), ...objects];
  return all.map((one, index) => ({ ...one, name: one.name ?? `${one.kind} ${index + 1}` }));
}

/** A user's own closed-loop scenario. With no name of its own it goes by the file's. */
export function parseScenario(file: string, text: string): Scenario {
  const parsed = parseJsonFile(file, text, schema);
  const { name = file, title = name, bend, driver, sensors, blind, car, expect } = parsed;
  const egoSpeedMps = fromKph(parsed.egoSpeedKph);
  const entries = entriesOf(parsed);
  const objects = entries.map((entry) => scriptOf(entry, parsed.egoSpeedKph));
  const encounter: ScriptedEncounter = {
    egoSpeedMps,
    objects,
    curvaturePerM: bend && curvatureOf(bend),
    curvatures: parsed.road?.map((point) => [point.atM, curvatureOf(point)]),
    weave: parsed.weave,
    egoLaneChanges: parsed.egoLaneChanges,
    untilS: Math.max(
      parsed.untilS ?? 0,
      ...(expect === "no-alert" ? objects.map((script) => approachEndS(script, egoSpeedMps)) : []),
    ),
  };
  const start = new World(encounter, resolveTable(CAR_SETTINGS));
  if (start.gapM <= 0)
    throw new InputError(`${file}: ${start.lead?.name} touches the car at the start`);
  // Only road sensors give a width and a class, by which to tell a person.
  const hasPeople = entries.some(({ kind }) => kind in PEOPLE);
  const { preset = hasPeople ? "road" : undefined, faults, allowedShare, alsoSeeds } = parsed;
  return {
    name,
    title,
    encounter,
    driver,
    preset,
    sensors,
    blind,
    faults,
    car,
    expect,
    allowedShare,
    alsoSeeds,
  };
}

/**
 * When a car that never brakes would draw level. A quiet scenario runs until then, or a far-off
 * lead would read as "no threat" and the run would pass before the test had begun.
 */
function approachEndS(script: ObjectScript, egoSpeedMps: number): number {
  if (script.leavesS !== undefined) return 0;
  const gapM = (atS: number): number => unbrakedGapM(script, egoSpeedMps, atS);
  for (let atS = script.appearsS ?? 0; atS <= QUIET_APPROACH_S; atS += CYCLE_S) {
    if (gapM(atS) <= 0) return atS;
  }
  return gapM(QUIET_APPROACH_S + 1) < gapM(QUIET_APPROACH_S) - 0.01 ? QUIET_APPROACH_S : 0;
}
