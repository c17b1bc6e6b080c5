import { Cells, type Cell, type Row } from "../../files/cells.js";
import { detached, folded, timestampIn } from "../../files/csv-values.js";
import { SENSORS, type SensorStatus } from "../../guardian/types.js";
import { quoted, UnreadableFile } from "../../input-error.js";
import { RECORD_NUMBER } from "../mapping/column.js";
import type { Condition } from "../mapping/condition.js";
import { RECORD_FIELDS, timeUnitOf, type RecordField } from "../mapping/fields.js";
import { layoutOf, type Layout, type ObjectLayout } from "../mapping/layout.js";
import { option, referenceTo, type Mapping } from "../mapping/mapping.js";
import { byPosition, doubtsAboutOwners, slotsIn } from "../mapping/slots.js";
import { doubtsAbout } from "../mapping/unread-columns.js";
import { Held } from "./held.js";
import { Counts, type LogRecord } from "./record.js";
import { isWord, ObjectIds, ReportReader } from "./report-reader.js";

/** Holds Unix time in seconds, but not in milliseconds. Far beyond it, 50 ms is lost in rounding. */
const MAX_TIME_S = 1e10;

/** What a message calls a place in each kind of file, and how long the car's signals hold. */
const KINDS = {
  csv: { place: "line", holdS: Infinity, holdsStatus: false, hasMessages: false },
  parquet: { place: "row", holdS: 1, holdsStatus: true, hasMessages: false },
  can: { place: "line", holdS: 1, holdsStatus: true, hasMessages: true },
  mcap: { place: "message", holdS: 1, holdsStatus: true, hasMessages: true },
};

/** The file that is being read. */
interface Source {
  file: string;
  kind: keyof typeof KINDS;
  place: { readonly line: number };
}

/** One file of the log, once its columns are known. */
interface Part {
  cells: Cells;
  index: Record<RecordField, number>;
  /** Among messages, one that lacks the column is judged by its latest value. */
  only: { condition: Condition; index: number; latest?: Exclude<Cell, Row> }[];
  reports: ReportReader;
}

/** The first of a kind of fault. */
interface Fault {
  file: string;
  place: string;
  cause: string;
}

/** Turns the rows of a log's files into records, whatever their format, and counts all that it leaves out. */
export class LogReader {
  readonly counts = new Counts();
  readonly layout: Layout;
  readonly ids = new ObjectIds();
  /** Columns of the files that no field reads. */
  readonly unusedColumns = new Set<string>();
  /** Those of the layout's that the files have. */
  readonly objects = new Set<ObjectLayout>();
  /** Timestamps are counted from the first, which is this in Unix seconds. */
  firstTimestampS: number | undefined;

  private source: Source = { file: "", kind: "csv", place: { line: 0 } };
  private part: Part | undefined;
  private run = "";
  private egoSpeedMps: Held<number> | undefined;
  private firstMalformed: Fault | undefined;
  private firstDamaged: Fault | undefined;
  private readonly doubts = new Map<string, string>();

  constructor(
    readonly mapping: Mapping,
    private readonly emit: (record: LogRecord) => void,
  ) {
    this.layout = layoutOf(mapping);
  }

  get format(): (typeof KINDS)["csv"] {
    return KINDS[this.source.kind];
  }

  /** Whether the log marks an empty road, so that a time with nothing on objects means a silent sensor. */
  get showsSilence(): boolean {
    const hasFlags = this.source.kind === "parquet" && this.layout.emptyIf.length > 0;
    return this.format.hasMessages || hasFlags;
  }

  get line(): number {
    return this.source.place.line;
  }

  readonly error = (cause: string, line = this.line): UnreadableFile =>
    new UnreadableFile(`${this.source.file}, ${this.format.place} ${line}: ${cause}`);

