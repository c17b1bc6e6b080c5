import type { Setting, SettingTable } from "../guardian/setting-table.js";
import { InputError } from "../input-error.js";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A module's `parameters` export as a table of settings. An export of that name in which nothing
 * has a `default` is the module's own affair, and declares nothing.
 */
export function declaredParameters(arbiter: string, exported: unknown): SettingTable | undefined {
  const entries = isRecord(exported) ? Object.entries(exported) : [];
  if (!entries.some(([, entry]) => isRecord(entry) && "default" in entry)) return undefined;
  return Object.fromEntries(
    entries.map(([name, entry]) => [name, settingOf(arbiter, name, entry)]),
  );
}

function settingOf(arbiter: string, name: string, entry: unknown): Setting {
  const given = (isRecord(entry) ? entry : {}) as unknown as Setting;
  const { default: value, min, max, unit = "", reason = "", integer } = given;
  if (![value, min, max].every(Number.isFinite) || value < min || value > max) {
    throw new InputError(
      `${arbiter}: the parameter ${name} must be declared as { default, min, max }, with the default in that range`,
    );
  }
  return { default: value, min, max, unit: String(unit), reason: String(reason), integer };
}
