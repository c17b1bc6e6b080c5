import type { Cell, Row } from "../../files/cells.js";
import { folded, numberIn } from "../../files/csv-values.js";
import { SENSORS, type Sensor } from "../../guardian/types.js";
import { InputError, quoted } from "../../input-error.js";

type Single = Exclude<Cell, Row>;

/** A test on the cells of a column, in the file's own units. */
export interface Condition {
  text: string;
  reference: string;
  /** Given when it is for one sensor's objects alone. */
  sensor: Sensor | undefined;
  holds(cell: Single): boolean;
}

const ORDERINGS: Record<string, (cell: number, value: number) => boolean> = {
  "<": (cell, value) => cell < value,
  "<=": (cell, value) => cell <= value,
  ">": (cell, value) => cell > value,
  ">=": (cell, value) => cell >= value,
};

function numberOf(cell: Single): number {
  if (typeof cell === "string") return numberIn(cell.trim()) ?? NaN;
  return typeof cell === "object" ? cell.value : (cell ?? NaN);
}

const wordOf = (cell: Single): string =>
  folded(typeof cell === "object" ? cell.word : String(cell ?? "").trim());

/** A binary file holds 327.64 in single precision, or as 327.64000000000004. */
function asTyped(cell: Single, typed: number): number {
  const isRounded =
    typeof cell === "number" &&
    !Number.isInteger(cell) &&
    (cell === Math.fround(typed) || Math.abs(cell - typed) < 1e-9);
  return isRounded ? typed : numberOf(cell);
}

/** Reads COLUMN=VALUE, or the same with !=, <, <=, > or >=. Only = and != compare words. "@radar" or "@camera" may follow. */
export function parseCondition(text: string): Condition {
  const sensor = SENSORS.find((name) => text.endsWith(`@${name}`));
  const test = sensor ? text.slice(0, text.lastIndexOf("@")) : text;
  const [, reference, operator, value] =
    /^\s*([^=<>!]+?)\s*(!=|==?|<=?|>=?)\s*([^=<>]*?)\s*$/.exec(test) ?? [];
  if (reference === undefined) {
    throw new InputError(
      `the condition ${quoted(text)} must be COLUMN=VALUE, or the same with !=, <, <=, > or >=`,
    );
  }
  const number = numberIn(value) ?? NaN;
  if (operator in ORDERINGS) {
    if (Number.isNaN(number)) throw new InputError(`the condition ${quoted(text)} needs a number`);
    return {
      text,
      reference,
      sensor,
      holds: (cell) => ORDERINGS[operator](asTyped(cell, number), number),
    };
  }
  const word = folded(value);
  const equals = (cell: Single): boolean =>
    Number.isNaN(number) ? wordOf(cell) === word : asTyped(cell, number) === number;
  return { text, reference, sensor, holds: (cell) => equals(cell) !== (operator === "!=") };
}
