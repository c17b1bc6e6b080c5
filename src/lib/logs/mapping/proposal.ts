import { columnsCalled, columnsOf } from "../../files/csv-columns.js";
import type { Sample } from "../../files/csv-header.js";
import { CsvError } from "../../files/csv-reader.js";
import { parseCondition } from "./condition.js";
import { FIELDS, RATE_FIELDS, rivalsOf, SIDE_FIELDS, UNITS, type Field } from "./fields.js";
import { parseColumn, RECORD_NUMBER } from "./layout.js";
import { optionsOf, referenceTo, type Mapping } from "./mapping.js";
import { familyFor, namedColumn, unitOf, type NamedColumn } from "./column-names.js";
import {
  clockUnit,
  findClock,
  findMotion,
  fits,
  misfit,
  motionByOrder,
  valuesIn,
} from "./by-value.js";

/** Beyond this, trying every pair of columns would delay the refusal. */
const MAX_SEARCHED_COLUMNS = 100;
const PRESENCE = /\b(status|state|valid|seen|detected|present|exists?)\b/;

/** A file that lacks columns, with a mapping that seems to fit it. */
export class UnmappedLog extends CsvError {
  constructor(
    message: string,
    readonly proposal: Mapping,
  ) {
    super(message);
  }
}

/** Adds the cure to a message about missing columns. It ends in options that can be pasted. */
export function refusalOf(message: string, sample: Sample, given: Mapping): CsvError {
  const proposal = new Proposer(sample, given).propose();
  if (!proposal) {
    return new CsvError(
      `${message}; name the columns of the time, the range and its rate, by name or position, as in --column 'time_s=#1' --column range_m=Distance:ft. With no rate, add --derive-rate`,
    );
  }
  const instead = optionsOf(given).length > 0 ? " in place of yours" : "";
  return new UnmappedLog(
    `${message}. Check the units and signs of this guess, and use it${instead}: ${optionsOf(proposal).join(" ")}`,
    proposal,
  );
}

/** The mapping for a column whose name says that it places an object to the side. */
export function sideColumnAmong(names: string[]): string | undefined {
  for (const field of SIDE_FIELDS) {
    const column = familyFor(field, names.map(namedColumn)).at(0);
    if (column) return columnText(field, referenceTo(names, column.index), unitOf(field, column));
  }
  return undefined;
}

/** The names of a range and a rate among columns that nothing reads. */
export function objectAmong(names: string[]): string[] | undefined {
  const [range, rate] = (["range_m", "range_rate_mps"] as const).map((field) =>
    familyFor(field, names.map(namedColumn)).at(0),
  );
  return range && rate && [names[range.index].trim(), names[rate.index].trim()];
}

const columnText = (field: Field, reference: string, unit: string | undefined): string =>
  `${field}=${reference}${unit === undefined || unit === "s" ? "" : `:${unit}`}`;

interface Choice {
  columns: NamedColumn[];
  toSi: number;
  /** As an option gives it. Undefined for a standard column, which needs none. */
  text: string | undefined;
}

/** Chooses columns from the surest evidence down: the user's word, names, and then values. */
class Proposer {
  private readonly all: NamedColumn[];
  private readonly chosen = new Map<Field, Choice>();

  constructor(
    private readonly sample: Sample,
    private readonly given: Mapping,
  ) {
    this.all = sample.names.map(namedColumn);
  }

  propose(): Mapping | undefined {
    this.keepGiven();
    this.chooseClock();
    this.chooseByName();
    if (!this.has("range_m") || !this.has("range_rate_mps")) this.chooseByValue();
    if (!this.has("time_s") || !this.has("range_m")) return undefined;
    if (!this.has("ego_speed_mps")) this.chosen.delete("lead_speed_mps");
    const fitting = (conditions: string[] = []): string[] =>
      conditions.filter((text) => this.find(parseCondition(text).reference).length > 0);
    const emptyIf = fitting(this.given.emptyIf);
    return {
      columns: [...this.chosen.values()].flatMap(({ text }) => text ?? []),
      emptyIf: emptyIf.length > 0 ? emptyIf : this.emptyMarkers(),
      only: fitting(this.given.only),
      deriveRate: !this.has("range_rate_mps"),
      join: this.given.join,
    };
  }

  private keepGiven(): void {
    for (const text of this.given.columns ?? []) {
      const { field, reference, toSi } = parseColumn(text);
      const needsNone = reference === "" || reference === RECORD_NUMBER;
      const columns = needsNone ? [] : this.find(reference);
      if (needsNone || columns.length > 0) this.chosen.set(field, { columns, toSi, text });
    }
    for (const field of FIELDS) {
      const columns = columnsCalled(this.sample.names, field).map((index) => this.all[index]);
      if (columns.length === 0 || this.has(field)) continue;
      if (columns.length > 1 || field !== rivalsOf(field)[0]) this.choose(field, [columns[0]]);
      else this.chosen.set(field, { columns, toSi: 1, text: undefined });
    }
  }

