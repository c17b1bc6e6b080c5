import type { AcceptanceTable, RowResult } from "../evaluate/verdicts/suite-tally.js";
import { meets } from "../evaluate/verdicts/suite.js";
import { percent, plural } from "../report/format.js";
import { PRESETS, SENSOR_SETTINGS, type SensorSettings } from "../sim/sensors/settings.js";
import { missedRows, sentenceList } from "./standing.js";

type Name = keyof SensorSettings;

/** One way for the sensors to be worse than the basic preset, at one strength. */
export interface Stress {
  family: string;
  level: string;
  sensors: Partial<SensorSettings>;
}

export interface StressResult extends Stress {
  table: AcceptanceTable;
}

/** These values end up in links, where 2.4000000000000004 would be noise. */
const rounded = (value: number): number => Number(value.toPrecision(12));

function scaled(
  family: string,
  names: Name[],
  factors: number[],
  from: Stress["sensors"] = {},
): Stress[] {
  const usual = (name: Name): number => from[name] ?? SENSOR_SETTINGS[name].default;
  return factors.map((factor) => ({
    family,
    level: `×${factor}`,
    sensors: Object.fromEntries(names.map((name) => [name, rounded(usual(name) * factor)])),
  }));
}

const roadNames = (pattern: RegExp): Name[] =>
  (Object.keys(PRESETS.road) as Name[]).filter((name) => pattern.test(name));
const DRIFT_SIZES = roadNames(/(Range|Rate)Drift(?!S$)/);
const DRIFT_TIMES = Object.fromEntries(
  Object.entries(PRESETS.road).filter(([name]) => /(Range|Rate)DriftS$/.test(name)),
);

export const UNSTRESSED: Stress = { family: "No fault", level: "basic sensors", sensors: {} };

/** Within a family, mildest first. The arbiter is never told of the change. */
export const STRESSES: readonly Stress[] = [
  ...scaled(
    "Noise",
    ["radarRangeSdM", "radarRateSdMps", "cameraRangeSdM", "cameraRateSdMps"],
    [1.25, 1.5, 2, 3],
  ),
  ...[0.05, 0.1, 0.2].map((latencyS) => ({
    family: "Latency",
    level: `${latencyS} s`,
    sensors: { radarLatencyS: latencyS, cameraLatencyS: latencyS },
  })),
  ...scaled("Drift", DRIFT_SIZES, [0.5, 1, 2], PRESETS.road).map((stress) => ({
    ...stress,
    sensors: { ...stress.sensors, ...DRIFT_TIMES },
  })),
  ...scaled("Dropouts", ["radarDropoutChance", "cameraDropoutChance"], [4, 8, 16]),
  ...scaled("Ghosts", ["radarGhostChance", "cameraGhostChance"], [4, 32]),
  ...[0.05, 0.1, 0.3].map((chance) => ({
    family: "Shared dropouts",
    level: percent(chance),
    sensors: { sharedDropoutChance: chance },
  })),
  {
    family: "Radar alone",
    level: "no camera",
    sensors: { cameraDropoutChance: 1, cameraGhostChance: 0 },
  },
  {
    family: "Camera alone",
    level: "no radar",
    sensors: { radarDropoutChance: 1, radarGhostChance: 0 },
  },
];

export interface Limit {
  family: string;
  /** The last level before it costs a row. */
  holdsTo: string | null;
  /** The first level at which it does, with a word of doubt where the sample is too small to say. */
  breaksAt: string | null;
  missedRows: string[];
}

/** Its 95% interval still reaches the target. */
const couldBeLuck = ({ worst, target }: RowResult): boolean =>
  [worst?.interval?.lower, worst?.interval?.upper].some((end) => meets(end ?? null, target));

/** A row that is missed with no fault at all is not laid to any fault. */
export function limitsOf([unstressed, ...results]: readonly StressResult[]): Limit[] {
  const missedAnyway = missedRows(unstressed.table).map(({ id }) => id);
  const cost = ({ table }: StressResult): RowResult[] =>
    missedRows(table).filter(({ id }) => !missedAnyway.includes(id));
  return [...new Set(results.map(({ family }) => family))].map((family) => {
    const levels = results.filter((result) => result.family === family);
    const broken = levels.find((level) => cost(level).length > 0);
    const missed = broken ? cost(broken) : [];
    const held = broken ? levels.slice(0, levels.indexOf(broken)) : levels;
    return {
      family,
      holdsTo: held.at(-1)?.level ?? null,
      breaksAt: broken
        ? broken.level + (missed.every(couldBeLuck) ? ", too close to call" : "")
        : null,
      missedRows: missed.map(({ title }) => title),
    };
  });
}

export function describeLimits(results: readonly StressResult[]): string {
  const [{ table }] = results;
  const limits = limitsOf(results);
  const broken = limits.flatMap(({ family, breaksAt }) =>
    breaksAt ? `${family.toLowerCase()} (${breaksAt})` : [],
  );
  const held = limits.flatMap(({ family, breaksAt }) => (breaksAt ? [] : family.toLowerCase()));
  const missed = missedRows(table).length;
  const sentences =
    missed > 0
      ? [
          `It already misses ${plural(missed, "row")} with no fault at all, so it has no limit to give.`,
          broken.length > 0 && `It misses further rows with ${sentenceList(broken)}.`,
        ]
      : [
          broken.length > 0 && `It first misses a row with ${sentenceList(broken)}.`,
          held.length > 0 && `No miss shows with ${sentenceList(held)}, at the levels tried.`,
        ];
  const partial = table.partial && "Some rows are not applicable to it, and are not judged.";
  return [...sentences, partial].filter(Boolean).join(" ");
}
