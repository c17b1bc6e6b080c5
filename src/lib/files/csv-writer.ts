import Papa from "papaparse";

export type CsvValue = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula. Numbers are written as numbers, and are safe. */
const FORMULA = /^[=+\-@\t\r]/;

/** Whole lines of CSV, with numbers at full precision. */
export function csvLines(rows: readonly (readonly CsvValue[])[]): string {
  if (rows.length === 0) return "";
  return `${Papa.unparse(rows as CsvValue[][], { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

export function csvOf(records: readonly object[]): string {
  const columns = [...new Set(records.flatMap((record) => Object.keys(record)))];
  const rows = (records as Record<string, CsvValue>[]).map((row) =>
    columns.map((name) => row[name]),
  );
  return csvLines([columns, ...rows]);
}
