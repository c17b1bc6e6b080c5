import { columnsCalled, columnsOf } from "../../files/csv-columns.js";
import { unitIn } from "../../files/csv-units.js";
import { SENSORS } from "../../guardian/types.js";
import { familyFor, namedColumn, unitOf, type NamedColumn } from "./column-names.js";
import { parseColumn, RECORD_NUMBER } from "./column.js";
import { parseCondition } from "./condition.js";
import { FIELDS, RATE_FIELDS, rivalsOf, SIDE_FIELDS, type Field } from "./fields.js";
import { referenceTo, type Mapping } from "./mapping.js";

const CAR_FIELDS = ["ego_speed_mps", "ego_yaw_rate_radps"] as const;

interface Message {
  name: string;
  signals: readonly { name: string; unit?: string }[];
  /** Whether its name has * for a number. */
  isSeveral: boolean;
}

export const columnText = (field: Field, reference: string, unit: string | undefined): string =>
  `${field}=${reference}${unit === undefined ? "" : `:${unit}`}`;

/** Keeps the user's word, and chooses the rest by name. Values are no guide: an odometer fits a speed. */
export class Proposer {
  /** A standard column has no `text`, since it needs no option. */
  private readonly chosen = new Map<Field, { columns: NamedColumn[]; text?: string }>();

  /** @param prefix Goes before each name, to make the column's. */
  private constructor(
    private readonly names: readonly string[],
    private readonly all = names.map(namedColumn),
    private readonly prefix = "",
  ) {}

  static forTable(names: readonly string[], given: Mapping): Mapping | undefined {
    return new Proposer(names).proposeTable(given);
  }

  /** A list of objects serves the sensor that it is named after. With no such name, the first list is taken. */
  static forMessages(messages: readonly Message[]): Mapping | undefined {
    const proposers = messages.map(({ name, signals, isSeveral }) => {
      const names = signals.map((signal) => signal.name);
      const all = signals.map(({ name, unit = "" }, index) => {
        const column = namedColumn(name, index);
        return { ...column, unit: unitIn(unit) ?? column.unit };
      });
      const proposer = new Proposer(names, all, `${name}.`);
      proposer.chooseObjects(["confidence"]);
      // A lead's own speed is more often that of a display than of a sensor.
      const isList = proposer.has("range_rate_mps") && !proposer.chosen.has("lead_speed_mps");
      return { name, proposer, isList, isCar: !isList && !isSeveral };
    });
    const lists = proposers.filter(({ isList }) => isList);
    if (lists.length === 0) return undefined;
    const named = SENSORS.flatMap((sensor) => {
      const list = lists.find(({ name }) => name.toLowerCase().includes(sensor));
      return list ? { ...list, owner: `${sensor}.` } : [];
    });
    const chosen = named.length > 0 ? named : [{ ...lists[0], owner: "" }];
    const ofCar = CAR_FIELDS.flatMap((field) =>
      proposers
        .filter(({ isCar }) => isCar)
        .flatMap(({ proposer }) => proposer.textFor(field, proposer.familyFor(field)) ?? [])
        .slice(0, 1),
    );
    const ofObjects = chosen.flatMap(({ proposer, owner }) =>
      proposer.texts().map((text) => owner + text),
    );
    return {
      columns: [...ofObjects, ...ofCar],
      emptyIf: chosen.flatMap(({ proposer }) => proposer.validity()),
    };
  }

  private proposeTable(given: Mapping): Mapping | undefined {
    this.keepGiven(given);
    this.choose("time_s", this.familyFor("time_s").slice(0, 1));
    this.chooseObjects();
    for (const field of [...CAR_FIELDS, "run"] as const) {
      if (this.familyFor(field).length === 1) this.choose(field, this.familyFor(field));
    }
    if (!this.has("time_s") || !this.has("range_m")) return undefined;
    if (!this.has("ego_speed_mps")) this.chosen.delete("lead_speed_mps");
    const fitting = (conditions: string[] = []): string[] =>
      conditions.filter((text) => this.find(parseCondition(text).reference).length > 0);
    return {
      columns: this.texts(),
      emptyIf: given.emptyIf?.length ? fitting(given.emptyIf) : this.validity(),
      only: fitting(given.only),
      deriveRate: !this.has("range_rate_mps"),
      join: given.join,
    };
  }

  private texts(): string[] {
    return [...this.chosen.values()].flatMap(({ text }) => text ?? []);
  }

  /** Where each range has a flag beside it, as TRACK_1.DIST has in TRACK_1.VALID. */
  private validity(): string[] {
    const ranges = this.chosen.get("range_m")?.columns ?? [];
    const flags = this.all.filter(
      ({ stem }) =>
        /\bvalid$/.test(stem) && `${ranges[0].stem} `.startsWith(stem.slice(0, -"valid".length)),
    );
    if (flags.length === ranges.length) return [`${this.referenceFor(flags)}=0`];
    // A message's own flag is for all that it holds. A table's may be for anything.
    const own = this.prefix ? this.names.filter((name) => /(^|\.)valid$/i.test(name)) : [];
    return own.map((name) => `${this.prefix}${name}=0`);
  }

  private keepGiven(given: Mapping): void {
    for (const text of given.columns ?? []) {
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

  private chooseObjects(extras: Field[] = []): void {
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
    for (const field of [...perObject, ...extras]) {
      const family = this.familyFor(field);
      if (family.length === ranges.length) this.choose(field, family);
    }
  }

  private choose(field: Field, columns: NamedColumn[]): void {
    const text = this.textFor(field, columns);
    if (text && !this.has(field)) this.chosen.set(field, { columns, text });
  }

  private textFor(field: Field, columns: NamedColumn[]): string | undefined {
    if (columns.length === 0) return undefined;
    return columnText(field, this.referenceFor(columns), unitOf(field, columns[0]));
  }

  /** One name with * for the number, where that picks just these columns. */
  private referenceFor(columns: NamedColumn[]): string {
    const references = columns.map(({ index }) => referenceTo(this.names, index));
    const pattern = references[0].replace(/\d+/, "*");
    const picked = this.find(pattern);
    const isExact = picked.length === columns.length && picked.every((c) => columns.includes(c));
    return (columns.length > 1 && isExact ? [pattern] : references)
      .map((one) => this.prefix + one)
      .join(",");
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
