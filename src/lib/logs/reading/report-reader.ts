import { isBlank, isList, type Cells, type Row } from "../../files/cells.js";
import { detached } from "../../files/csv-values.js";
import { defectOf } from "../../guardian/check/reading.js";
import { OBJECT_CLASSES, type Sensor, type TrackReport } from "../../guardian/types.js";
import { RATE_FIELDS, SIDE_FIELDS, type ObjectField } from "../mapping/fields.js";
import type { ObjectLayout } from "../mapping/layout.js";
import { option, referenceTo } from "../mapping/mapping.js";
import { columnsIn, type Slot } from "../mapping/slots.js";
import { Pairing } from "./pairing.js";
import type { Counts, LogRecord } from "./record.js";

const MAX_NAMED_IDS = 10_000;
/** A full turn, and a little for rounding. */
const MAX_ANGLE_RAD = 6.3;
/** What a report may say besides its place and rate. A negative value means "not known". */
const DETAILS = [
  { field: "width_m", name: "widthM" },
  { field: "age_s", name: "ageS" },
  { field: "range_sd_m", name: "rangeSdM" },
  { field: "rate_sd_mps", name: "rateSdMps" },
] as const;
const CLASS_REMEDY = ". Use those words, or leave the column unread with --column object_class=";

/** Gives ids such as "obj-7" negative numbers of their own. */
export class ObjectIds {
  private readonly named = new Map<string, number>();

  of(text: string): number {
    const numeric = Number(text.replace(",", "."));
    if (Math.abs(numeric) <= Number.MAX_SAFE_INTEGER) return numeric;
    const known = this.named.get(text);
    if (known !== undefined) return known;
    if (this.named.size === MAX_NAMED_IDS) this.named.clear();
    const id = -1 - this.named.size;
    this.named.set(detached(text), id);
    return id;
  }
}

/** What the parts of a log share. */
export interface ReportContext {
  counts: Counts;
  ids: ObjectIds;
  noteMalformed(cause: string): void;
  noteUnknown(what: string, known: string, text: string, remedy: string): void;
}

/** The columns that say something of a slot's object and of nothing else. */
const OWN_FIELDS: ObjectField[] = ["range_m", ...RATE_FIELDS, ...SIDE_FIELDS];

/** Reads the reports in each record of one file. */
export class ReportReader {
  readonly usedColumns: number[];
  /** For each slot, those of which any shows that a record speaks of it. */
  private readonly ownColumns: number[][];
  readonly pairing: Pairing;

  constructor(
    private readonly cells: Cells,
    private readonly slots: readonly Slot[],
    private readonly context: ReportContext,
  ) {
    this.ownColumns = slots.map((slot) => columnsIn(slot, OWN_FIELDS));
    this.usedColumns = slots.flatMap((slot) => columnsIn(slot));
    this.pairing = new Pairing(slots);
  }

  read(row: Row, egoSpeedMps: number): Pick<LogRecord, "reports" | "slots"> {
    let reports: TrackReport[] = [];
    let slots: number[] = [];
    this.pairing.note(row);
    for (let number = 0; number < this.slots.length; number++) {
      if (!hasAny(row, this.ownColumns[number])) continue;
      slots = appended(slots, number);
      const slot = this.slots[number];
      const ranges = row[slot.index.range_m];
      const isOne = !isList(ranges);
      for (let at = 0; at < (isOne ? 1 : ranges.length); at++) {
        const object = isOne ? row : elementsOf(row, at);
        const report = this.readSlot(object, slot, isOne ? slot.defaultId : at + 1, egoSpeedMps);
        if (report) reports = appended(reports, report);
      }
    }
    return { reports, slots };
  }

