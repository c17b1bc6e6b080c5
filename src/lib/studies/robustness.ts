import type { AcceptanceTable } from "../evaluate/scorecard.js";
import { percent } from "../report/format.js";
import { SENSOR_SETTINGS, type SensorSettings } from "../sim/sensor-settings.js";

/** One way for the sensors to be worse than the default, at one strength. */
export interface Stress {
  family: string;
  level: string;
  sensors: Partial<SensorSettings>;
}

export interface StressResult extends Stress {
  table: AcceptanceTable;
}

function scaled(family: string, names: (keyof SensorSettings)[], factors: number[]): Stress[] {
  return factors.map((factor) => {
    const values = names.map((name) => [name, rounded(SENSOR_SETTINGS[name].default * factor)]);
    return {
      family,
      level: `×${factor}`,
      sensors: Object.fromEntries(values) as Stress["sensors"],
    };
  });
}

/** These values end up in links, where 2.4000000000000004 would be noise. */
const rounded = (value: number): number => Number(value.toPrecision(12));

export const UNSTRESSED: Stress = { family: "Default", level: "×1", sensors: {} };

/** Within a family, mildest first. The arbiter is never told of the change. */
export const STRESSES: readonly Stress[] = [
  ...scaled(
    "Noise",
    ["radarRangeSdM", "radarRateSdMps", "cameraRangeSdM", "cameraRateSdMps"],
    [1.25, 1.5, 2, 3, 4],
  ),
  ...scaled("Dropouts", ["radarDropoutChance", "cameraDropoutChance"], [2, 4, 8, 16]),
  ...scaled("Ghosts", ["radarGhostChance", "cameraGhostChance"], [4, 12, 32]),
  ...[0.02, 0.05, 0.1, 0.3].map((chance) => ({
    family: "Both drop out",
    level: percent(chance),
    sensors: { sharedDropoutChance: chance },
  })),
  {
    family: "Radar only",
    level: "no camera",
    sensors: { cameraDropoutChance: 1, cameraGhostChance: 0 },
  },
  {
    family: "Camera only",
    level: "no radar",
    sensors: { radarDropoutChance: 1, radarGhostChance: 0 },
  },
];

export interface Limit {
  family: string;
  /** The last level before any row is missed. */
  holdsTo: string | null;
  /** The first level at which one is. */
  breaksAt: string | null;
  missedRows: string[];
}

export function limitsOf(results: readonly StressResult[]): Limit[] {
  return [...new Set(results.map(({ family }) => family))].map((family) => {
    const levels = results.filter((result) => result.family === family);
    const broken = levels.find(({ table }) => !table.passed);
    const held = broken ? levels.slice(0, levels.indexOf(broken)) : levels;
    const missed = broken?.table.rows.filter(({ status }) => status === "missed") ?? [];
    return {
      family,
      holdsTo: held.at(-1)?.level ?? null,
      breaksAt: broken?.level ?? null,
      missedRows: missed.map(({ title }) => title),
    };
  });
}
