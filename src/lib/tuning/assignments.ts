import { hintAmong } from "../did-you-mean.js";
import { resolveTable, type SettingTable } from "../guardian/setting-table.js";
import { InputError, messageOf, quoted } from "../input-error.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { SENSOR_SETTINGS } from "../sim/sensors/settings.js";
import type { Settings } from "../evaluate/bench.js";

const TABLES = { sensors: SENSOR_SETTINGS, car: CAR_SETTINGS };
const PARTS = ["arbiter", "sensors", "car"] as const;

/** A part of the settings that has names and values. */
export type Part = (typeof PARTS)[number];

/** With their parts, as in `car.decelMps2`. */
export const BENCH_SETTING_NAMES = Object.entries(TABLES).flatMap(([part, table]) =>
  Object.keys(table).map((name) => `${part}.${name}`),
);

export interface Assignment {
  name: string;
  text: string;
}

export function parseAssignment(assignment: string): Assignment {
  const [, name, text] = /^\s*([^=\s]+)\s*=\s*(.*?)\s*$/s.exec(assignment) ?? [];
  if (!name || !text) throw new InputError(`${quoted(assignment)} must be NAME=VALUE`);
  return { name, text };
}

export function valueOf(text: string): number | string | boolean {
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * One setting, named as `car.decelMps2` or plainly. A plain name is the arbiter's, unless it is one
 * of the sensors' or the car's and the arbiter has not declared it.
 */
export function settingsAssigned(
  { name: full, text }: Assignment,
  declared: SettingTable = {},
): Settings {
  const named = PARTS.find((part) => full.startsWith(`${part}.`));
  const name = named ? full.slice(named.length + 1) : full;
  const tables = { arbiter: declared, ...TABLES };
  const part = named ?? PARTS.find((each) => Object.hasOwn(tables[each], name)) ?? "arbiter";
  const values = { [name]: valueOf(text) };
  try {
    if (part !== "arbiter") resolveTable(TABLES[part], values);
  } catch (error) {
    const hint = hintAmong([name], Object.keys(tables[part]));
    throw new InputError(`${part}: ${messageOf(error)}${hint}`);
  }
  return { [part]: values };
}

/** As `--param` takes them. */
export const assignmentsIn = (settings: Settings): string[] =>
  PARTS.flatMap((part) =>
    Object.entries(settings[part] ?? {}).map(([name, value]) => `${part}.${name}=${value}`),
  );

/** Each over the one before, setting by setting. Faults add up. */
export function merged(layers: readonly Settings[]): Settings {
  const parts = PARTS.filter((part) => layers.some((layer) => layer[part])).map((part) => [
    part,
    Object.fromEntries(layers.flatMap((layer) => Object.entries(layer[part] ?? {}))),
  ]);
  const faults = [...new Set(layers.flatMap((layer) => layer.faults ?? []))];
  return { ...(Object.fromEntries(parts) as Settings), ...(faults.length > 0 && { faults }) };
}

/** The settings on which the points of a sweep agree. No fault is swept. */
export function shared([first, ...others]: readonly Settings[]): Settings {
  const valuesIn = (settings: Settings, part: Part): Record<string, unknown> =>
    settings[part] ?? {};
  const agreed = (part: Part): [string, unknown][] =>
    Object.entries(valuesIn(first, part)).filter(([name, value]) =>
      others.every((other) => valuesIn(other, part)[name] === value),
    );
  const parts = PARTS.map((part) => [part, Object.fromEntries(agreed(part))]);
  return { ...first, ...(Object.fromEntries(parts) as Settings) };
}