  private readSlot(
    record: Row,
    slot: Slot,
    defaultId: number,
    egoSpeedMps: number,
  ): TrackReport | undefined {
    const { cells } = this;
    const { counts, ids } = this.context;
    for (const { condition, index } of slot.emptyIf) {
      if (!condition.holds(cells.single(record, index))) continue;
      counts.emptySlots++;
      return undefined;
    }
    const { rateField, sensor: ownSensor } = slot.layout;
    const rangeM = this.number(record, slot, "range_m");
    const speedMps = rateField ? this.number(record, slot, rateField) : undefined;
    if (rangeM === undefined) {
      if (speedMps !== undefined) counts.blankRanges++;
      return undefined;
    }
    counts.reports++;
    if (rateField && speedMps === undefined) {
      const name = cells.names[slot.index[rateField]].trim();
      return this.malformed(`${name} is blank beside a range (--derive-rate needs the range only)`);
    }
    if (rateField === "lead_speed_mps" && Number.isNaN(egoSpeedMps)) {
      return this.malformed("the car's own speed is not known, so the lead's gives no rate");
    }
    const id = cells.text(record, slot.index.object_id);
    const sensor = ownSensor ?? cells.text(record, slot.index.sensor).toLowerCase();
    const confidence = this.number(record, slot, "confidence");
    if (slot.index.sensor >= 0 && sensor === "") counts.blankCells++;
    if (slot.index.confidence >= 0 && confidence === undefined) counts.blankCells++;
    const report: TrackReport = {
      sensor: (sensor || "radar") as Sensor,
      objectId: id === "" ? defaultId : ids.of(id),
      rangeM,
      rangeRateMps: rateOf(rateField, speedMps ?? 0, egoSpeedMps),
      confidence: confidence ?? 1,
    };
    this.readSide(record, slot, report);
    for (const { field, name } of DETAILS) {
      const value = this.number(record, slot, field);
      if (value !== undefined && value >= 0) report[name] = value;
    }
    this.readClass(cells.text(record, slot.index.object_class).toLowerCase(), report);
    if (Number.isNaN(report.lateralM)) return this.malformed("the lateral offset is not a number");
    const cause = defectOf(report);
    if (cause !== undefined) return this.malformed(cause);
    if (!rateField) report.rangeRateMps = NaN;
    return report;
  }

  private readClass(text: string, report: TrackReport): void {
    if (text === "" || text === "unknown") return;
    const known = OBJECT_CLASSES.find((name) => name === text);
    if (known) report.objectClass = known;
    else this.context.noteUnknown("class", "vehicle, pedestrian or cyclist", text, CLASS_REMEDY);
  }

  /** With an angle, the range is along the line of sight. */
  private readSide(record: Row, slot: Slot, report: TrackReport): void {
    const lateralM = this.number(record, slot, "lateral_m");
    if (lateralM !== undefined) report.lateralM = lateralM;
    const angleRad = this.number(record, slot, "angle_rad");
    if (angleRad === undefined) return;
    if (Math.abs(angleRad) > MAX_ANGLE_RAD) {
      const { name, reference } = slot.layout.columns.angle_rad;
      const inDegrees = `${name}=${reference}:deg`;
      throw this.cells.reader.error(
        `the angle is more than a full turn; give its unit, as in ${option("--column", inDegrees)}`,
      );
    }
    report.lateralM = report.rangeM * Math.sin(angleRad);
    report.rangeM *= Math.cos(angleRad);
  }

  private malformed(cause: string): undefined {
    this.context.noteMalformed(cause);
    return undefined;
  }

  private number(record: Row, slot: Slot, field: ObjectField): number | undefined {
    const index = slot.index[field];
    if (index < 0) return undefined;
    const value = this.cells.number(record, index, this.markerCure);
    return value === undefined ? undefined : value * slot.layout.columns[field].toSi;
  }

  private readonly markerCure = (index: number, text: string): string => {
    const marker = `${referenceTo(this.cells.names, index)}=${text}`;
    return !isWord(text) ? "" : `; if it means "no object", add ${option("--empty-if", marker)}`;
  };
}

/** A first push makes room for 17, and most records have one object. */
function appended<Item>(items: Item[], item: Item): Item[] {
  if (items.length === 0) return [item];
  items.push(item);
  return items;
}

function hasAny(row: Row, indices: readonly number[]): boolean {
  for (const index of indices) if (!isBlank(row[index])) return true;
  return false;
}

/** The row of one object in a list. */
const elementsOf = (row: Row, at: number): Row =>
  row.map((cell) => (isList(cell) ? cell[at] : cell));

function rateOf(field: ObjectLayout["rateField"], speedMps: number, egoSpeedMps: number): number {
  if (field === "lead_speed_mps") return speedMps - egoSpeedMps;
  return field === "closing_speed_mps" ? -speedMps : speedMps;
}

/** Text that may be a marker, and is no number in a spelling of its own. */
export const isWord = (text: string): boolean => /^[^\p{N}=<>]{1,60}$/u.test(text);
