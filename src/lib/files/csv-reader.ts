import Papa from "papaparse";
import { InputError, quoted } from "../input-error.js";

export const MAX_LINE_LENGTH = 65_536;
const MAX_TITLE_LINES = 100;
const DELIMITERS = [",", ";", "\t", "|"];
const TOTALS = /^\s*(grand |sub)?totals?:?\s*$/i;

/** Letter case, spaces and punctuation do not matter: "Range (m)" is range_m. */
export const columnKey = (name: string): string =>
  name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export interface CsvConsumer {
  /** The header is the first line that has all of these. */
  required: readonly string[];
  /** Added to the message when it is not found. */
  hint?: string;
  header(names: string[]): void;
  row(cells: string[]): void;
}

/** Reads delimited text in pieces, finding the header and the separator for itself. */
export class CsvReader {
  /** The line being read, from 1. */
  line = 0;
  titleRows = 0;
  emptyRows = 0;

  private pending = "";
  private parser: Papa.Parser | undefined;
  private width = 0;
  private likeliestHeader = { line: 0, names: [] as string[], score: -1 };

  constructor(
    private readonly file: string,
    private readonly consumer: CsvConsumer,
  ) {}

  /** An error that names the file and the line. */
  error(cause: string, line = this.line): InputError {
    return new InputError(`${this.file}, line ${line}: ${cause}`);
  }

  push(text: string): void {
    // A last \r may be half of a \r\n, so it waits for the next piece.
    this.pending = (this.pending + text).replace(/\r\n|\r(?!$)/g, "\n");
    if (!this.parser) this.seekHeader();
    if (this.parser) this.readRows(this.parser);
    if (this.pending.length > MAX_LINE_LENGTH) throw this.tooLong(this.line + 1);
  }

  end(): void {
    if (this.pending !== "") this.push("\n");
    if (!this.parser) throw this.noHeader();
    if (this.pending !== "") throw this.error("a quotation mark is never closed", this.line + 1);
  }

  private seekHeader(): void {
    for (let end; !this.parser && (end = this.pending.indexOf("\n")) >= 0;) {
      const text = this.pending.slice(0, end);
      this.pending = this.pending.slice(end + 1);
      this.line++;
      if (text.length > MAX_LINE_LENGTH) throw this.tooLong(this.line);
      if (text.includes("\0")) throw this.error("this is not UTF-8 text; save it as CSV UTF-8");
      if (text.trim() === "") this.emptyRows++;
      else if (!this.tryHeader(text) && ++this.titleRows > MAX_TITLE_LINES) throw this.noHeader();
    }
  }

  private tryHeader(text: string): boolean {
    for (const delimiter of DELIMITERS) {
      const names = Papa.parse<string[]>(text, { delimiter }).data[0] ?? [];
      const missing = this.missingFrom(names).length;
      if (missing === 0) {
        this.width = names.length;
        this.parser = new Papa.Parser({ delimiter, newline: "\n" });
        this.consumer.header(names);
        return true;
      }
      const words = names.filter((name) => /^\s*\p{L}/u.test(name)).length;
      const score = (this.consumer.required.length - missing) * MAX_LINE_LENGTH + words;
      if (score > this.likeliestHeader.score)
        this.likeliestHeader = { line: this.line, names, score };
    }
    return false;
  }

  private readRows(parser: Papa.Parser): void {
    const { data, errors, meta } = parser.parse(this.pending, 0, true) as Papa.ParseResult<
      string[]
    >;
    const hasQuotes = this.pending.includes('"');
    this.pending = this.pending.slice(meta.cursor);
    data.forEach((cells, index) => {
      this.line++;
      if (errors[0]?.row === index) throw this.error("a quotation mark is out of place");
      this.readRow(cells);
      if (hasQuotes) this.line += cells.join("").split("\n").length - 1;
    });
  }

  private readRow(cells: string[]): void {
    if (cells.reduce((length, cell) => length + cell.length + 1, -1) > MAX_LINE_LENGTH) {
      throw this.tooLong(this.line);
    }
    const used = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (used > this.width) {
      throw this.error(
        `${used} values under a header of ${this.width}; with decimal commas, separate the columns with semicolons`,
      );
    }
    if (TOTALS.test(cells[0])) throw this.error("this is a row of totals, not data; delete it");
    if (used === 0) this.emptyRows++;
    else this.consumer.row(cells);
  }

  private missingFrom(names: string[]): string[] {
    const keys = new Set(names.map(columnKey));
    return this.consumer.required.filter((name) => !keys.has(columnKey(name)));
  }

  private noHeader(): InputError {
    const { line, names } = this.likeliestHeader;
    if (line === 0) return new InputError(`${this.file}: the file is empty`);
    const found = names.slice(0, 20).map(quoted).join(", ");
    const missing = this.missingFrom(names).join(", ");
    return this.error(`no column ${missing} among ${found}${this.consumer.hint ?? ""}`, line);
  }

  private tooLong(line: number): InputError {
    return this.error(
      `longer than ${MAX_LINE_LENGTH} characters, or a quotation mark is never closed`,
      line,
    );
  }
}
