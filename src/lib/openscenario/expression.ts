// The language of ${...}. It is parsed into closures over the tables below, and never run as code.
import { InputError, quoted } from "../input-error.js";
import type { Value } from "../sim/storyboard/storyboard.js";

export type Lookup = (parameter: string) => Value;

/** Gives NaN where the arithmetic has no finite answer. Throws on a value of the wrong type. */
export type Formula = (lookup: Lookup) => Value;

const MAX_TOKENS = 500;

const DECIMAL = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;
const NUMBER = new RegExp(`^[+-]?${DECIMAL}$`);
const TOKEN = new RegExp(String.raw`${DECIMAL}|\$?[A-Za-z_]\w*|\S`, "g");

/** Undefined unless it is a number, or one written as XML Schema does. */
export function numberIn(value: Value): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" && NUMBER.test(value.trim()) ? Number(value) : undefined;
}

const TRUTHS = new Map<Value, boolean>([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

export function booleanIn(value: Value): boolean | undefined {
  return typeof value === "boolean" ? value : TRUTHS.get(String(value).trim().toLowerCase());
}

function wrongType(value: Value, wanted: string): never {
  throw new InputError(`${quoted(String(value))} is not ${wanted}`);
}

type Operation = (...operands: Value[]) => Value;

const arithmetic =
  (work: (...operands: number[]) => number): Operation =>
  (...operands) => {
    const numbers = operands.map((one) => numberIn(one) ?? wrongType(one, "a number"));
    const result = numbers.every(Number.isFinite) ? work(...numbers) : NaN;
    return Number.isFinite(result) ? result : NaN;
  };

const logic =
  (work: (...operands: boolean[]) => boolean): Operation =>
  (...operands) =>
    work(...operands.map((one) => booleanIn(one) ?? wrongType(one, "true or false")));

type Level = { prefix: string; operation: Operation } | { infix: Map<string, Operation> };

const infix = (table: Record<string, Operation>): Level => ({
  infix: new Map(Object.entries(table)),
});

/** From the loosest binding to the tightest. */
const LEVELS: Level[] = [
  infix({ or: logic((a, b) => a || b) }),
  infix({ and: logic((a, b) => a && b) }),
  { prefix: "not", operation: logic((a) => !a) },
  infix({ "+": arithmetic((a, b) => a + b), "-": arithmetic((a, b) => a - b) }),
  infix({
    "*": arithmetic((a, b) => a * b),
    "/": arithmetic((a, b) => a / b),
    "%": arithmetic((a, b) => a % b),
  }),
  { prefix: "-", operation: arithmetic((a) => -a) },
];

const { abs, acos, asin, atan, ceil, cos, floor, max, min, pow, sign, sin, sqrt, tan } = Math;
/** Halves go away from zero, as in C. */
const round = (x: number): number => sign(x) * Math.round(abs(x));

const FUNCTIONS = new Map<string, (...operands: number[]) => number>(
  Object.entries({
    abs,
    acos,
    asin,
    atan,
    ceil,
    cos,
    floor,
    max,
    min,
    pow,
    round,
    sign,
    sin,
    sqrt,
    tan,
  }),
);

const CONSTANTS = new Map<string, Value>([
  ["pi", Math.PI],
  ["true", true],
  ["false", false],
]);

const applied =
  (operation: Operation, ...operands: Formula[]): Formula =>
  (lookup) =>
    operation(...operands.map((operand) => operand(lookup)));

/** @param text What stands between the braces. */
export function parseExpression(text: string): Formula {
  const tokens: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (tokens.push(token) > MAX_TOKENS) throw new InputError(`it has over ${MAX_TOKENS} parts`);
  }
  let next = 0;

  const unexpected = (token: string | undefined): InputError =>
    new InputError(token === undefined ? "it ends too soon" : `${quoted(token)} is not expected`);

  function expect(token: string | undefined): void {
    if (tokens[next] !== token) throw unexpected(tokens[next]);
    next++;
  }

  function parseLevel(index: number): Formula {
    const level = LEVELS.at(index);
    if (!level) return parseOperand();
    if ("prefix" in level) {
      if (tokens[next] !== level.prefix) return parseLevel(index + 1);
      next++;
      return applied(level.operation, parseLevel(index));
    }
    let formula = parseLevel(index + 1);
    for (let operation; (operation = level.infix.get(tokens[next]));) {
      next++;
      formula = applied(operation, formula, parseLevel(index + 1));
    }
    return formula;
  }

  function parseBracketed(count: number): Formula[] {
    const operands = Array.from({ length: count }, (_, index) => {
      expect(index === 0 ? "(" : ",");
      return parseLevel(0);
    });
    expect(")");
    return operands;
  }

  function parseOperand(): Formula {
    if (tokens[next] === "(") return parseBracketed(1)[0];
    const token = tokens.at(next++);
    if (token === undefined) throw unexpected(token);
    const work = FUNCTIONS.get(token);
    if (work) return applied(arithmetic(work), ...parseBracketed(work.length));
    if (/^\$./.test(token)) return (lookup) => lookup(token.slice(1));
    const value = CONSTANTS.get(token) ?? numberIn(token);
    if (value === undefined) throw unexpected(token);
    return () => value;
  }

  const formula = parseLevel(0);
  expect(undefined);
  return formula;
}

/** An attribute's text: `${an expression}`, `$parameter`, or itself. */
export function parseAttribute(text: string): Formula {
  const trimmed = text.trim();
  if (!trimmed.startsWith("$")) return () => text;
  if (!trimmed.startsWith("${")) return (lookup) => lookup(trimmed.slice(1));
  if (!trimmed.endsWith("}")) throw new InputError("it has no closing brace");
  return parseExpression(trimmed.slice(2, -1));
}
