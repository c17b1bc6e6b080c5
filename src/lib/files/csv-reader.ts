import Papa from "papaparse";
import { didYouMean } from "../did-you-mean.js";
import { quoted, UnreadableFile } from "../input-error.js";
import { columnsOf } from "./csv-columns.js";
import { isUnitless, unitIn } from "./csv-units.js";
import { isNumberOrTime } from "./csv-values.js";
import { findHeader, likeliestHeader, linesIn, missingFrom, type Header } from "./csv-header.js";

const MAX_LINE_LENGTH = 65_536;
/** Room for the titles, the header, and the first records under it. */
const HEAD_LINES = 300;
const MAX_LISTED_COLUMNS = 100;
const MAX_HEAD_LENGTH = 1_000_000;
const SI_UNITS = ["s", "m", "m/s", "m/s2"];
const TOTALS = /^\s*(grand |sub)?totals?:?\s*$/i;

export interface CsvConsumer {
  /** The header is the first line that has all of these. `columnsOf` gives their forms. */
  required: readonly string[];
  /** Other sets of columns, any of which will do if no line has those. */
  alternatives?: readonly (readonly string[])[];
  /** Makes the error for a file that lacks some of them. */
  refuse?(message: string, names: readonly string[]): UnreadableFile;
  header(names: string[]): void;
  /** Checks a row of units under the header. Without it, the required columns must be in SI. */
  units?(cells: string[]): void;
  record(cells: string[]): void;
}

/** Reads delimited text in pieces, finding the header and the separator for itself. */
export class CsvReader {
  /** The line being read, from 1. */
  line = 0;
  titleLines = 0;
  emptyLines = 0;

  private records = 0;
  private pending = "";
  private header: Header | undefined;

  constructor(
    private readonly file: string,
    private readonly consumer: CsvConsumer,
  ) {}

  /** An error that names the file and the line. */
  error(cause: string, line = this.line): UnreadableFile {
    return new UnreadableFile(`${this.file}, line ${line}: ${cause}`);
  }

  push(text: string): void {
    // A last \r may be half of a \r\n, so it waits for the next piece.
    this.pending = (this.pending + text).replace(/\r\n|\r(?!$)/g, "\n");
    if (this.header || this.headIsFull()) this.readRecords();
  }

  end(): void {
    if (this.pending !== "" && !this.pending.endsWith("\n")) this.push("\n");
    this.readRecords();
    if (this.pending !== "") throw this.error("a quotation mark is never closed", this.line + 1);
  }

  private headIsFull(): boolean {
    const lines = this.pending.split("\n");
    const filled = lines.filter((line) => line.trim() !== "");
    if (lines[0].includes("\0")) throw this.notText();
    const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
    if (long >= 0) throw this.tooLong(long + 1);
    return filled.length > HEAD_LINES || this.pending.length > MAX_HEAD_LENGTH;
  }

  private readHeader(): Header {
    const lines = this.pending.split("\n");
    const complete = lines.slice(0, -1);
    const { required, alternatives = [] } = this.consumer;
    let header: Header | undefined;
    for (const columns of [required, ...alternatives]) header ??= findHeader(complete, columns);
    if (!header) throw this.noHeader(complete);
    this.emptyLines = lines.slice(0, header.start).filter((line) => line.trim() === "").length;
    this.titleLines = header.start - this.emptyLines;
    this.pending = lines.slice(header.end).join("\n");
    this.line = header.start + 1;
    this.consumer.header(header.names);
    this.line = header.end;
    return header;
  }

  private readRecords(): void {
    const { delimiter, names } = (this.header ??= this.readHeader());
    const text = this.pending.slice(0, this.pending.lastIndexOf("\n") + 1);
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const hasQuotes = text.includes('"');
    const linesBefore = this.line;
    // The last is what follows the last line break, or a record whose quoted cell is still open.
    data.slice(0, -1).forEach((cells, index) => {
      this.line++;
      if (errors[0]?.row === index) throw this.error("a quotation mark is out of place");
      this.readRecord(cells, names.length);
      if (hasQuotes) this.line += linesIn(cells) - 1;
    });
    const open = errors.length > 0 ? text.split("\n").slice(this.line - linesBefore) : [];
    this.pending = open.join("\n") + this.pending.slice(text.length);
    if (this.pending.length > MAX_LINE_LENGTH) throw this.tooLong(this.line + 1);
  }

  private readRecord(cells: string[], width: number): void {
    if (cells.reduce((length, cell) => length + cell.length + 1, -1) > MAX_LINE_LENGTH) {
      throw this.tooLong(this.line);
    }
    const used = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (used > width) {
      throw this.error(
        `${used} values under a header of ${width}; with decimal commas, separate the columns with semicolons`,
      );
    }
    if (TOTALS.test(cells[0])) throw this.error("this is a line of totals, not data; delete it");
    if (used === 0) this.emptyLines++;
    else if (this.records++ > 0 || !this.tookAsUnits(cells)) this.consumer.record(cells);
  }

  private tookAsUnits(cells: string[]): boolean {
    const { consumer } = this;
    const { names } = this.header as Header;
    const required = consumer.required.flatMap((reference) => columnsOf(names, reference));
    const units = required.map((index) => cells.at(index) ?? "");
    if (!units.some(unitIn) || units.some((cell) => isNumberOrTime(cell) && cell.trim() !== "1"))
      return false;
    const other = units.find((cell) => !isUnitless(cell) && !SI_UNITS.includes(unitIn(cell) ?? ""));
    if (consumer.units) consumer.units(cells);
    else if (other) throw this.error(`the unit ${quoted(other)} is none of ${SI_UNITS.join(", ")}`);
    this.titleLines++;
    return true;
  }

  private noHeader(lines: string[]): UnreadableFile {
    if (lines.some((line) => line.includes("\0"))) return this.notText();
    if (lines.every((line) => line.trim() === "")) {
      return new UnreadableFile(`${this.file}: the file is empty`);
    }
    const { consumer } = this;
    const header = likeliestHeader(lines, consumer.required);
    if (!header) return this.error("a quotation mark is out of place", 1);
    const missing = missingFrom(header.names, consumer.required).join(", ");
    const listed = header.names.slice(0, MAX_LISTED_COLUMNS).map(quoted).join(", ");
    const cause =
      missing === ""
        ? "no record with numbers in those columns"
        : header.names.filter(isNumberOrTime).length > header.names.length / 2
          ? `no header over the values ${listed}, so no column ${missing}`
          : `no column ${missing} among ${listed}${didYouMean(missing, header.names)}`;
    if (header.names.length === 1) {
      return this.error(
        `${cause}; separate the columns with commas, semicolons, tabs or bars`,
        header.start + 1,
      );
    }
    const error = this.error(cause, header.start + 1);
    return consumer.refuse?.(error.message, header.names) ?? error;
  }

  private notText(): UnreadableFile {
    return this.error("this is not UTF-8 text; save it as CSV UTF-8", 1);
  }

  private tooLong(line: number): UnreadableFile {
    return this.error(
      `longer than ${MAX_LINE_LENGTH} characters, or a quotation mark is never closed`,
      line,
    );
  }
}
