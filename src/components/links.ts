import { html } from "htl";
import type { Settings } from "../lib/evaluate/bench.js";
import type { Preset } from "../lib/sim/sensors/settings.js";
import { settingsText } from "./address.js";

/** A bench, as a page names it. */
export interface Whose {
  arbiter?: string;
  settings?: Settings;
  preset?: Preset;
}

export interface RunAddress extends Whose {
  scenario: string;
  seed: number;
  /** The text of a scenario file, for a scenario that has no name of its own. */
  file?: string;
}

export function replayUrl(run: RunAddress): string {
  const { scenario, seed, arbiter = "guardian", settings, preset, file } = run;
  // This module is served from _import/components, under whatever path the site has.
  const url = new URL("../../pages/replay.html", import.meta.url);
  url.search = String(new URLSearchParams({ scenario, seed: String(seed), arbiter }));
  const text = settingsText(settings);
  if (preset) url.searchParams.set("sensors", preset);
  if (text) url.searchParams.set("settings", text);
  if (file) url.hash = String(new URLSearchParams({ file }));
  return url.href;
}

export const replayLink = (run: RunAddress, text: unknown = run.seed): HTMLElement =>
  html`<a href=${replayUrl(run)}>${text}</a>`;
