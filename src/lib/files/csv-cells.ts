import { quoted } from "../input-error.js";
import { columnsCalled, columnsOf, isPositional } from "./csv-columns.js";
import type { CsvReader } from "./csv-reader.js";
import { isMissing, numberIn } from "./csv-values.js";

/** Reads the cells of one file by column, with its line in every complaint. */
export class CsvCells {
  names: string[] = [];
  /** The first decimal mark seen. Beside the other one, "1,234" could mean two things. */
  private decimal: { mark: string; line: number } | undefined;

  constructor(readonly reader: CsvReader) {}

  setHeader(names: string[]): void {
    this.names = names;
  }

  /** The column's index, or -1 when the file has none of that name. */
  find(name: string): number {
    return this.findAll(name).at(0) ?? -1;
  }

  /** The columns that a reference picks. `cure` is for a name that two columns share. */
  findAll(reference: string, cure?: (position: string) => string): number[] {
    const indices = columnsOf(this.names, reference);
    if (isPositional(reference)) return indices;
    for (const index of indices) {
      const positions = columnsCalled(this.names, this.names[index]).map((twin) => `#${twin + 1}`);
      if (positions.length === 1) continue;
      throw this.reader.error(
        `two columns are called ${this.names[index].trim()}, ${positions.join(" and ")}${cure?.(positions[0]) ?? ""}`,
      );
    }
    return indices;
  }

  /** Empty for a blank cell or an absent column. */
  text(cells: string[], index: number): string {
    return index >= 0 && index < cells.length ? cells[index].trim() : "";
  }

  /** Undefined for a missing value, and NaN for "NaN" or "Inf". `cure` is for any other text. */
  number(
    cells: string[],
    index: number,
    cure?: (index: number, text: string) => string,
  ): number | undefined {
    const text = this.text(cells, index);
    if (text === "") return undefined;
    const value = numberIn(text);
    if (value === undefined) {
      if (isMissing(text)) return undefined;
      throw this.reader.error(
        `${this.names[index].trim()} is ${quoted(text)}, which is not a number${cure?.(index, text) ?? ""}`,
      );
    }
    const mark = text.includes(".") ? "." : text.includes(",") ? "," : undefined;
    if (mark !== undefined) this.requireOneMark(mark, text);
    return value;
  }

  private requireOneMark(mark: string, text: string): void {
    const first = (this.decimal ??= { mark, line: this.reader.line });
    if (first.mark === mark) return;
    throw this.reader.error(
      `${quoted(text)} is ambiguous, since line ${first.line} has "${first.mark}" in a number; use one decimal mark and no thousands separator`,
    );
  }
}
