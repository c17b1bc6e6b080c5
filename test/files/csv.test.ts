import { describe, expect, test } from "vitest";
import { Cells } from "../../src/lib/files/cells.js";
import { CsvReader } from "../../src/lib/files/csv-reader.js";
import { csvLines, csvOf } from "../../src/lib/files/csv-writer.js";

/** Reads column `b` as numbers. */
function read(text, pieceLength = Infinity) {
  const values = [];
  let index = -1;
  const reader = new CsvReader("t.csv", {
    required: ["a", "b"],
    header(names) {
      cells.setHeader(names);
      index = cells.find("b");
    },
    record: (record) => values.push(cells.number(record, index)),
  });
  const cells = new Cells(reader);
  for (let at = 0; at < text.length; at += pieceLength)
    reader.push(text.slice(at, at + pieceLength));
  reader.end();
  return { values, reader };
}

describe("reading CSV", () => {
  test("numbers are read in their usual spellings", () => {
    const { values } = read("a,b\nx,+1\nx,-.5\nx,2.\nx,1E-2\nx, 3 \nx,\nx,-inf");
    expect(values).toEqual([1, -0.5, 2, 0.01, 3, undefined, NaN]);
  });

  test("title lines and empty lines are counted", () => {
    const { reader } = read("Title\n\na,b\n,\n1,2\n  \n");
    expect([reader.titleLines, reader.emptyLines]).toEqual([1, 3]);
  });

  test("the header may come after 100 title lines, but not after 101", () => {
    expect(read(`${"title\n".repeat(100)}a,b\n1,2`).values).toEqual([2]);
    expect(() => read(`${"title\n".repeat(101)}a,b\n1,2`)).toThrow(/no column a, b/);
  });

  test("a quoted header may have line breaks in it", () => {
    const text = 'Title\n"note\non two lines",a,"b\n"\nx,1,2\n';
    expect(read(text)).toMatchObject({ values: [2], reader: { titleLines: 1, line: 5 } });
  });

  test("a quoted cell may span the pieces of a long file", () => {
    const text = `a,b\n${'"x\n""y""\n",2\n'.repeat(400)}`;
    for (const pieceLength of [7, 64, 1001]) {
      expect(read(text, pieceLength)).toMatchObject({
        values: Array(400).fill(2),
        reader: { line: 1201 },
      });
    }
  });

  test("the usual marks of a missing value are blanks", () => {
    expect(read("a,b\nx,NA\nx,#N/A\nx,null\nx,.").values).toEqual(Array(4).fill(undefined));
  });

  test("a line may have 65,536 characters and no more", () => {
    const withLine = (length) => `a,b\n${"x".repeat(length - 2)},2\n`;
    expect(read(withLine(65_536)).values).toEqual([2]);
    expect(() => read(withLine(65_537))).toThrow(/line 2: longer than 65536/);
  });

  test("a line with no end is refused as soon as it passes the limit", () => {
    const reader = new CsvReader("t.csv", { required: ["a"], header() {}, record() {} });
    reader.push("x".repeat(65_536));
    expect(() => reader.push("x")).toThrow(/line 1: longer than 65536/);
  });

  test.each([
    ["nothing in it", " \n", /t.csv: the file is empty/],
    ["a doubled column", "a,b,B\n1,2,3", /line 1: two columns are called b/],
    ["a hexadecimal number", "a,b\n1,0x10", /line 2: b is "0x10", which is not a number/],
    ["a thousands separator", 'a,b\n1,"1,200.5"', /line 2: b is "1,200.5"/],
    ["both decimal marks", "a;b\n1;1.5\n1;1,200", /line 3: "1,200" is ambiguous, since line 2/],
    ["decimal commas between commas", "a,b\n1,5,2,5", /line 2: 4 values under a header of 2/],
    ["an open quotation mark", 'a,b\n1,2\n"x,3\n', /line 3: a quotation mark is never closed/],
    ["a stray quotation mark", 'a,b\n"x"y",2\n', /line 2: a quotation mark is out of place/],
    ["a line of totals", "a,b\n1,2\nTotal,2", /line 3: this is a line of totals/],
    ["UTF-16 text", Buffer.from("a,b\n1,2", "utf16le").toString(), /not UTF-8 text/],
    ["a fault below a cell of two lines", 'a,b\n"x\ny",2\nz,bad', /line 4: b is "bad"/],
  ])("a file with %s is refused with its cause", (_, text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe("writing CSV", () => {
  test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "=1\n+1"])("%j is kept as text", (text) => {
    expect(csvLines([[text]])).toBe(`"'${text}"\n`);
  });

  test("numbers keep their sign and every digit, and a missing value is blank", () => {
    const line = csvLines([[-1.5, 0.1 + 0.2, Infinity, null, undefined, true, 'a,"b"']]);
    expect(line).toBe('-1.5,0.30000000000000004,Infinity,,,true,"a,""b"""\n');
  });

  test("records give a column for every key that any of them has", () => {
    expect(csvOf([{ a: 1 }, { b: 2 }])).toBe("a,b\n1,\n,2\n");
  });
});
