import { CsvCells } from "../files/csv-cells.js";
import { CsvReader } from "../files/csv-reader.js";
import { defectOf } from "../guardian/intake.js";
import type { Sensor, SensorStatus, TrackReport } from "../guardian/types.js";
import { FIELDS, type Field, type Layout } from "./columns.js";

/** What a report may say besides its range and rate. None can be negative. */
const DETAILS = [
  ["width_m", "widthM"],
  ["age_s", "ageS"],
  ["range_sd_m", "rangeSdM"],
  ["rate_sd_mps", "rateSdMps"],
] as const;
const MAX_NAMED_IDS = 10_000;
/** Holds Unix time in seconds, but not in milliseconds. Far beyond it, 50 ms is lost in rounding. */
const MAX_TIME_S = 1e10;

/** One row, in SI units. */
export interface LogRecord {
  line: number;
  run: string;
  timeS: number;
  /** Null for an empty cycle, and for a report that was left out. */
  report: TrackReport | null;
  egoSpeedMps: number | undefined;
  egoAccelMps2: number | undefined;
  egoYawRateRadps: number | undefined;
  status: SensorStatus | undefined;
}

/** Turns a log's text into rows, and counts all that it leaves out. */
export class LogReader {
  readonly csv: CsvReader;
  readonly counts = { rows: 0, reports: 0, outOfPath: 0, malformed: 0, blankCells: 0 };
  firstDefect: { line: number; cause: string } | undefined;
  /** Columns of the file that no field reads. */
  unusedColumns: string[] = [];

  private readonly cells: CsvCells;
  private index = {} as Record<Field, number>;
  private run = "";
  private heldEgoSpeedMps = NaN;
  private readonly namedIds = new Map<string, number>();

  constructor(
    file: string,
    private readonly layout: Layout,
    emit: (row: LogRecord) => void,
  ) {
    this.csv = new CsvReader(file, {
      required: layout.required,
      hint: "; map your own columns, as in --column range_m=Distance:ft",
      header: (names) => this.readHeader(names),
      row: (cells) => emit(this.readRow(cells)),
    });
    this.cells = new CsvCells(this.csv);
  }

  private readHeader(names: string[]): void {
    const { columns, rateField } = this.layout;
    this.cells.setHeader(names);
    const isUnread = (field: Field): boolean =>
      field !== rateField &&
      ["range_rate_mps", "closing_speed_mps", "lead_speed_mps"].includes(field);
    const entries = FIELDS.map((field) => [
      field,
      isUnread(field) ? -1 : this.cells.find(columns[field].name),
    ]);
    this.index = Object.fromEntries(entries) as Record<Field, number>;
    const used = new Set(Object.values(this.index));
    this.unusedColumns = names.filter((name, i) => !used.has(i) && name.trim() !== "");
  }

  private readRow(cells: string[]): LogRecord {
    this.counts.rows++;
    const timeS = this.number(cells, "time_s");
    if (timeS === undefined || !Number.isFinite(timeS)) throw this.csv.error("the row has no time");
    if (Math.abs(timeS) > MAX_TIME_S) {
      throw this.csv.error(
        "the time is too large to be in seconds; give its unit, as in --column time_s=COLUMN:ms",
      );
    }
    this.readRun(cells);
    const egoSpeedMps = this.egoValue(cells, "ego_speed_mps");
    this.heldEgoSpeedMps = egoSpeedMps ?? this.heldEgoSpeedMps;
    return {
      line: this.csv.line,
      run: this.run,
      timeS,
      report: this.readReport(cells),
      egoSpeedMps,
      egoAccelMps2: this.egoValue(cells, "ego_accel_mps2"),
      egoYawRateRadps: this.egoValue(cells, "ego_yaw_rate_radps"),
      status: this.readStatus(cells),
    };
  }

  private readStatus(cells: string[]): SensorStatus | undefined {
    let status: SensorStatus | undefined;
    for (const sensor of ["radar", "camera"] as const) {
      const claim = this.cells.text(cells, this.index[`${sensor}_status`]).toLowerCase();
      if (claim === "ok" || claim === "blind") (status ??= {})[sensor] = claim;
    }
    return status;
  }

  /** A blank, as merged cells leave, or the same name in another letter case goes on with the run. */
  private readRun(cells: string[]): void {
    const name = this.optionalText(cells, "run");
    if (name === "" || name === this.run || folded(name) === folded(this.run)) return;
    this.run = detached(name);
    this.heldEgoSpeedMps = NaN;
  }

  private readReport(cells: string[]): TrackReport | null {
    const { rateField } = this.layout;
    const rangeM = this.number(cells, "range_m");
    const speedMps = this.number(cells, rateField);
    if (rangeM === undefined && speedMps === undefined) return null;
    if (rangeM === undefined || speedMps === undefined) {
      const blank = this.layout.columns[rangeM === undefined ? "range_m" : rateField].name;
      throw this.csv.error(`${blank} is blank, but a report needs both a range and a rate`);
    }
    this.counts.reports++;
    const report: TrackReport = {
      sensor: (this.optionalText(cells, "sensor").toLowerCase() || "radar") as Sensor,
      objectId: this.idOf(this.cells.text(cells, this.index.object_id)),
      rangeM,
      rangeRateMps:
        rateField === "range_rate_mps"
          ? speedMps
          : rateField === "closing_speed_mps"
            ? -speedMps
            : speedMps - this.heldEgoSpeedMps,
      confidence: this.optionalText(cells, "confidence")
        ? (this.number(cells, "confidence") as number)
        : 1,
    };
    const lateralM = this.number(cells, "lateral_m");
    if (lateralM !== undefined) report.lateralM = lateralM;
    for (const [field, name] of DETAILS) {
      const value = this.number(cells, field);
      if (value !== undefined && value >= 0) report[name] = value;
    }
    const cause = Number.isNaN(lateralM) ? "the lateral offset is not a number" : defectOf(report);
    if (cause !== undefined) {
      this.counts.malformed++;
      this.firstDefect ??= { line: this.csv.line, cause };
      return null;
    }
    return report;
  }

  private number(cells: string[], field: Field): number | undefined {
    const value = this.cells.number(cells, this.index[field]);
    return value === undefined ? undefined : value * this.layout.columns[field].toSi;
  }

  /** NaN is how many tools write a missing value. */
  private egoValue(cells: string[], field: Field): number | undefined {
    const value = this.number(cells, field);
    return Number.isFinite(value) ? value : undefined;
  }

  /** A blank in a column that the file does have takes the default, and is counted. */
  private optionalText(cells: string[], field: Field): string {
    const text = this.cells.text(cells, this.index[field]);
    if (text === "" && this.index[field] >= 0) this.counts.blankCells++;
    return text;
  }

  /** Ids such as "obj-7" are given negative numbers of their own. */
  private idOf(text: string): number {
    const numeric = Number(text.replace(",", "."));
    if (Number.isFinite(numeric)) return numeric;
    const known = this.namedIds.get(text);
    if (known !== undefined) return known;
    if (this.namedIds.size === MAX_NAMED_IDS) this.namedIds.clear();
    const id = -1 - this.namedIds.size;
    this.namedIds.set(detached(text), id);
    return id;
  }
}

const folded = (name: string): string => name.normalize("NFKC").toLowerCase();

/** A cell is a view into a large piece of the file, which keeping the cell would keep alive. */
const detached = (cell: string): string => structuredClone(cell);
