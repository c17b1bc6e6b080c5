import { CsvCells } from "../../files/csv-cells.js";
import { CsvError, CsvReader } from "../../files/csv-reader.js";
import { detached, folded, timestampIn } from "../../files/csv-values.js";
import { SENSORS, type SensorStatus } from "../../guardian/types.js";
import { quoted } from "../../input-error.js";
import type { Condition } from "../mapping/condition.js";
import { RECORD_FIELDS, type RecordField } from "../mapping/fields.js";
import { layoutOf, RECORD_NUMBER, type Layout } from "../mapping/layout.js";
import { option, referenceTo, type Mapping } from "../mapping/mapping.js";
import { objectAmong, refusalOf, sideColumnAmong } from "../mapping/proposal.js";
import { faultInUnits } from "../mapping/units-row.js";
import { Counts, type LogRecord } from "./record.js";
import { byPosition, isWord, ObjectIds, ReportReader } from "./report-reader.js";

/** Holds Unix time in seconds, but not in milliseconds. Far beyond it, 50 ms is lost in rounding. */
const MAX_TIME_S = 1e10;

/** One file of the log, once its header is known. */
interface Part {
  cells: CsvCells;
  index: Record<RecordField, number>;
  only: { condition: Condition; index: number }[];
  reports: ReportReader;
}

/** Turns the text of a log's files into records, and counts all that it leaves out. */
export class LogReader {
  readonly counts = new Counts();
  readonly layout: Layout;
  readonly ids = new ObjectIds();
  /** Columns of the files that no field reads. */
  readonly unusedColumns = new Set<string>();
  /** Timestamps are counted from the first, which is this in Unix seconds. */
  firstTimestampS: number | undefined;

  private file = "";
  private csv!: CsvReader;
  private run = "";
  private heldEgoSpeedMps = NaN;
  private firstMalformed: { file: string; line: number; cause: string } | undefined;
  private readonly doubts = new Map<string, string>();

  constructor(
    private readonly mapping: Mapping,
    private readonly emit: (record: LogRecord) => void,
  ) {
    this.layout = layoutOf(mapping);
  }

  readonly error = (cause: string, line?: number): CsvError => this.csv.error(cause, line);

  /** Each file has its own header. The run, the clock and the car's speed carry on. */
  startFile(file: string): void {
    let part: Part;
    this.file = file;
    this.csv = new CsvReader(file, {
      required: this.layout.required,
      refuse: (message, names) => refusalOf(message, names, this.mapping),
      header: (names) => (part = this.readHeader(names)),
      units: (units) => {
        const fault = faultInUnits(this.layout, part.cells.names, units);
        if (fault) throw this.error(fault);
      },
      record: (record) => this.readRecord(record, part),
    });
  }

  push(text: string): void {
    this.csv.push(text);
  }

  endFile(): void {
    this.csv.end();
    this.counts.titleRows += this.csv.titleLines;
    this.counts.emptyRows += this.csv.emptyLines;
  }

  /** Refuses a log of which nothing could be read. */
  requireContent(): void {
    const { file, counts, firstMalformed: first } = this;
    if (counts.rows === 0) throw new CsvError(`${file}: no records under the header`);
    if (counts.rows === counts.filteredRows) {
      throw new CsvError(`${file}: no record meets ${this.mapping.only?.join(" and ")}`);
    }
    if (first && counts.malformed === counts.reports) {
      throw new CsvError(
        `${first.file}, line ${first.line}: ${first.cause}, and no other report is usable either; --column FIELD=COLUMN:UNIT gives a field another column or unit, and --column FIELD= leaves an optional one unread`,
      );
    }
  }

  warnings(): string[] {
    const { counts, firstMalformed: first } = this;
    const doubts = [...this.doubts.values()];
    if (!first) return doubts;
    const file = first.file === this.file ? "" : ` of ${first.file}`;
    return [
      `malformed reports left out: ${counts.malformed}, the first on line ${first.line}${file}, where ${first.cause}`,
      ...doubts,
    ];
  }

  noteMalformed(cause: string): void {
    this.counts.malformed++;
    this.firstMalformed ??= { file: this.file, line: this.csv.line, cause };
  }

  noteUnknown(what: string, known: string, text: string, remedy = ""): void {
    if (this.doubts.has(what)) return;
    this.doubts.set(
      what,
      `a ${what} other than ${known} counts as unknown, such as ${quoted(text)} on line ${this.csv.line}${remedy}`,
    );
  }

