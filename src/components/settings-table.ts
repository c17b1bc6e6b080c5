import { html } from "htl";
import type { SettingTable } from "../lib/guardian/setting-table.js";
import { table, withNote } from "./elements.js";
import { settingLabel, tablesWith } from "./setting-words.js";

/** The defaults of an arbiter with these parameters, of the basic sensors and of the car. */
export function settingsDetails(parameters?: SettingTable): HTMLElement {
  const rows = Object.entries(tablesWith(parameters)).flatMap(([part, settings]) =>
    Object.entries(settings).map(([name, { unit, default: value }]) => [
      withNote(settingLabel(name, unit), name),
      part,
      value,
    ]),
  );
  return html`<details><summary>Every setting behind the acceptance table</summary>${table(["Setting", "Part", "Value"], rows)}</details>`;
}
