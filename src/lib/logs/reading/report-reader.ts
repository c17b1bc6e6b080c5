import type { CsvCells } from "../../files/csv-cells.js";
import { detached } from "../../files/csv-values.js";
import { defectOf } from "../../guardian/check/reading.js";
import { OBJECT_CLASSES, type Sensor, type TrackReport } from "../../guardian/types.js";
import type { Condition } from "../mapping/condition.js";
import { OBJECT_FIELDS, type ObjectField } from "../mapping/fields.js";
import type { Layout } from "../mapping/layout.js";
import { option, referenceTo } from "../mapping/mapping.js";
import type { Counts } from "./record.js";

const MAX_NAMED_IDS = 10_000;
/** A full turn, and a little for rounding. */
const MAX_ANGLE_RAD = 6.3;
/** What a report may say besides its place and rate. A negative value means "not known". */
const DETAILS = [
  ["width_m", "widthM"],
  ["age_s", "ageS"],
  ["range_sd_m", "rangeSdM"],
  ["rate_sd_mps", "rateSdMps"],
] as const;
const CLASS_REMEDY = ". Use those words, or leave the column unread with --column object_class=";
/** One column of these may stand for all of a record's objects. */
const SHARED_FIELDS = ["sensor", "confidence", "object_class", ...DETAILS.map(([name]) => name)];

/** The columns of one of a record's objects. An index of -1 is a column that the file lacks. */
interface Slot {
  index: Record<ObjectField, number>;
  emptyIf: { condition: Condition; index: number }[];
  defaultId: number;
}

/** Gives ids such as "obj-7" negative numbers of their own. */
export class ObjectIds {
  private readonly named = new Map<string, number>();

  of(text: string): number {
    const numeric = Number(text.replace(",", "."));
    if (Number.isFinite(numeric)) return numeric;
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
  layout: Layout;
  counts: Counts;
  ids: ObjectIds;
  noteMalformed(cause: string): void;
  noteUnknown(what: string, known: string, text: string, remedy: string): void;
}

/** Reads the reports in each record of one file. */
export class ReportReader {
  readonly usedColumns: number[];
  private readonly slots: Slot[];

  constructor(
    private readonly cells: CsvCells,
    private readonly context: ReportContext,
  ) {
    this.slots = slotsIn(cells, context.layout);
    this.usedColumns = this.slots.flatMap(({ index, emptyIf }) => [
      ...Object.values(index),
      ...emptyIf.map((test) => test.index),
    ]);
  }

  get readsSide(): boolean {
    const { lateral_m, angle_rad } = this.slots[0].index;
    return lateral_m >= 0 || angle_rad >= 0;
  }

  read(record: string[], egoSpeedMps: number): TrackReport[] {
    const reports: TrackReport[] = [];
    for (const slot of this.slots) {
      const report = this.readSlot(record, slot, egoSpeedMps);
      if (report) reports.push(report);
    }
    return reports;
  }

  private readSlot(record: string[], slot: Slot, egoSpeedMps: number): TrackReport | undefined {
    const { cells } = this;
    const { counts, layout, ids } = this.context;
    if (slot.emptyIf.some(({ condition, index }) => condition.holds(cells.text(record, index)))) {
      counts.emptySlots++;
      return undefined;
    }
    const { rateField } = layout;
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
    const sensor = cells.text(record, slot.index.sensor).toLowerCase();
    const confidence = this.number(record, slot, "confidence");
    if (slot.index.sensor >= 0 && sensor === "") counts.blankCells++;
    if (slot.index.confidence >= 0 && confidence === undefined) counts.blankCells++;
    const report: TrackReport = {
      sensor: (sensor || "radar") as Sensor,
      objectId: id === "" ? slot.defaultId : ids.of(id),
      rangeM,
      rangeRateMps: rateOf(rateField, speedMps ?? 0, egoSpeedMps),
      confidence: confidence ?? 1,
    };
    this.readSide(record, slot, report);
    for (const [field, name] of DETAILS) {
      const value = this.number(record, slot, field);
      if (value !== undefined && value >= 0) report[name] = value;
    }
    this.readClass(cells.text(record, slot.index.object_class).toLowerCase(), report);
    if (Number.isNaN(report.lateralM)) return this.malformed("the lateral offset is not a number");
    const cause = defectOf(report);
    return cause === undefined ? report : this.malformed(cause);
  }

