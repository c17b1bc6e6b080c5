import fc from "fast-check";
import { expect, test } from "vitest";
import { UnreadableFile } from "../../../src/lib/input-error.js";
import { parseDbc } from "../../../src/lib/logs/formats/can/dbc.js";
import { Decoder } from "../../../src/lib/logs/formats/can/decoder.js";
import { EXTENDED } from "../../../src/lib/logs/formats/can/frame.js";
import { DBC } from "./files.js";

const signal = (name, layout, scale = "1,0") => ` SG_ ${name} : ${layout} (${scale}) [0|0] "" X`;

function decode(lines, hex) {
  const [{ signals }] = parseDbc("a.dbc", ["BO_ 1 M: 8 X", ...lines].join("\n"));
  return Object.fromEntries(signals.map((one) => [one.name, new Decoder(one).valueIn(hex)]));
}

/** Bit by bit, as the format describes it. */
function rawByBits(bytes, start, length, isLittle, isSigned) {
  const bits = [];
  for (let at = start; bits.length < length; at += isLittle ? 1 : at % 8 === 0 ? 15 : -1) {
    bits.push((bytes[at >> 3] >> (at % 8)) & 1);
  }
  const raw = BigInt(`0b${(isLittle ? bits.reverse() : bits).join("")}`);
  return Number(isSigned ? BigInt.asIntN(length, raw) : raw);
}

test("any signal of either byte order and sign decodes as it does bit by bit", () => {
  const frame = fc.uint8Array({ minLength: 64, maxLength: 64 });
  const place = [fc.nat(440), fc.integer({ min: 1, max: 53 }), fc.boolean(), fc.boolean()];
  fc.assert(
    fc.property(frame, ...place, (bytes, start, length, isLittle, isSigned) => {
      const layout = `${start}|${length}@${Number(isLittle)}${isSigned ? "-" : "+"}`;
      expect(decode([signal("S", layout)], Buffer.from(bytes).toString("hex")).S).toBe(
        rawByBits(bytes, start, length, isLittle, isSigned),
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["a decimal factor, with no dust", "0|8@1+", "0.04,0", "45", 2.76],
  ["an offset", "0|16@1+", "0.244, -125", "fe01", -0.56],
  ["exponents", "0|8@1+", "1E-005,-3.5e+2", "0a", -349.9999],
  ["a small negative number in 64 bits", "0|64@1-", "1,0", "fbffffffffffffff", -5],
  ["a frame that is too short as null", "8|8@1+", "1,0", "01", null],
])("it reads %s", (_, layout, scale, hex, value) => {
  expect(decode([signal("S", layout, scale)], hex).S).toBe(value);
});

test("it reads floats of both sizes and byte orders", () => {
  const lines = [signal("F", "0|32@1-", "2,1"), signal("D", "39|64@0-")];
  const types = ["SIG_VALTYPE_ 1 F : 1;", "SIG_VALTYPE_ 1 D : 2;"];
  expect(decode([...lines, ...types], "0000c03fc004000000000000")).toEqual({ F: 4, D: -2.5 });
});

test("a multiplexed signal is in only its own frames, however deep", () => {
  const lines = [
    signal("A M", "0|8@1+"),
    signal("B m1M", "8|8@1+"),
    signal("C m2", "16|8@1+"),
    signal("D m0", "16|8@1+"),
    "SG_MUL_VAL_ 1 C B 2-4, 7-7;",
  ];
  expect(decode(lines, "010709")).toEqual({ A: 1, B: 7, C: 9, D: undefined });
  expect(decode(lines, "010509")).toEqual({ A: 1, B: 5, C: undefined, D: undefined });
  expect(decode(lines, "000209")).toEqual({ A: 0, B: undefined, C: undefined, D: 9 });
});

test("an extended id is not the standard one of its number", () => {
  const text = "BO_ 256 A: 8 X\nBO_ 2147483904 B: 64 X\nBO_ 419361024 C: 8 X";
  expect(parseDbc("a.dbc", text).map(({ id }) => id)).toEqual([
    256,
    EXTENDED + 256,
    EXTENDED + 419361024,
  ]);
});

test.each([
  'CM_ "two\nBO_ 9 NOT_ONE: 8 X\nlines";',
  'CM_ BO_ 1 "ends in a backslash C:\\";',
  'CM_ BO_ 1 "a \\"quoted\\"\nBO_ 9 NOT_ONE: 8 X\n";',
  'CM_ BO_ 1 "no semicolon"',
  'CM_ BO_ 1 "";',
  'CM_ BO_ 1 "\nBO_ 9 NOT_ONE: 8 X\n";',
])("the comment %j neither adds a message nor hides one", (comment) => {
  const messages = parseDbc("a.dbc", `NS_ :\n CM_\nBO_ 1 A: 8 X\n${comment}\nBO_ 2 B: 8 X`);
  expect(messages.map(({ name }) => name)).toEqual(["A", "B"]);
});

test.each([
  ["BO_ 1 M: 8 X\n SG_ S : 0|8@2+ (1,0)", /line 2: cannot read the signal/],
  [signal("S", "0|8@1+"), /line 1: .*outside any message/],
  [`BO_ 1 M: 8 X\n${signal("S", "0|8@1+")}\nSIG_VALTYPE_ 1 S : 1;`, /line 3/],
  [`BO_ 1 M: 8 X\n${signal("S m1M", "0|8@1+")}\nSG_MUL_VAL_ 1 S S 1-1;`, /line 3/],
  ["time_s,range_m", /no DBC file/],
])("%j is refused", (text, message) => {
  expect(() => parseDbc("a.dbc", text)).toThrow(message);
});

test("a file with any text put into it is decoded or refused, and nothing else", () => {
  const junk = fc.oneof(
    fc.string(),
    fc.constantFrom("\n", '"', " M ", " m1 ", "99999999999", "e999"),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(DBC.length), fc.nat(5), junk)), (edits) => {
      const text = edits.reduce(
        (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
        DBC,
      );
      try {
        for (const one of parseDbc("a.dbc", text).flatMap(({ signals }) => signals))
          new Decoder(one).valueIn("0123456789abcdef");
      } catch (error) {
        expect(error).toBeInstanceOf(UnreadableFile);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
