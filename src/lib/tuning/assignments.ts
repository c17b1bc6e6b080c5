import { hintAmong } from "../did-you-mean.js";
import { resolveTable, type SettingTable } from "../guardian/setting-table.js";
import { InputError, messageOf, quoted } from "../input-error.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { SENSOR_SETTINGS } from "../sim/sensors/settings.js";
import type { Settings } from "../evaluate/bench.js";

const TABLES = { sensors: SENSOR_SETTINGS, car: CAR_SETTINGS };
const PARTS = ["arbiter", "sensors", "car"] as const;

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

/** Each over the one before, setting by setting. */
export function merged(layers: readonly Settings[]): Settings {
  const parts = PARTS.filter((part) => layers.some((layer) => layer[part]));
  return Object.fromEntries(
    parts.map((part) => [
      part,
      Object.fromEntries(layers.flatMap((layer) => Object.entries(layer[part] ?? {}))),
    ]),
  );
}

/** The settings on which they all agree. */
export function shared([first, ...others]: readonly Settings[]): Settings {
  const valuesIn = (settings: Settings, part: keyof Settings): Record<string, unknown> =>
    settings[part] ?? {};
  const agreed = (part: keyof Settings): [string, unknown][] =>
    Object.entries(valuesIn(first, part)).filter(([name, value]) =>
      others.every((other) => valuesIn(other, part)[name] === value),
    );
  return Object.fromEntries(PARTS.map((part) => [part, Object.fromEntries(agreed(part))]));
}