  private readHeader(names: string[]): Part {
    const cells = new CsvCells(this.csv);
    cells.setHeader(names);
    const single = (reference: string, cure?: (position: string) => string): number => {
      if (reference === "" || reference === RECORD_NUMBER) return -1;
      const indices = cells.findAll(reference, cure);
      if (indices.length > 1) throw this.error(`${reference} is several columns; choose one`);
      return indices.at(0) ?? -1;
    };
    const index = Object.fromEntries(
      RECORD_FIELDS.map((field) => [
        field,
        single(this.layout.columns[field].reference, byPosition(field)),
      ]),
    ) as Part["index"];
    const only = this.layout.only.map((condition) => ({
      condition,
      index: single(condition.reference),
    }));
    const reports = new ReportReader(cells, this);

    const used = [...Object.values(index), ...only.map((t) => t.index), ...reports.usedColumns];
    const unused = names.map((name, i) => (used.includes(i) ? "" : name));
    for (const name of unused) if (name.trim() !== "") this.unusedColumns.add(detached(name));
    this.doubtUnread(unused, reports);
    return { cells, index, only, reports };
  }

  /** Columns that look as if they mattered. Mapping the field says that the choice is meant. */
  private doubtUnread(unread: string[], reports: ReportReader): void {
    const { columns } = this.layout;
    const side = !reports.readsSide && !columns.lateral_m.isMapped && sideColumnAmong(unread);
    if (side) {
      this.doubts.set(
        "side",
        `every object is taken to be in path, though a column seems to place it to the side. Read that with ${option("--column", side)}, or confirm with --column lateral_m=`,
      );
    }
    const other = !columns.range_m.isMapped && objectAmong(unread);
    if (other) {
      const [range, rate] = other;
      const both = [`range_m=range_m,${range}`, `range_rate_mps=range_rate_mps,${rate}`];
      this.doubts.set(
        "object",
        `another object seems to be in columns that are not read. Read it with ${both.map((text) => option("--column", text)).join(" ")}, or confirm with --column range_m=range_m`,
      );
    }
  }

  private readRecord(record: string[], part: Part): void {
    const { cells, index, only } = part;
    this.counts.rows++;
    if (!only.every((test) => test.condition.holds(cells.text(record, test.index)))) {
      this.counts.filteredRows++;
      return;
    }
    const timeS = this.readTime(record, part);
    this.readRun(cells.text(record, index.run), index.run >= 0);
    const egoSpeedMps = this.egoValue(record, part, "ego_speed_mps");
    this.heldEgoSpeedMps = egoSpeedMps ?? this.heldEgoSpeedMps;
    this.emit({
      line: this.csv.line,
      run: this.run,
      timeS,
      reports: part.reports.read(record, this.heldEgoSpeedMps),
      egoSpeedMps,
      egoAccelMps2: this.egoValue(record, part, "ego_accel_mps2"),
      egoYawRateRadps: this.egoValue(record, part, "ego_yaw_rate_radps"),
      status: this.readStatus(record, part),
    });
  }

  private readTime(record: string[], { cells, index }: Part): number {
    const { reference, toSi } = this.layout.columns.time_s;
    if (index.time_s < 0) return (this.counts.rows - this.counts.filteredRows - 1) * toSi;
    const timestampS = timestampIn(cells.text(record, index.time_s));
    if (timestampS !== undefined) return timestampS - (this.firstTimestampS ??= timestampS);
    const passOver = (column: number, text: string): string =>
      `; pass over such records with ${option("--only", `${referenceTo(cells.names, column)}!=${text}`)}`;
    const cure = (column: number, text: string): string =>
      isWord(text)
        ? passOver(column, text)
        : " or an ISO 8601 time, such as 2024-03-05T23:59:57.25Z";
    const timeS = (cells.number(record, index.time_s, cure) ?? NaN) * toSi;
    if (!Number.isFinite(timeS)) {
      const text = cells.text(record, index.time_s);
      throw this.error(`the record has no time${passOver(index.time_s, text)}`);
    }
    if (Math.abs(timeS) <= MAX_TIME_S) return timeS;
    const unit = timeS > 1e16 ? "ns" : timeS > 1e13 ? "us" : "ms";
    throw this.error(
      `the time is too large to be in seconds; give its unit, as in ${option("--column", `time_s=${reference}:${unit}`)}`,
    );
  }

  /** A blank, as merged cells leave, or the same name in another letter case goes on with the run. */
  private readRun(name: string, hasColumn: boolean): void {
    if (name === "" && hasColumn) this.counts.blankCells++;
    if (name === "" || name === this.run || folded(name) === folded(this.run)) return;
    this.run = detached(name);
    this.heldEgoSpeedMps = NaN;
  }

  /** NaN is how many tools write a missing value. */
  private egoValue(record: string[], part: Part, field: RecordField): number | undefined {
    const value = part.cells.number(record, part.index[field]) ?? NaN;
    return Number.isFinite(value) ? value * this.layout.columns[field].toSi : undefined;
  }

  private readStatus(record: string[], { cells, index }: Part): SensorStatus | undefined {
    let status: SensorStatus | undefined;
    for (const sensor of SENSORS) {
      const column = sensor === "radar" ? index.radar_status : index.camera_status;
      const claim = cells.text(record, column).toLowerCase();
      if (claim === "ok" || claim === "blind") (status ??= {})[sensor] = claim;
      else if (claim !== "") this.noteUnknown("status", "ok or blind", claim);
    }
    return status;
  }
}