  private readClass(text: string, report: TrackReport): void {
    if (text === "" || text === "unknown") return;
    const known = OBJECT_CLASSES.find((name) => name === text);
    if (known) report.objectClass = known;
    else this.context.noteUnknown("class", "vehicle, pedestrian or cyclist", text, CLASS_REMEDY);
  }

  /** With an angle, the range is along the line of sight. */
  private readSide(record: string[], slot: Slot, report: TrackReport): void {
    const lateralM = this.number(record, slot, "lateral_m");
    if (lateralM !== undefined) report.lateralM = lateralM;
    const angleRad = this.number(record, slot, "angle_rad");
    if (angleRad === undefined) return;
    if (Math.abs(angleRad) > MAX_ANGLE_RAD) {
      const inDegrees = `angle_rad=${this.context.layout.columns.angle_rad.reference}:deg`;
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

  private number(record: string[], slot: Slot, field: ObjectField): number | undefined {
    const index = slot.index[field];
    if (index < 0) return undefined;
    const value = this.cells.number(record, index, this.markerCure);
    return value === undefined ? undefined : value * this.context.layout.columns[field].toSi;
  }

  private readonly markerCure = (index: number, text: string): string => {
    const marker = `${referenceTo(this.cells.names, index)}=${text}`;
    return !isWord(text) ? "" : `; if it means "no object", add ${option("--empty-if", marker)}`;
  };
}

function rateOf(field: Layout["rateField"], speedMps: number, egoSpeedMps: number): number {
  if (field === "lead_speed_mps") return speedMps - egoSpeedMps;
  return field === "closing_speed_mps" ? -speedMps : speedMps;
}

/** Text that may be a marker, and is no number in a spelling of its own. */
export const isWord = (text: string): boolean => /^[^\p{N}=<>]{1,60}$/u.test(text);

export const byPosition =
  (field: string) =>
  (position: string): string =>
    `; choose by position, as in ${option("--column", `${field}=${position}`)}`;

/** A slot for each range column. Every other field has as many columns, or one that all share. */
function slotsIn(cells: CsvCells, { columns, emptyIf }: Layout): Slot[] {
  const ranges = cells.findAll(columns.range_m.reference, byPosition("range_m"));
  const spread = (reference: string, indices: number[], canShare: boolean): number[] => {
    if (indices.length === ranges.length) return indices;
    if (indices.length === 0 || (indices.length === 1 && canShare)) {
      return ranges.map(() => indices.at(0) ?? -1);
    }
    throw cells.reader.error(
      `${reference} and ${columns.range_m.reference} must have a column for each object, but have ${indices.length} and ${ranges.length}`,
    );
  };
  const fields = OBJECT_FIELDS.map((field) => {
    const { reference } = columns[field];
    const indices = reference === "" ? [] : cells.findAll(reference, byPosition(field));
    const canShare = SHARED_FIELDS.includes(field);
    return { field, indices: spread(reference, indices, canShare) };
  });
  const tests = emptyIf.map((condition) => ({
    condition,
    indices: spread(condition.reference, cells.findAll(condition.reference), true),
  }));
  return ranges.map((_, slot) => ({
    index: Object.fromEntries(
      fields.map(({ field, indices }) => [field, indices[slot]]),
    ) as Slot["index"],
    emptyIf: tests.map(({ condition, indices }) => ({ condition, index: indices[slot] })),
    defaultId: ranges.length > 1 ? slot + 1 : 0,
  }));
}
