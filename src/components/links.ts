import { html } from "htl";
import type { Settings } from "../lib/evaluate/bench.js";

export interface RunAddress {
  scenario: string;
  seed: number;
  arbiter?: string;
  settings?: Settings;
}

/** A settings file's text, or undefined when nothing differs from the defaults. */
export function settingsText(settings: Settings = {}, indent = 0): string | undefined {
  const parts = Object.entries(settings).filter(
    ([, part]) => Object.keys((part ?? {}) as object).length > 0,
  );
  if (parts.length === 0) return undefined;
  return JSON.stringify({ version: 1, ...Object.fromEntries(parts) }, null, indent);
}

export function replayUrl({ scenario, seed, arbiter = "guardian", settings }: RunAddress): string {
  // This module is served from _import/components, under whatever path the site has.
  const url = new URL("../../pages/replay.html", import.meta.url);
  url.search = String(new URLSearchParams({ scenario, seed: String(seed), arbiter }));
  const text = settingsText(settings);
  if (text) url.searchParams.set("settings", text);
  return url.href;
}

export const replayLink = (address: RunAddress, text: unknown = address.seed): HTMLElement =>
  html`<a href=${replayUrl(address)}>${text}</a>`;

/** Keeps the page's state in its address, without adding to the history. */
export function setParameters(values: Record<string, string | number | undefined>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  history.replaceState(null, "", url);
}

export const parameter = (name: string): string | undefined =>
  new URLSearchParams(location.search).get(name) ?? undefined;

/** The settings in the page's address. The checker is large, so it is loaded only if there are any. */
export async function settingsInUrl(): Promise<Settings> {
  const text = parameter("settings");
  if (text === undefined) return {};
  const { parseSettings } = await import("../lib/files/settings-file.js");
  return parseSettings("The link's settings", text);
}
