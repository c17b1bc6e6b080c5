import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/lib/input-error.js";
import { parseExpression } from "../../src/lib/openscenario/expression.js";

const PARAMETERS = { a: 3, lane: "-4", on: true, name: "car" };
const valueOf = (text) => parseExpression(text)((name) => PARAMETERS[name] ?? 0);

test.each([
  ["1 + 2 * 3", 7],
  ["10 - 3 - 2", 5],
  ["24/4/2", 3],
  ["-$a * -2", 6],
  ["$a-1", 2],
  ["7 % 4 + $lane", -1],
  ["1.5e1 + .5", 15.5],
  ["cos(pi)", -1],
  ["sign(-2) * abs(-3) + min(1, 2) + max(1, 2)", 0],
  ["pow(2, 3) + sqrt(9)", 11],
  ["round(-2.5) + floor(1.9) + ceil(1.1)", 0],
  ["true or $on and false", true],
  ["not $on or false", false],
  ["min(1 / 0, 3)", NaN],
  ["pow(sqrt(-1), 0)", NaN],
])("%s is %s", (text, value) => {
  expect(valueOf(text)).toBe(value);
});

test.each([
  "",
  "1 +",
  "(1",
  "1 2",
  "1,5",
  "2 ** 3",
  "min(1)",
  "abs(1, 2)",
  "a",
  "$",
  "constructor(1)",
  "$name + 1",
  "$on * 2",
  "not 5",
])("%j is refused", (text) => expect(() => valueOf(text)).toThrow(InputError));

const OPERATORS = {
  "+": [1, (a, b) => a + b],
  "-": [1, (a, b) => a - b],
  "*": [2, (a, b) => a * b],
};

/** A tree, with its value, written with only the brackets that it needs. */
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.integer({ min: -9, max: 9 }).map((value) => ({ text: String(value), value, rank: 3 })),
    fc.tuple(tie("tree"), fc.constantFrom("+", "-", "*"), tie("tree")).map(([a, sign, b]) => {
      const [rank, work] = OPERATORS[sign];
      const [left, right] = [
        a.rank < rank ? `(${a.text})` : a.text,
        b.rank <= rank ? `(${b.text})` : b.text,
      ];
      return { text: left + sign + right, value: work(a.value, b.value), rank };
    }),
  ),
}));

test("any sum or product has the value of its tree", () => {
  fc.assert(
    fc.property(tree, ({ text, value }) => valueOf(text) === value),
    { seed: 1, numRuns: 500 },
  );
});

test("any text gives a value or an InputError", () => {
  const token = fc.constantFrom(
    ..."1 2.5 $a $on $name ( ) , - + * / % min abs not and pi e $ } __proto__".split(" "),
  );
  const texts = fc.oneof(
    fc.array(token).map((tokens) => tokens.join(" ")),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(texts, (text) => {
      try {
        return ["number", "boolean", "string"].includes(typeof valueOf(text));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
