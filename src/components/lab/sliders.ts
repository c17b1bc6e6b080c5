import * as Inputs from "@observablehq/inputs";
import { html } from "htl";
import { changesFrom } from "../../lib/report/heading.js";
import type { Settings } from "../../lib/evaluate/bench.js";
import type { Setting, SettingTable } from "../../lib/guardian/setting-table.js";
import { GUARDIAN_SETTINGS } from "../../lib/guardian/settings.js";
import { CAR_SETTINGS } from "../../lib/sim/car.js";
import { SENSOR_SETTINGS } from "../../lib/sim/sensor-settings.js";

type Part = keyof Settings;

const TABLES: Record<Part, SettingTable> = {
  arbiter: GUARDIAN_SETTINGS,
  sensors: SENSOR_SETTINGS,
  car: CAR_SETTINGS,
};
const FIRST = ["warnTtcS", "brakeTtcS", "agreedSightings", "loneSightings", "stoppingDelayS"];

function slider(name: string, setting: Setting, value = setting.default): Inputs.Input<number> {
  const { min, max, unit, integer } = setting;
  return Inputs.range([min, max], {
    label:
      unit === "" || (integer && name.toLowerCase().endsWith(unit)) ? name : `${name} (${unit})`,
    value,
    step: integer ? 1 : 0.001,
    // Most defaults lie near the low end of their range, so that end gets more of the track.
    transform: Math.sqrt,
  });
}

/** A slider for every setting. Its value is what differs from the defaults. */
export function sliders(initial: Settings): HTMLElement & { value: Settings } {
  const entries = (Object.keys(TABLES) as Part[]).flatMap((part) =>
    Object.entries(TABLES[part]).map(([name, setting]) => {
      const given = initial[part] as Record<string, number> | undefined;
      return { part, name, setting, input: slider(name, setting, given?.[name]) };
    }),
  );
  const group = (
    title: string,
    belongs: (entry: (typeof entries)[0]) => boolean,
    open = false,
  ): HTMLElement =>
    html`<details open=${open}><summary>${title}</summary>${entries
      .filter(belongs)
      .map(
        ({ input, setting }) => html`<div>${input}<div class="small">${setting.reason}</div></div>`,
      )}</details>`;

  const reset = (): void => {
    for (const { input, setting } of entries) input.value = setting.default;
    form.dispatchEvent(new Event("input"));
  };
  const form = html`<div class="sliders">
    <button onclick=${reset}>Back to the defaults</button>
    ${group("The arbiter", ({ name }) => FIRST.includes(name), true)}
    ${group("The sensor model", ({ part }) => part === "sensors")}
    ${group("The car", ({ part }) => part === "car")}
    ${group("The rest of the arbiter", ({ part, name }) => part === "arbiter" && !FIRST.includes(name))}
  </div>`;

  const changesIn = (part: Part): Record<string, number> => {
    const own = entries.filter((entry) => entry.part === part);
    return changesFrom(
      TABLES[part],
      Object.fromEntries(own.map(({ name, input }) => [name, input.value])),
    );
  };
  const get = (): Settings => ({
    arbiter: changesIn("arbiter"),
    sensors: changesIn("sensors"),
    car: changesIn("car"),
  });
  return Object.defineProperty(form, "value", { get }) as HTMLElement & { value: Settings };
}
