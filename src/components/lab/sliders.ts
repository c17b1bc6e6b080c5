import { html } from "htl";
import type { Settings } from "../../lib/evaluate/bench.js";
import type { SettingTable } from "../../lib/guardian/setting-table.js";
import { PRESETS, type Preset } from "../../lib/sim/sensors/settings.js";
import type { Part } from "../../lib/tuning/assignments.js";
import { numberField } from "../number-field.js";
import { settingLabel, tablesWith } from "../setting-words.js";

/** Of guardian's many settings, the ones to try first. */
const FIRST = ["warnTtcS", "brakeTtcS", "agreedSightings", "loneSightings", "stoppingDelayS"];

interface Options {
  /** The arbiter's, where it declares them. */
  parameters: SettingTable;
  /** The sensors' sliders rest at its values. */
  preset: Preset;
  /** Given what then differs from the defaults. */
  onchange: (settings: Settings) => void;
}

/** A slider for every setting. */
export function sliders(initial: Settings, { parameters, preset, onchange }: Options): HTMLElement {
  let settings = initial;
  const entries = (Object.entries(tablesWith(parameters)) as [Part, SettingTable][]).flatMap(
    ([part, table]) =>
      Object.entries(table).map(([name, setting]) => {
        const valueIn = (values: object = {}): number | undefined =>
          (values as Partial<Record<string, number>>)[name];
        const usual = valueIn(part === "sensors" ? PRESETS[preset] : {}) ?? setting.default;
        const text = String(valueIn(initial[part]) ?? usual);
        const field = numberField(settingLabel(name, setting.unit), setting, {
          text,
          slider: true,
        });
        field.onchoice = (value) => {
          const values = Object.entries({ ...settings[part], [name]: value });
          const changes = values.filter(([other]) => other !== name || value !== usual);
          onchange((settings = { ...settings, [part]: Object.fromEntries(changes) }));
        };
        const element = html`<div data-setting="${part}.${name}">${field.element}<div class="small">${setting.reason} <code>${name}</code></div></div>`;
        return { part, name, element, changed: text !== String(usual) };
      }),
  );
  type Entry = (typeof entries)[0];
  const isFirst = ({ part, name }: Entry): boolean =>
    part === "arbiter" && (!FIRST.every((each) => each in parameters) || FIRST.includes(name));
  const group = (title: string, belongs: (entry: Entry) => boolean): HTMLElement | null => {
    const own = entries.filter(belongs);
    const open = own.some((entry) => entry.changed || isFirst(entry));
    return own.length > 0
      ? html`<details open=${open}><summary>${title}</summary>${own.map(({ element }) => element)}</details>`
      : null;
  };
  return html`<div class="sliders">
    ${group("The arbiter", isFirst) ?? html`<p class="small">This arbiter declares no parameters. Export <code>parameters</code> from its module to get sliders for them.</p>`}
    ${group("The sensors", ({ part }) => part === "sensors")}
    ${group("The car", ({ part }) => part === "car")}
    ${group("The rest of the arbiter", (entry) => entry.part === "arbiter" && !isFirst(entry))}
  </div>`;
}
