import { z } from "zod";
import { parseJsonFile, versionSchema } from "../files/json-file.js";
import { faultsSchema } from "../files/settings-file.js";
import { InputError } from "../input-error.js";
import { AXES, AXIS_NAMES, type AxisName } from "./axes.js";
import type { Domain, Range } from "./domain.js";
import { axesOf, KIND_NAMES } from "./kinds.js";

function rangeSchema(axis: AxisName): z.ZodType<Range> {
  const { min, max } = AXES[axis];
  const expected = `must be a number or [from, to], within ${min} to ${max}`;
  return z
    .union(
      [z.number().transform((value): Range => [value, value]), z.tuple([z.number(), z.number()])],
      expected,
    )
    .refine(([from, to]) => min <= from && from <= to && to <= max, expected);
}

const schema = z.strictObject({
  version: versionSchema,
  kinds: z.array(z.enum(KIND_NAMES)).min(1).default(KIND_NAMES),
  ranges: z
    .strictObject(
      Object.fromEntries(AXIS_NAMES.map((axis) => [axis, rangeSchema(axis).optional()])),
    )
    .default({}),
  faults: faultsSchema
    .refine((faults) => faults.length > 0, "name one, or leave the key out")
    .optional(),
});

export function parseDomain(file: string, text: string): Domain {
  const { kinds, ranges, faults } = parseJsonFile(file, text, schema);
  const unread = AXIS_NAMES.find(
    (axis) => ranges[axis] && kinds.every((kind) => !axesOf(kind).includes(axis)),
  );
  if (unread) throw new InputError(`${file}: ranges.${unread}: none of the kinds has this axis`);
  return { kinds: KIND_NAMES.filter((kind) => kinds.includes(kind)), ranges, faults };
}