  /**
   * Each file has its own columns. The run, the clock and the car's speed carry on.
   * @returns What to call with each row, and the columns that it needs.
   */
  startFile(source: Source, names: string[]): { read: (row: Row) => void; used: number[] } {
    this.doubtStrayColumn();
    this.source = source;
    const { layout } = this;
    const cells = new Cells(this);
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
        single(layout.columns[field].reference, byPosition(field)),
      ]),
    ) as Part["index"];
    const only = layout.only.map((condition) => ({
      condition,
      index: single(condition.reference),
    }));
    const slots = slotsIn(cells, layout);
    const reports = new ReportReader(cells, slots, this);
    const part = (this.part = { cells, index, only, reports });

    const used = new Set([
      ...Object.values(index),
      ...only.map((test) => test.index),
      ...reports.usedColumns,
    ]);
    used.delete(-1);
    const unread = names.map((name, i) => (used.has(i) ? "" : name));
    for (const name of unread) if (name.trim() !== "") this.unusedColumns.add(detached(name));
    for (const slot of slots) this.objects.add(slot.layout);
    for (const doubt of [...doubtsAbout(unread, slots), ...doubtsAboutOwners(slots)])
      this.doubt(doubt, doubt);
    return { read: (row) => this.readRecord(row, part), used: [...used] };
  }

  /** Refuses a log of which nothing could be read. */
  requireContent(): void {
    const { counts, firstMalformed: first, firstDamaged } = this;
    const { file, kind } = this.source;
    if (counts.rows === 0 && firstDamaged) {
      throw new UnreadableFile(
        `${firstDamaged.file}, ${firstDamaged.place}: ${firstDamaged.cause}, and no record could be read`,
      );
    }
    if (counts.rows === 0)
      throw new UnreadableFile(`${file}: no records${kind === "csv" ? " under the header" : ""}`);
    if (counts.rows === counts.filteredRows) {
      throw new UnreadableFile(`${file}: no record meets ${this.mapping.only?.join(" and ")}`);
    }
    if (first && counts.malformed === counts.reports) {
      throw new UnreadableFile(
        `${first.file}, ${first.place}: ${first.cause}, and no other report is usable either; --column FIELD=COLUMN:UNIT gives a field another column or unit, and --column FIELD= leaves an optional one unread`,
      );
    }
  }

  warnings(): string[] {
    const { counts, firstMalformed, firstDamaged } = this;
    const leftOut = (what: string, count: number, first: Fault | undefined): string[] => {
      const file = first?.file === this.source.file ? "" : ` of ${first?.file}`;
      return first
        ? [`${what} left out: ${count}, the first on ${first.place}${file}, where ${first.cause}`]
        : [];
    };
    this.doubtStrayColumn();
    return [
      ...leftOut("malformed reports", counts.malformed, firstMalformed),
      ...leftOut("damaged records", counts.damaged, firstDamaged),
      ...this.doubts.values(),
    ];
  }

  /** Keeps the first warning on each topic. */
  doubt(topic: string, warning: string): void {
    if (!this.doubts.has(topic)) this.doubts.set(topic, warning);
  }

  noteMalformed(cause: string): void {
    this.counts.malformed++;
    this.firstMalformed ??= this.faultHere(cause);
  }

  noteDamaged(cause: string): void {
    this.counts.damaged++;
    this.firstDamaged ??= this.faultHere(cause);
  }

  noteUnknown(what: string, known: string, text: string, remedy = ""): void {
    const example = `${quoted(text)} on ${this.format.place} ${this.line}`;
    this.doubt(
      what,
      `a ${what} other than ${known} counts as unknown, such as ${example}${remedy}`,
    );
  }

  private faultHere(cause: string): Fault {
    return { file: this.source.file, place: `${this.format.place} ${this.line}`, cause };
  }

  private doubtStrayColumn(): void {
    const stray = this.part?.reports.pairing.strayColumn;
    if (stray === undefined) return;
    this.doubt(
      "stray",
      `${this.part?.cells.names[stray].trim()} never comes in the same record as a range, so it had no effect. All that is mapped of an object must come in one record or message`,
    );
  }

  private readRecord(record: Row, part: Part): void {
    const { cells, index, only } = part;
    this.counts.rows++;
    const { hasMessages } = this.format;
    let isWanted = true;
    for (const test of only) {
      test.latest = cells.single(record, test.index) ?? (hasMessages ? test.latest : undefined);
      isWanted &&= test.condition.holds(test.latest);
    }
    if (!isWanted) {
      this.counts.filteredRows++;
      return;
    }
    const timeS = this.readTime(record, part);
    this.readRun(cells.text(record, index.run), index.run >= 0);
    const egoSpeedMps = this.egoValue(record, part, "ego_speed_mps");
    const held = (this.egoSpeedMps ??= new Held(this.format.holdS));
    held.take(egoSpeedMps, timeS);
    const { reports, slots } = part.reports.read(record, held.at(timeS) ?? NaN);
    this.emit({
      line: this.line,
      run: this.run,
      timeS,
      reports,
      slots,
      egoSpeedMps,
      egoAccelMps2: this.egoValue(record, part, "ego_accel_mps2"),
      egoYawRateRadps: this.egoValue(record, part, "ego_yaw_rate_radps"),
      status: this.readStatus(record, part),
    });
  }

  private readTime(record: Row, { cells, index }: Part): number {
    const { reference, toSi } = this.layout.columns.time_s;
    if (index.time_s < 0) return (this.counts.rows - this.counts.filteredRows - 1) * toSi;
    const cell = record[index.time_s];
    const timestampS = typeof cell === "string" ? timestampIn(cell.trim()) : undefined;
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
    const unit = timeUnitOf(Math.abs(timeS));
    throw this.error(
      `the time is too large to be in seconds; give its unit (ms, us or ns), as in ${option("--column", `time_s=${reference}:${unit}`)}`,
    );
  }

  /** A blank, as merged cells leave, or the same name in another letter case goes on with the run. */
  private readRun(name: string, hasColumn: boolean): void {
    if (name === "" && hasColumn) this.counts.blankCells++;
    if (name === "" || name === this.run || folded(name) === folded(this.run)) return;
    this.run = detached(name);
    this.egoSpeedMps?.forget();
  }

  /** NaN is how many tools write a missing value. */
  private egoValue(record: Row, part: Part, field: RecordField): number | undefined {
    const value = part.cells.number(record, part.index[field]) ?? NaN;
    return Number.isFinite(value) ? value * this.layout.columns[field].toSi : undefined;
  }

  private readStatus(record: Row, { cells, index }: Part): SensorStatus | undefined {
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
