import { didYouMean } from "../../did-you-mean.js";
import { InputError, quoted } from "../../input-error.js";
import { parseCondition, type Condition } from "./condition.js";
import { FIELDS, RATE_FIELDS, rivalsOf, UNITS, type Field } from "./fields.js";
import type { Mapping } from "./mapping.js";

/** Stands in for a time column: the records, counted from 0. */
export const RECORD_NUMBER = "#record";

export interface Column {
  field: Field;
  /** In any form that `columnsOf` takes. Empty for a field that is not to be read. */
  reference: string;
  toSi: number;
  isMapped: boolean;
  /** Whether the mapping names its unit, which then stands whatever the file says. */
  hasUnit: boolean;
}

/** A mapping, checked and completed with the standard columns. */
export interface Layout {
  columns: Record<Field, Column>;
  /** Null when the rate is derived from the range. */
  rateField: (typeof RATE_FIELDS)[number] | null;
  emptyIf: Condition[];
  only: Condition[];
  /** The columns that the file must have. */
  required: string[];
}

export function layoutOf(mapping: Mapping = {}): Layout {
  const mapped = new Map<Field, Column>();
  for (const column of (mapping.columns ?? []).map(parseColumn)) {
    const rival = rivalsOf(column.field).find((field) => mapped.has(field));
    if (rival === column.field) throw new InputError(`${rival} is mapped twice`);
    if (rival) throw new InputError(`map only one of ${rival} and ${column.field}`);
    mapped.set(column.field, column);
  }
  const mappedRate = RATE_FIELDS.find((field) => mapped.has(field));
  if (mapping.deriveRate && mappedRate) {
    throw new InputError(`either map ${mappedRate} or derive the rate, not both`);
  }
  const rateField = mapping.deriveRate ? null : (mappedRate ?? "range_rate_mps");

  const columnFor = (field: Field): Column => {
    const rivals = rivalsOf(field);
    const isReplaced = rivals.some((rival) => mapped.has(rival)) || field !== rivals[0];
    const isDerived = field === "range_rate_mps" && rateField === null;
    return (
      mapped.get(field) ?? {
        field,
        reference: isReplaced || isDerived ? "" : field,
        toSi: 1,
        isMapped: false,
        hasUnit: false,
      }
    );
  };
  const entries = FIELDS.map((field) => [field, columnFor(field)]);
  const columns = Object.fromEntries(entries) as Layout["columns"];

  const needed: Field[] = ["time_s", "range_m", ...(rateField ? [rateField] : [])];
  if (rateField === "lead_speed_mps") needed.push("ego_speed_mps");
  const unread = needed.find((field) => columns[field].reference === "");
  if (unread) throw new InputError(`${unread} needs a column`);
  const emptyIf = (mapping.emptyIf ?? []).map(parseCondition);
  const only = (mapping.only ?? []).map(parseCondition);
  const references = [...needed.map((field) => columns[field]), ...mapped.values()]
    .map(({ reference }) => reference)
    .concat([...emptyIf, ...only].map(({ reference }) => reference))
    .filter((reference) => reference !== "" && reference !== RECORD_NUMBER);
  return { columns, rateField, emptyIf, only, required: [...new Set(references)] };
}

/** The second mapping, over what it does not replace of the first. */
export function mergeMappings(base: Mapping, changes: Mapping): Mapping {
  const changed = (changes.columns ?? []).flatMap((text) => rivalsOf(parseColumn(text).field));
  const givesRate = changed.includes("range_rate_mps");
  if (changes.deriveRate) changed.push(...RATE_FIELDS);
  const kept = (base.columns ?? []).filter((text) => !changed.includes(parseColumn(text).field));
  return {
    columns: [...kept, ...(changes.columns ?? [])],
    emptyIf: [...new Set([...(base.emptyIf ?? []), ...(changes.emptyIf ?? [])])],
    only: [...new Set([...(base.only ?? []), ...(changes.only ?? [])])],
    deriveRate: changes.deriveRate || (base.deriveRate && !givesRate),
    join: changes.join || base.join,
  };
}

export function parseColumn(text: string): Column {
  const [, left, reference = "", unit = ""] = /^([^=]+)=(.*?)(?::([^:]*))?$/.exec(text) ?? [];
  const field = FIELDS.find((known) => known === left?.trim().toLowerCase());
  if (field === undefined) {
    throw new InputError(
      `the column mapping ${quoted(text)} must be FIELD=COLUMN or FIELD=COLUMN:UNIT, with a field from ${FIELDS.join(", ")}${didYouMean(left ?? "", FIELDS)}`,
    );
  }
  if (reference.trim() === RECORD_NUMBER && (field !== "time_s" || unit === "")) {
    throw new InputError(`${RECORD_NUMBER} gives the time, with its step: time_s=#record:0.05`);
  }
  return {
    field,
    reference: reference.trim(),
    toSi: unit === "" ? 1 : factorOf(field, unit),
    isMapped: true,
    hasUnit: unit !== "",
  };
}

/** A unit is a name or a factor, and a minus before it turns the sign. */
function factorOf(field: Field, unit: string): number {
  const units = new Map(Object.entries(UNITS[field]));
  const [, minus, name] = /^(-?)(.*)$/.exec(unit.trim().toLowerCase()) ?? [];
  const factor = units.get(name) ?? Number(name);
  if (units.size > 0 && factor > 0 && factor < Infinity) return minus ? -factor : factor;
  const choices =
    units.size > 0 ? `choose from ${[...units.keys()].join(", ")} or a factor` : "it takes none";
  throw new InputError(
    `unknown unit ${quoted(unit)} for ${field}; ${choices} (end the mapping with ":" if the column's name has a colon)${didYouMean(name, units.keys())}`,
  );
}
