// The objects of a scenario file: what may be written, and the script that it stands for.
import { z } from "zod";
import type { Crossing } from "../sim/motion/crossing.js";
import { laneChangesOf, type ObjectScript } from "../sim/motion/script.js";
import { LANE_WIDTH_M, PEOPLE, PLATE_BOX, POST, TARGET_BOX } from "../sim/road/road-object.js";
import { STOPPING_M } from "../sim/scenarios/people.js";
import { fromKph } from "../sim/units.js";

const MAX_SCRIPT_S = 500;

export const timeS = z.number().min(0).max(MAX_SCRIPT_S);
const lateralM = z.number().min(-40).max(40);
const sizeM = z.number().positive().max(30);
const rampM = z.number().min(0).max(40);
export const nameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N} _.+-]{0,79}$/u,
    "use up to 80 letters, digits, spaces and _ . + -",
  );

const KINDS = {
  car: TARGET_BOX,
  plate: { ...PLATE_BOX, objectClass: "harmless" },
  sign: { widthM: LANE_WIDTH_M, lengthM: 0.3, objectClass: "harmless" },
  post: POST,
  ...PEOPLE,
} as const;

export const laneChangesSchema = z
  .array(
    z.strictObject({
      startS: timeS,
      toLateralM: lateralM,
      peakLateralMps: z.number().min(0.05).max(10),
    }),
  )
  .max(100);

const crossingSchema = z.strictObject({
  speedKph: z
    .number()
    .min(0.5, "must be 0.5 or more; the sign of lateralM sets the side to cross from")
    .max(100),
  runUpM: rampM.default(0),
  atLateralM: lateralM.default(0),
  atS: timeS.optional(),
  stop: z.strictObject({ lateralM, overM: rampM.default(STOPPING_M) }).optional(),
});

const motion = {
  kind: z.enum(Object.keys(KINDS) as (keyof typeof KINDS)[]).default("car"),
  widthM: sizeM.optional(),
  lengthM: sizeM.optional(),
  speeds: z
    .array(z.strictObject({ timeS, speedKph: z.number().min(-300).max(300) }))
    .min(1)
    .max(1000)
    .refine(
      (points) => points.every((point, i) => i === 0 || point.timeS > points[i - 1].timeS),
      "each timeS must be later than the one before",
    ),
  lateralM: lateralM.optional(),
  laneChanges: laneChangesSchema.optional(),
  crossing: crossingSchema.optional(),
  appearsS: timeS.default(0),
  leavesS: timeS.optional(),
  seenShare: z.number().gt(0).max(1).optional(),
  hiddenBeyondM: z.number().positive().max(40).optional(),
  dark: z.boolean().optional(),
};

export const leadSchema = z.strictObject(motion);
export const objectSchema = z.strictObject({
  ...motion,
  name: nameSchema.optional(),
  gapM: z.number().min(-1000).max(1000),
  speeds: motion.speeds.default([{ timeS: 0, speedKph: 0 }]),
});

export type NamedObject = z.output<typeof objectSchema> & { name: string };

export function scriptOf(entry: NamedObject, egoSpeedKph: number): ObjectScript {
  const { kind, speeds, crossing, dark, ...rest } = entry;
  return {
    ...KINDS[kind],
    ...rest,
    ...(dark && { visibility: "dark" }),
    ...(crossing && { crossing: crossingOf(crossing, arrivalS(entry, egoSpeedKph)) }),
    speeds: speeds.map((point) => [point.timeS, fromKph(point.speedKph)]),
  };
}

const crossingOf = (
  { speedKph, atS, ...rest }: z.output<typeof crossingSchema>,
  arrivalS: number,
): Crossing => ({ ...rest, speedMps: fromKph(speedKph), atS: atS ?? arrivalS });

/** Of a car that never brakes. NaN unless it closes on the object at a steady speed. */
function arrivalS({ gapM, speeds, appearsS }: NamedObject, egoSpeedKph: number): number {
  const closingMps = fromKph(egoSpeedKph - speeds[0].speedKph);
  return speeds.length === 1 && closingMps > 0 && gapM > 0 ? appearsS + gapM / closingMps : NaN;
}

export const OVERLAP = "a lane change starts before the one before it is over";

export const laneChangesOverlap = (
  script: Pick<ObjectScript, "lateralM" | "laneChanges">,
): boolean => laneChangesOf(script).some(({ startS }, i, all) => i > 0 && startS < all[i - 1].endS);

/** What makes no sense in an object whose keys each do. */
export function faultsIn(entry: NamedObject, egoSpeedKph: number): string[] {
  const { kind, appearsS, leavesS = Infinity, dark } = entry;
  return [
    leavesS <= appearsS && "leavesS must be later than appearsS",
    laneChangesOverlap(entry) && OVERLAP,
    dark &&
      !(kind in PEOPLE) &&
      "the dark changes nothing but how far an adult, a child or a cyclist is seen",
    faultInCrossing(entry, egoSpeedKph),
  ].filter((fault) => typeof fault === "string");
}

function faultInCrossing(entry: NamedObject, egoSpeedKph: number): string | undefined {
  const { crossing, lateralM: fromM = 0, laneChanges } = entry;
  if (!crossing) return undefined;
  const { runUpM, atLateralM, atS = arrivalS(entry, egoSpeedKph), stop } = crossing;
  const onwardM = (toM: number): number => Math.sign(atLateralM - fromM) * (toM - fromM);
  if (laneChanges) return "give a crossing or laneChanges, not both";
  if (atLateralM === fromM)
    return "a crossing starts from lateralM, which must be to one side of its atLateralM";
  if (runUpM > onwardM(atLateralM)) return "the crossing's runUpM goes past its atLateralM";
  if (stop && onwardM(stop.lateralM) < runUpM + stop.overM)
    return `the crossing's stop must be on its way, and at least ${+(runUpM + stop.overM).toFixed(2)} m from lateralM: runUpM to speed up, and the stop's overM (${stop.overM}) to slow down`;
  if (!(atS <= MAX_SCRIPT_S))
    return `give the crossing an atS, since the car does not close on it steadily and get there within ${MAX_SCRIPT_S} s`;
  return undefined;
}
