import { folded, numberIn } from "../../files/csv-values.js";
import { InputError, quoted } from "../../input-error.js";

/** A test on the cells of a column, in the file's own units. */
export interface Condition {
  reference: string;
  holds(cell: string): boolean;
}

const ORDERINGS: Record<string, (cell: number, value: number) => boolean> = {
  "<": (cell, value) => cell < value,
  "<=": (cell, value) => cell <= value,
  ">": (cell, value) => cell > value,
  ">=": (cell, value) => cell >= value,
};

/** Reads COLUMN=VALUE, or the same with !=, <, <=, > or >=. Only = and != compare words. */
export function parseCondition(text: string): Condition {
  const [, reference, operator, value] =
    /^\s*([^=<>!]+?)\s*(!=|==?|<=?|>=?)\s*([^=<>]*?)\s*$/.exec(text) ?? [];
  if (reference === undefined) {
    throw new InputError(
      `the condition ${quoted(text)} must be COLUMN=VALUE, or the same with !=, <, <=, > or >=`,
    );
  }
  const number = numberIn(value) ?? NaN;
  if (operator in ORDERINGS) {
    if (Number.isNaN(number)) throw new InputError(`the condition ${quoted(text)} needs a number`);
    return { reference, holds: (cell) => ORDERINGS[operator](numberIn(cell) ?? NaN, number) };
  }
  const word = folded(value);
  const equals = (cell: string): boolean =>
    Number.isNaN(number) ? folded(cell) === word : numberIn(cell) === number;
  return { reference, holds: (cell) => equals(cell) !== (operator === "!=") };
}
