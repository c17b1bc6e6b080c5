import { quoted } from "../input-error.js";
import { columnKey, type CsvReader } from "./csv-reader.js";

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan|inf|infinity)$/i;

/** Reads the cells of one file by column, with its line in every complaint. */
export class CsvCells {
  private names: string[] = [];
  /** The first decimal mark seen. Beside the other one, "1,234" could mean two things. */
  private decimal: { mark: string; line: number } | undefined;

  constructor(private readonly reader: CsvReader) {}

  setHeader(names: string[]): void {
    this.names = names;
  }

  /** The column's index, or -1 when the file has none of that name. */
  find(name: string): number {
    const keys = this.names.map(columnKey);
    const index = keys.indexOf(columnKey(name));
    if (index !== keys.lastIndexOf(columnKey(name))) {
      throw this.reader.error(`two columns are called ${name}`);
    }
    return index;
  }

  /** Empty for a blank cell or an absent column. */
  text(cells: string[], index: number): string {
    return index >= 0 && index < cells.length ? cells[index].trim() : "";
  }

  /** Undefined for a blank cell or an absent column, and NaN for "NaN" or "Inf". */
  number(cells: string[], index: number): number | undefined {
    const text = this.text(cells, index);
    if (text === "") return undefined;
    if (!DECIMAL.test(text)) {
      if (NOT_FINITE.test(text)) return NaN;
      throw this.reader.error(
        `${this.names[index].trim()} is ${quoted(text)}, which is not a number`,
      );
    }
    const mark = text.includes(".") ? "." : text.includes(",") ? "," : undefined;
    if (mark !== undefined) this.requireOneMark(mark, text);
    return Number(mark === "," ? text.replace(",", ".") : text);
  }

  private requireOneMark(mark: string, text: string): void {
    const first = (this.decimal ??= { mark, line: this.reader.line });
    if (first.mark === mark) return;
    throw this.reader.error(
      `${quoted(text)} is ambiguous, since line ${first.line} has "${first.mark}" in a number; use one decimal mark and no thousands separator`,
    );
  }
}
