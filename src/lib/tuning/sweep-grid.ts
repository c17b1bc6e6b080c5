import { InputError, quoted } from "../input-error.js";
import { parseAssignment } from "./assignments.js";

export const MAX_POINTS = 1000;

/** FROM:TO:STEP with both ends included, or values with commas between them, or one value. */
function valuesIn(name: string, text: string): string[] {
  if (!text.includes(":")) return [...new Set(text.split(",").map((value) => value.trim()))];
  const numbers = text.split(":").map((part) => (part.trim() === "" ? NaN : Number(part)));
  const [from, to, step] = numbers;
  if (numbers.length !== 3 || !numbers.every(Number.isFinite) || step <= 0 || to < from) {
    throw new InputError(
      `${name}: ${quoted(text)} must be FROM:TO:STEP, rising, with a step above 0`,
    );
  }
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (count > MAX_POINTS) throw tooMany();
  return Array.from({ length: count }, (_, index) =>
    String(Number((from + index * step).toPrecision(12))),
  );
}

const tooMany = (): InputError => new InputError(`a sweep may have up to ${MAX_POINTS} points`);

export interface SweepGrid {
  /** The settings that take more than one value. */
  swept: string[];
  /** Every combination, the last setting changing fastest. Each has the fixed settings too. */
  points: Record<string, string>[];
}

export function sweepGrid(assignments: readonly string[]): SweepGrid {
  const axes = assignments
    .map(parseAssignment)
    .map(({ name, text }) => ({ name, values: valuesIn(name, text) }));
  const twice = axes.find(
    ({ name }, index) => axes.findIndex((axis) => axis.name === name) < index,
  );
  if (twice) throw new InputError(`${twice.name} is given twice`);
  if (axes.reduce((count, { values }) => count * values.length, 1) > MAX_POINTS) throw tooMany();
  const swept = axes.filter(({ values }) => values.length > 1).map(({ name }) => name);
  if (swept.length === 0)
    throw new InputError("nothing to sweep; give a range, as in --param warnTtcS=2:3.5:0.25");
  const points = axes.reduce<SweepGrid["points"]>(
    (sofar, { name, values }) =>
      sofar.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
  return { swept, points };
}
