import { didYouMean } from "../../did-you-mean.js";
import { SENSORS, type Sensor } from "../../guardian/types.js";
import { InputError, quoted } from "../../input-error.js";
import { FIELDS, OBJECT_FIELDS, UNITS, type Field } from "./fields.js";
import { option } from "./mapping.js";

/** Stands in for a time column: the records, counted from 0. */
export const RECORD_NUMBER = "#record";

/** Where a field is read from. */
export interface Column {
  field: Field;
  /** Given when the column is one sensor's own. */
  sensor: Sensor | undefined;
  /** The two together, as in "radar.range_m". */
  name: string;
  /** In any form that `columnsOf` takes. Empty for a field that is not to be read. */
  reference: string;
  toSi: number;
  isMapped: boolean;
  /** Whether the mapping names its unit, which then stands whatever the file says. */
  hasUnit: boolean;
}

export const nameOf = (field: Field, sensor: Sensor | undefined): string =>
  sensor ? `${sensor}.${field}` : field;

/** With no mapping, a field is read from the column of its own name. */
export function standardColumn(field: Field, sensor?: Sensor): Column {
  const name = nameOf(field, sensor);
  return { field, sensor, name, reference: name, toSi: 1, isMapped: false, hasUnit: false };
}

export function parseColumn(text: string): Column {
  const [, left = "", reference = "", unit = ""] = /^([^=]+)=(.*?)(?::([^:]*))?$/.exec(text) ?? [];
  const name = left.trim().toLowerCase();
  const sensor = SENSORS.find((known) => name.startsWith(`${known}.`));
  const field = FIELDS.find((known) => nameOf(known, sensor) === name);
  if (field === undefined) {
    const hint = didYouMean(
      left,
      FIELDS.map((known) => nameOf(known, sensor)),
    );
    throw new InputError(
      `the column mapping ${quoted(text)} must be FIELD=COLUMN or FIELD=COLUMN:UNIT, with a field from ${FIELDS.join(", ")}${hint}`,
    );
  }
  if (sensor && (field === "sensor" || !OBJECT_FIELDS.some((known) => known === field))) {
    throw new InputError(`${field} is not one sensor's own, so map it without "${sensor}."`);
  }
  if (reference.trim() === RECORD_NUMBER && (field !== "time_s" || unit === "")) {
    throw new InputError(`${RECORD_NUMBER} gives the time, with its step: time_s=#record:0.05`);
  }
  return {
    ...standardColumn(field, sensor),
    reference: reference.trim(),
    toSi: unit === "" ? 1 : factorOf(field, unit),
    isMapped: true,
    hasUnit: unit !== "",
  };
}

/** The option that reads a column with another factor, by its unit's name where it has one. */
export function optionFor({ field, name, reference }: Column, toSi: number): string {
  const size = Math.abs(toSi);
  const [unit = Number(size.toPrecision(6))] =
    Object.entries(UNITS[field]).find(([, factor]) => Math.abs(factor / size - 1) < 1e-6) ?? [];
  return option("--column", `${name}=${reference}:${toSi < 0 ? "-" : ""}${unit}`);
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
