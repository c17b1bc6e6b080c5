// A page's address is the only copy of the reader's choices, so a reload, Back or a link keeps them.
import { InputError } from "../lib/input-error.js";
import type { Settings } from "../lib/evaluate/bench.js";

export const parameter = (name: string): string | undefined =>
  new URLSearchParams(location.search).get(name) ?? undefined;

/** Undefined removes a parameter. Nothing is added to the history. */
export function setParameters(values: Record<string, string | number | undefined>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  history.replaceState(null, "", url);
}

/** A settings file's text, or undefined when nothing differs from the defaults. */
export function settingsText(settings: Settings = {}, indent = 0): string | undefined {
  const parts = Object.entries(settings).filter(
    ([, part]) => Object.keys((part ?? {}) as object).length > 0,
  );
  if (parts.length === 0) return undefined;
  return JSON.stringify({ version: 1, ...Object.fromEntries(parts) }, null, indent);
}

/** The checker is large, so it is loaded only if the address has any settings. */
export async function settingsInUrl(): Promise<Settings> {
  const text = parameter("settings");
  if (text === undefined) return {};
  const { parseSettings } = await import("../lib/files/settings-file.js");
  const { preset, ...settings } = parseSettings("The link's settings", text);
  if (preset) throw new InputError(`A link gives its preset apart, as sensors=${preset}`);
  return settings;
}
