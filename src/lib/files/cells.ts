import { quoted } from "../input-error.js";
import { columnsCalled, columnsOf, isPositional } from "./csv-columns.js";
import { isMissing, numberIn } from "./csv-values.js";

/** A number that its file also has a word for. */
export class NamedNumber {
  constructor(
    readonly value: number,
    readonly word: string,
    /** Whether the word says that nothing was measured. */
    readonly meansNone = false,
  ) {}
}

/** CSV has only text. Other formats have numbers and lists too, and undefined for a blank. */
export type Cell = string | number | NamedNumber | undefined | readonly Cell[];
export type Row = readonly Cell[];

export const isBlank = (cell: Cell): boolean => cell === undefined || cell === "";
export const isList = (cell: Cell): cell is readonly Cell[] => Array.isArray(cell);

/** Where a file's reader stands. */
export interface Place {
  readonly line: number;
  error(cause: string): Error;
}

/** Reads the cells of one file by column, with its line in every complaint. */
export class Cells {
  names: string[] = [];
  /** The first decimal mark seen. Beside the other one, "1,234" could mean two things. */
  private decimal: { mark: string; line: number } | undefined;

  constructor(readonly reader: Place) {}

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
  text(cells: Row, index: number): string {
    const cell = this.single(cells, index);
    if (typeof cell === "string") return cell.trim();
    return typeof cell === "object" ? cell.word : String(cell ?? "");
  }

  /** Refuses a list. */
  single(cells: Row, index: number): Exclude<Cell, Row> {
    const cell = index < 0 ? undefined : cells[index];
    if (!isList(cell)) return cell;
    throw this.reader.error(
      `${this.names[index]} is a list; choose one element, as with [0] in place of [*]`,
    );
  }

  /** Undefined for a missing value, and NaN for "NaN" or "Inf". `cure` is for any other text. */
  number(
    cells: Row,
    index: number,
    cure?: (index: number, text: string) => string,
  ): number | undefined {
    const cell = this.single(cells, index);
    if (typeof cell === "number") return Number.isFinite(cell) ? cell : NaN;
    if (typeof cell !== "string") return cell?.meansNone ? undefined : cell?.value;
    const text = cell.trim();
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
