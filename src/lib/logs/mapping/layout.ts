import { SENSORS, type Sensor } from "../../guardian/types.js";
import { InputError, quoted } from "../../input-error.js";
import { nameOf, parseColumn, RECORD_NUMBER, standardColumn, type Column } from "./column.js";
import { parseCondition, type Condition } from "./condition.js";
import {
  OBJECT_FIELDS,
  RATE_FIELDS,
  RECORD_FIELDS,
  rivalsOf,
  type ObjectField,
  type RecordField,
} from "./fields.js";
import { parseDbcOption, type Mapping } from "./mapping.js";

/** The columns that give objects: one sensor's own, or those that name no sensor. */
export interface ObjectLayout {
  sensor: Sensor | undefined;
  columns: Record<ObjectField, Column>;
  /** Null when the rate is derived from the range. */
  rateField: (typeof RATE_FIELDS)[number] | null;
  /** If not, it is read only from a file that has its standard columns. */
  isMapped: boolean;
  /** The columns that it cannot do without. */
  needed: string[];
}

/** A mapping, checked and completed with the standard columns. */
export interface Layout {
  columns: Record<RecordField, Column>;
  objects: ObjectLayout[];
  emptyIf: Condition[];
  only: Condition[];
  /** The columns that the file must have. */
  required: string[];
  /** What will do instead, when no object is mapped: the standard columns of either sensor. */
  alternatives: string[][];
}

export function layoutOf(mapping: Mapping = {}): Layout {
  mapping.dbc?.forEach(parseDbcOption);
  const mapped = mappedColumns(mapping);
  const entries = RECORD_FIELDS.map((field) => [field, mapped.get(field) ?? standardColumn(field)]);
  const columns = Object.fromEntries(entries) as Layout["columns"];
  const objects = [undefined, ...SENSORS].map((sensor) =>
    objectLayoutOf(sensor, mapped, columns, mapping),
  );
  const meant = objects.filter(({ isMapped }) => isMapped);
  const [first, ...others] = meant.length > 0 ? [meant] : objects.map((one) => [one]);
  if (mapping.deriveRate && first.every(({ rateField }) => rateField)) {
    throw new InputError(`either map ${first[0].rateField} or derive the rate, not both`);
  }
  const emptyIf = (mapping.emptyIf ?? []).map(parseCondition);
  const only = (mapping.only ?? []).map(parseCondition);
  const owned = only.find(({ sensor }) => sensor);
  if (owned)
    throw new InputError(
      `--only is for whole records, so use --empty-if for ${quoted(owned.text)}`,
    );
  const requiredWith = (read: ObjectLayout[]): string[] =>
    [
      ...new Set([
        neededFor(columns.time_s),
        ...read.flatMap(({ needed }) => needed),
        ...[...mapped.values(), ...emptyIf, ...only].map(({ reference }) => reference),
      ]),
    ].filter((reference) => reference !== "" && reference !== RECORD_NUMBER);
  const [required, ...alternatives] = [first, ...others].map(requiredWith);
  return { columns, objects, emptyIf, only, required, alternatives };
}

/** A column's own name, and those of the other ways to give the same quantity. */
const rivalNames = ({ field, sensor }: Column): string[] =>
  rivalsOf(field).map((rival) => nameOf(rival, sensor));

function mappedColumns({ columns = [] }: Mapping): Map<string, Column> {
  const mapped = new Map<string, Column>();
  for (const column of columns.map(parseColumn)) {
    const rival = rivalNames(column).find((name) => mapped.has(name));
    if (rival === column.name) throw new InputError(`${rival} is mapped twice`);
    if (rival) throw new InputError(`map only one of ${rival} and ${column.name}`);
    mapped.set(column.name, column);
  }
  return mapped;
}

function neededFor({ name, reference }: Column): string {
  if (reference === "") throw new InputError(`${name} needs a column`);
  return reference;
}

function objectLayoutOf(
  sensor: Sensor | undefined,
  mapped: Map<string, Column>,
  { ego_speed_mps }: Layout["columns"],
  { deriveRate }: Mapping,
): ObjectLayout {
  // Unless the plain fields have a range of their own, they serve both sensors.
  const owners = mapped.has("range_m") ? [sensor] : [sensor, undefined];
  const choiceFor = (field: ObjectField): Column | undefined =>
    owners
      .flatMap((owner) =>
        rivalsOf(field).flatMap((rival) => mapped.get(nameOf(rival, owner)) ?? []),
      )
      .at(0);
  const mappedRate = choiceFor("range_rate_mps")?.field as ObjectLayout["rateField"] | undefined;
  const rateField = mappedRate ?? (deriveRate ? null : "range_rate_mps");
  const columnFor = (field: ObjectField): Column => {
    const choice = choiceFor(field);
    if (choice?.field === field) return choice;
    const isUnread =
      choice || field !== rivalsOf(field)[0] || (field === RATE_FIELDS[0] && !rateField);
    return { ...standardColumn(field, sensor), ...(isUnread && { reference: "" }) };
  };
  const entries = OBJECT_FIELDS.map((field) => [field, columnFor(field)]);
  const columns = Object.fromEntries(entries) as ObjectLayout["columns"];
  const needed = [
    columns.range_m,
    ...(rateField ? [columns[rateField]] : []),
    ...(rateField === "lead_speed_mps" ? [ego_speed_mps] : []),
  ].map(neededFor);
  const isMapped = sensor
    ? [...mapped.values()].some((column) => column.sensor === sensor)
    : mapped.has("range_m");
  return { sensor, columns, rateField, isMapped, needed };
}

/** The second mapping, over what it does not replace of the first. */
export function mergeMappings(base: Mapping, changes: Mapping): Mapping {
  const changed = (changes.columns ?? []).map(parseColumn).flatMap(rivalNames);
  const givesRate = changed.includes("range_rate_mps");
  if (changes.deriveRate) changed.push(...RATE_FIELDS);
  const kept = (base.columns ?? []).filter((text) => !changed.includes(parseColumn(text).name));
  return {
    dbc: changes.dbc ?? base.dbc,
    columns: [...kept, ...(changes.columns ?? [])],
    emptyIf: [...new Set([...(base.emptyIf ?? []), ...(changes.emptyIf ?? [])])],
    only: [...new Set([...(base.only ?? []), ...(changes.only ?? [])])],
    deriveRate: changes.deriveRate || (base.deriveRate && !givesRate),
    join: changes.join || base.join,
  };
}