  private chooseClock(): void {
    if (this.has("time_s")) return;
    const index = familyFor("time_s", this.free()).at(0)?.index ?? findClock(this.sample);
    if (index === undefined) return;
    const column = this.all[index];
    const unit = unitOf("time_s", column) ?? clockUnit(valuesIn(this.sample, index));
    this.choose("time_s", [column], unit);
  }

  private chooseByName(): void {
    const ranges = this.chosen.get("range_m")?.columns ?? familyFor("range_m", this.free());
    if (ranges.length === 0) return;
    const speeds = familyFor("ego_speed_mps", this.free());
    const rates = RATE_FIELDS.map((field) => familyFor(field, this.free()));
    // In a platoon, gap 1 lies between cars 1 and 2.
    const [lead, own] = [0, 1].map((behind) =>
      speeds.find(({ number }) => number === (ranges[0].number ?? speeds[0].number ?? 0) + behind),
    );
    if (lead && own && rates.every((family) => family.length === 0)) {
      this.choose("range_m", [ranges[0]]);
      this.choose("lead_speed_mps", [lead]);
      this.choose("ego_speed_mps", [own]);
      return;
    }
    this.choose("range_m", ranges);
    const perObject = ["closing_speed_mps", ...RATE_FIELDS, ...SIDE_FIELDS, "object_id"] as const;
    for (const field of perObject) {
      const family = familyFor(field, this.free());
      if (family.length === ranges.length) this.choose(field, family);
    }
    for (const field of ["ego_speed_mps", "ego_yaw_rate_radps", "run"] as const) {
      const family = familyFor(field, this.free());
      if (family.length === 1) this.choose(field, family);
    }
    this.checkRateSign();
  }

  /** A "relative speed" may be positive either way, which only the range's changes can tell. */
  private checkRateSign(): void {
    const rate = this.chosen.get("range_rate_mps");
    if (!rate?.text || this.given.columns?.includes(rate.text)) return;
    const turned = this.valuesOf("range_rate_mps").map((value) => -value);
    if (!fits(misfit(this.valuesOf("time_s"), this.valuesOf("range_m"), turned))) return;
    this.chosen.delete("range_rate_mps");
    this.choose("closing_speed_mps", rate.columns);
  }

  private chooseByValue(): void {
    const named = this.chosen.get("range_m")?.columns ?? [];
    if (named.length > 1) return;
    const indices = [...named, ...this.free()].map(({ index }) => index);
    const searched = indices.slice(0, MAX_SEARCHED_COLUMNS);
    const isHeaderless = this.sample.names[0] === "#1";
    const found =
      findMotion(this.sample, this.valuesOf("time_s"), searched) ??
      (isHeaderless ? motionByOrder(this.sample, searched) : undefined);
    if (!found || named.some(({ index }) => index !== found.range_m)) return;
    for (const field of FIELDS) {
      const index = found[field];
      if (index !== undefined) this.choose(field, [this.all[index]]);
    }
  }

  /** A range of 0 is an empty slot. A flag that is 0 beside each such range says it better. */
  private emptyMarkers(): string[] {
    const ranges = this.chosen.get("range_m")?.columns ?? [];
    const rangesM = ranges.map(({ index }) => valuesIn(this.sample, index));
    if (!rangesM.flat().includes(0)) return [];
    const flag = this.free().find(({ stem, index }) => {
      const values = valuesIn(this.sample, index);
      const agrees = values.every((value, i) => (value === 0) === (rangesM[0][i] === 0));
      return ranges.length === 1 && PRESENCE.test(stem) && agrees;
    });
    return [`${this.referenceFor(flag ? [flag] : ranges)}=0`];
  }

  private choose(field: Field, columns: NamedColumn[], unit = unitOf(field, columns[0])): void {
    if (this.has(field)) return;
    const text = columnText(field, this.referenceFor(columns), unit);
    this.chosen.set(field, { columns, toSi: unit === undefined ? 1 : UNITS[field][unit], text });
  }

  /** One name with * for the number, where that picks just these columns. */
  private referenceFor(columns: NamedColumn[]): string {
    const references = columns.map(({ index }) => referenceTo(this.sample.names, index));
    const pattern = references[0].replace(/\d+/, "*");
    const picked = this.find(pattern);
    const isExact = picked.length === columns.length && picked.every((c) => columns.includes(c));
    return columns.length > 1 && isExact ? pattern : references.join(",");
  }

  private find(reference: string): NamedColumn[] {
    return columnsOf(this.sample.names, reference).map((index) => this.all[index]);
  }

  private has(field: Field): boolean {
    return rivalsOf(field).some((rival) => this.chosen.has(rival));
  }

  private free(): NamedColumn[] {
    const taken = new Set([...this.chosen.values()].flatMap(({ columns }) => columns));
    return this.all.filter((column) => !taken.has(column));
  }

  private valuesOf(field: Field): number[] {
    const { columns = [], toSi = 1 } = this.chosen.get(field) ?? {};
    if (columns.length === 0) return [];
    return valuesIn(this.sample, columns[0].index).map((value) => value * toSi);
  }
}
