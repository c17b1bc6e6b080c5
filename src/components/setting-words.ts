import type { Settings } from "../lib/evaluate/bench.js";
import type { SettingTable } from "../lib/guardian/setting-table.js";
import { GUARDIAN_SETTINGS } from "../lib/guardian/settings.js";
import { capitalised } from "../lib/report/format.js";
import { describeFaults } from "../lib/report/heading.js";
import { CAR_SETTINGS } from "../lib/sim/road/car.js";
import { SENSOR_SETTINGS } from "../lib/sim/sensors/settings.js";
import type { Part } from "../lib/tuning/assignments.js";

/** How a name may end, and the unit that it then has. */
const UNITS = Object.entries({
  Mps3: "m/s³",
  Mps2: "m/s²",
  Mps: "m/s",
  Kph: "km/h",
  Radps: "rad/s",
  PerS: "per s",
  PerM: "per m",
  Cycles: "cycles",
  Deg: "°",
  S: "s",
  M: "m",
});

const WORDS = new Map(
  Object.entries({
    ttc: "TTC",
    sd: "SD",
    decel: "deceleration",
    accel: "acceleration",
    min: "least",
    max: "most",
  }),
);

/** "Radar rate SD (m/s)" for radarRateSdMps. It is a rule, so that a user's names get words too. */
export function settingLabel(name: string, declaredUnit = ""): string {
  const [ending = "", implied = ""] =
    UNITS.find(([end]) => name.endsWith(end) && name !== end) ?? [];
  const words = name
    .slice(0, name.length - ending.length)
    .split(/(?<=[a-z\d])(?=[A-Z])|[_-]/)
    .map((word) => WORDS.get(word.toLowerCase()) ?? word.toLowerCase());
  const unit = declaredUnit || implied;
  return capitalised(words.join(" ") + (unit && unit !== words.at(-1) ? ` (${unit})` : ""));
}

export const tablesWith = (
  arbiter: SettingTable = GUARDIAN_SETTINGS,
): Record<Part, SettingTable> => ({
  arbiter,
  sensors: SENSOR_SETTINGS,
  car: CAR_SETTINGS,
});

/** What has to be said beside a result that was not reached with the defaults. */
export function describeChanges(settings: Settings, parameters?: SettingTable): string {
  const tables = Object.entries(tablesWith(parameters)) as [Part, Partial<SettingTable>][];
  return tables
    .flatMap(([part, table]) => {
      const changes = Object.entries(settings[part] ?? {}).map(
        ([name, value]) => `${settingLabel(name, table[name]?.unit)} ${value}`,
      );
      return changes.length > 0 ? `Not the default ${part}: ${changes.join(", ")}.` : [];
    })
    .concat(describeFaults(settings))
    .join(" ");
}
