import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeMappings } from "../../src/lib/logs/mapping/layout.js";
import { mappingFileOf, parseMappingFile } from "../../src/lib/logs/mapping/mapping-file.js";
import { optionsOf, parseOptions } from "../../src/lib/logs/mapping/mapping.js";

test("any mapping reads back from its options", () => {
  const values = fc.array(fc.string({ minLength: 1 }), { minLength: 1 });
  const parts = { columns: values, emptyIf: values, only: values, join: fc.constant(true) };
  fc.assert(
    fc.property(fc.record(parts, { requiredKeys: [] }), (mapping) => {
      expect(parseOptions(optionsOf(mapping).join(" "))).toEqual(mapping);
    }),
    { seed: 1 },
  );
});

test("options may be bare columns, a line each, or a command's continued lines", () => {
  expect(parseOptions('range_m=Own gap\n\n--column "time_s=T 1" \\\n  --derive-rate')).toEqual({
    columns: ["range_m=Own gap", "time_s=T 1"],
    deriveRate: true,
  });
  expect(() => parseOptions("--colum a=b")).toThrow(/"--colum" is none of --dbc, --column/);
});

test("a mapping reads back from its file", () => {
  const mapping = { columns: ["range_m=a=b:ft", "confidence="], only: ["car=2"], deriveRate: true };
  expect(parseMappingFile("m.json", mappingFileOf(mapping))).toEqual(mapping);
});

test.each([
  [{ version: 2 }, /m.json: version: must be 1/],
  [{ version: 1, colums: {} }, /m.json: .*colums/],
  [{ version: 1, columns: { gap: "D" } }, /m.json: the column mapping "gap=D"/],
  [{ version: 1, emptyIf: ["status"] }, /m.json: the condition "status" must be/],
  [{ version: 1, only: ["car<b"] }, /needs a number/],
  [{ version: 1, columns: { lead_speed_mps: "V" }, deriveRate: true }, /not both/],
  [{ version: 1, columns: { range_m: "" } }, /range_m needs a column/],
  [{ version: 1, columns: { time_s: "#record" } }, /with its step/],
])("the mapping file %j is refused", (content, message) => {
  expect(() => parseMappingFile("m.json", JSON.stringify(content))).toThrow(message);
});

test("an option replaces a file's way of giving the same quantity", () => {
  const saved = { columns: ["range_m=A", "lead_speed_mps=B"] };
  expect(mergeMappings(saved, { columns: ["range_rate_mps=C"] }).columns).toEqual([
    "range_m=A",
    "range_rate_mps=C",
  ]);
  expect(mergeMappings(saved, { deriveRate: true }).columns).toEqual(["range_m=A"]);
});
