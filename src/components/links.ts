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
  /** The arbiter and settings to replay, when `arbiter` is only a study's label. */
  bench?: Whose;
  /** In a study's record: the preset that the run had. */
  sensors?: string;
  /** The text of a scenario file, for a scenario that has no name of its own. */
  file?: string;
}

export function replayUrl(run: RunAddress): string {
  const { scenario, seed, file, sensors } = run;
  const { arbiter = "guardian", settings, preset = sensors } = run.bench ?? run;
  // This module is served from _import/components, under whatever path the site has.
  const url = new URL("../../pages/replay.html", import.meta.url);
  url.search = String(new URLSearchParams({ scenario, seed: String(seed), arbiter }));
  const text = settingsText(settings);
  if (preset) url.searchParams.set("sensors", preset);
  if (text) url.searchParams.set("settings", text);
  if (file) url.hash = String(new URLSearchParams({ file }));
  return url.href;
}

/** @param claims Phrases that the replay will show. A test follows each link, and looks for them. */
export const replayLink = (
  run: RunAddress,
  text: unknown = run.seed,
  claims: string[] = [],
): HTMLElement => html`<a href=${replayUrl(run)} data-claims=${JSON.stringify(claims)}>${text}</a>`;
