import { z } from "zod";
import { NAMED_SCENARIOS } from "../protocols/catalogue.js";
import { unbrakedGapM, type Encounter } from "../sim/encounter.js";
import type { ClosedLoopScenario } from "../sim/scenario.js";
import { CYCLE_S, fromKph } from "../sim/units.js";
import { parseJsonFile, versionSchema } from "./json-file.js";
import { sensorsSchema } from "./settings-file.js";

/** Leaves a run time to finish before it times out at 60 s. */
const MAX_SCRIPT_S = 50;

const speedKph = z.number().min(0).max(300);
const timeS = z.number().min(0).max(MAX_SCRIPT_S);

const leadSchema = z
  .strictObject({
    speeds: z
      .array(z.strictObject({ timeS, speedKph }))
      .min(1)
      .max(1000)
      .refine(
        (points) => points.every((point, i) => i === 0 || point.timeS > points[i - 1].timeS),
        "each timeS must be later than the one before",
      ),
    appearsS: timeS.default(0),
    leavesS: timeS.optional(),
  })
  .refine(
    ({ appearsS, leavesS = Infinity }) => leavesS > appearsS,
    "leavesS must be later than appearsS",
  );

const schema = z.strictObject({
  version: versionSchema,
  name: z
    .string()
    .regex(
      /^[\p{L}\p{N}][\p{L}\p{N} _.+-]{0,79}$/u,
      "use up to 80 letters, digits, spaces and _ . + -",
    )
    .refine(
      (name) => NAMED_SCENARIOS.every((known) => known.name !== name),
      "a built-in scenario has this name",
    )
    .optional(),
  title: z.string().max(500).optional(),
  egoSpeedKph: speedKph,
  gapM: z.number().positive().max(1000),
  lead: leadSchema,
  driver: z
    .strictObject({
      reactionS: z.number().min(0).max(10),
      rampS: z.number().min(0).max(10).default(0),
      decelMps2: z.number().positive().max(15),
    })
    .optional(),
  sensors: sensorsSchema.optional(),
  expect: z.enum(["no-contact", "no-alert", "alert"]).default("no-contact"),
});

/** A user's own closed-loop scenario. With no name of its own it goes by the file's. */
export function parseScenario(file: string, text: string): ClosedLoopScenario {
  const { name = file, title = name, lead, ...rest } = parseJsonFile(file, text, schema);
  const encounter: Encounter = {
    egoSpeedMps: fromKph(rest.egoSpeedKph),
    gapM: rest.gapM,
    leadSpeeds: lead.speeds.map((point) => [point.timeS, fromKph(point.speedKph)]),
    leadAppearsS: lead.appearsS,
    leadLeavesS: lead.leavesS,
  };
  encounter.untilS = unbrakedContactS(encounter);
  const { driver, sensors, expect } = rest;
  return { loop: "closed", name, title, encounter, driver, sensors, expect };
}

/**
 * When a car that never brakes would hit the lead. The script runs until then, or a far-off lead
 * would read as "no threat" and the run would pass before the test had begun.
 */
function unbrakedContactS(encounter: Encounter): number {
  for (let atS = encounter.leadAppearsS ?? 0; atS <= MAX_SCRIPT_S; atS += CYCLE_S) {
    if (unbrakedGapM(encounter, atS) <= 0) return atS;
  }
  const stillClosing =
    unbrakedGapM(encounter, MAX_SCRIPT_S + 1) < unbrakedGapM(encounter, MAX_SCRIPT_S) - 0.01;
  return stillClosing ? MAX_SCRIPT_S : 0;
}
