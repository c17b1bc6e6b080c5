import { columnsCalled, columnsOf } from "../../files/csv-columns.js";
import { UnreadableFile } from "../../input-error.js";
import { familyFor, namedColumn, unitOf, type NamedColumn } from "./column-names.js";
import { parseColumn, RECORD_NUMBER } from "./column.js";
import { parseCondition } from "./condition.js";
import { FIELDS, RATE_FIELDS, rivalsOf, SIDE_FIELDS, type Field } from "./fields.js";
import { optionsOf, referenceTo, type Mapping } from "./mapping.js";

const USUAL_ORDER = ["time_s", "range_m", "range_rate_mps", "ego_speed_mps"];

/** A file that lacks columns, with a mapping that seems to fit it. */
export class UnmappedLog extends UnreadableFile {
  constructor(
    message: string,
    readonly proposal: Mapping,
  ) {
    super(message);
  }
}

/** Adds the cure to a message about missing columns. It ends in options that can be pasted. */
export function refusalOf(
  message: string,
  names: readonly string[],
  given: Mapping,
): UnreadableFile {
  const proposal = new Proposer(names, given).propose();
  if (!proposal) {
    const columns = USUAL_ORDER.slice(0, names.length).map((field, i) => `${field}=#${i + 1}`);
    const example = optionsOf({ columns, deriveRate: names.length < 3 }).join(" ");
    return new UnreadableFile(
      `${message}; name the columns of the time, the range and its rate, by name or position, or derive the rate with --derive-rate. If they come first and in that order: ${example}`,
    );
  }
  if (optionsOf(proposal).length === 0) {
    return new UnmappedLog(
      `${message}. It has the usual columns, so read it without your mapping`,
      proposal,
    );
  }
  const instead = optionsOf(given).length > 0 ? " in place of yours" : "";
  return new UnmappedLog(
    `${message}. This guess goes by the names alone. Check its columns, units and signs, and use it${instead}: ${optionsOf(proposal).join(" ")}`,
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
  `${field}=${reference}${unit === undefined ? "" : `:${unit}`}`;

/** Keeps the user's word, and chooses the rest by name. Values are no guide: an odometer fits a speed. */
class Proposer {
  private readonly all: NamedColumn[];
  /** A standard column has no `text`, since it needs no option. */
  private readonly chosen = new Map<Field, { columns: NamedColumn[]; text?: string }>();

  constructor(
    private readonly names: readonly string[],
    private readonly given: Mapping,
  ) {
    this.all = names.map(namedColumn);
  }

  propose(): Mapping | undefined {
    this.keepGiven();
    this.choose("time_s", this.familyFor("time_s").slice(0, 1));
    this.chooseObjects();
    for (const field of ["ego_speed_mps", "ego_yaw_rate_radps", "run"] as const) {
      if (this.familyFor(field).length === 1) this.choose(field, this.familyFor(field));
    }
    if (!this.has("time_s") || !this.has("range_m")) return undefined;
    if (!this.has("ego_speed_mps")) this.chosen.delete("lead_speed_mps");
    const fitting = (conditions: string[] = []): string[] =>
      conditions.filter((text) => this.find(parseCondition(text).reference).length > 0);
    return {
      columns: [...this.chosen.values()].flatMap(({ text }) => text ?? []),
      emptyIf: this.given.emptyIf?.length ? fitting(this.given.emptyIf) : this.validity(),
      only: fitting(this.given.only),
      deriveRate: !this.has("range_rate_mps"),
      join: this.given.join,
    };
  }

  /** Where each range has a flag beside it, as TRACK_1.DIST has in TRACK_1.VALID. */
  private validity(): string[] {
    const ranges = this.chosen.get("range_m")?.columns ?? [];
    const flags = this.all.filter(
      ({ stem }) =>
        stem.endsWith(" valid") && ranges[0].stem.startsWith(stem.slice(0, -"valid".length)),
    );
    return flags.length === ranges.length ? [`${this.referenceFor(flags)}=0`] : [];
  }

  private keepGiven(): void {
    for (const text of this.given.columns ?? []) {
      const { field, reference } = parseColumn(text);
      const needsNone = reference === "" || reference === RECORD_NUMBER;
      const columns = needsNone ? [] : this.find(reference);
      if (needsNone || columns.length > 0) this.chosen.set(field, { columns, text });
    }
    for (const field of FIELDS) {
      const columns = columnsCalled(this.names, field).map((index) => this.all[index]);
      if (columns.length === 0 || this.has(field)) continue;
      if (columns.length > 1 || field !== rivalsOf(field)[0]) this.choose(field, [columns[0]]);
      else this.chosen.set(field, { columns });
    }
  }

  private chooseObjects(): void {
    const ranges = this.chosen.get("range_m")?.columns ?? this.familyFor("range_m");
    if (ranges.length === 0) return;
    const speeds = this.familyFor("ego_speed_mps");
    // In a platoon, gap 1 lies between cars 1 and 2.
    const [lead, own] = [0, 1].map((behind) =>
      speeds.find(({ number }) => number === (ranges[0].number ?? speeds[0].number ?? 0) + behind),
    );
    if (lead && own && RATE_FIELDS.every((field) => this.familyFor(field).length === 0)) {
      this.choose("range_m", [ranges[0]]);
      this.choose("lead_speed_mps", [lead]);
      this.choose("ego_speed_mps", [own]);
      return;
    }
    this.choose("range_m", ranges);
    const perObject = ["closing_speed_mps", ...RATE_FIELDS, ...SIDE_FIELDS, "object_id"] as const;
    for (const field of perObject) {
      const family = this.familyFor(field);
      if (family.length === ranges.length) this.choose(field, family);
    }
  }

  private choose(field: Field, columns: NamedColumn[]): void {
    if (this.has(field) || columns.length === 0) return;
    const text = columnText(field, this.referenceFor(columns), unitOf(field, columns[0]));
    this.chosen.set(field, { columns, text });
  }

  /** One name with * for the number, where that picks just these columns. */
  private referenceFor(columns: NamedColumn[]): string {
    const references = columns.map(({ index }) => referenceTo(this.names, index));
    const pattern = references[0].replace(/\d+/, "*");
    const picked = this.find(pattern);
    const isExact = picked.length === columns.length && picked.every((c) => columns.includes(c));
    return columns.length > 1 && isExact ? pattern : references.join(",");
  }

  private find(reference: string): NamedColumn[] {
    return columnsOf(this.names, reference).map((index) => this.all[index]);
  }

  private has(field: Field): boolean {
    return rivalsOf(field).some((rival) => this.chosen.has(rival));
  }

  /** Among the columns that are not yet taken. */
  private familyFor(field: Field): NamedColumn[] {
    const taken = [...this.chosen.values()].flatMap(({ columns }) => columns);
    return familyFor(
      field,
      this.all.filter((column) => !taken.includes(column)),
    );
  }
}
