import type { Run } from "../evaluate/runs/run.js";

/** A run as a record of an export. The columns of the other loop are null. */
export type RunRecord = Run & {
  arbiter: string;
  label?: string;
  sensors?: string;
  weight?: number;
};

/** A new column goes at the end, so that each keeps its place. */
export const RUN_COLUMNS = {
  arbiter: "text",
  scenario: "text",
  seed: "seed",
  firstWarnTtcS: "real",
  firstBrakeTtcS: "real",
  warnLatencyCycles: "count",
  brakeLatencyCycles: "count",
  warnErrorCycles: "count",
  brakeErrorCycles: "count",
  earlyAlert: "flag",
  endsInBrake: "flag",
  changes: "count",
  finish: "text",
  impactKph: "real",
  leastGapM: "real",
  warnLeadS: "real",
  releaseDelayS: "real",
  brakeOnsets: "count",
  alertEpisodes: "count",
  tooClose: "count",
  needlessAlerts: "count",
  overSpeed: "count",
  label: "text",
  sensors: "text",
  lastChanceS: "real",
  marginS: "real",
  avoidable: "flag",
  earlyBrake: "flag",
  earlyWarn: "flag",
  warnedS: "real",
  emergencyLeadS: "real",
  alertEndDelayS: "real",
  peakDecelMps2: "real",
  brakeDips: "count",
  cause: "text",
  hiddenNeighbour: "flag",
  contactSide: "text",
  contactEgoKph: "real",
  contactClass: "text",
  noSystemImpactKph: "real",
  noSystemContactClass: "text",
  weight: "real",
} as const satisfies Record<Exclude<keyof RunRecord, "remarks" | "faults">, string>;

export type Columns = Record<string, "text" | "seed" | "real" | "count" | "flag">;

type RunColumn = keyof typeof RUN_COLUMNS;
export const RUN_COLUMN_NAMES = Object.keys(RUN_COLUMNS) as RunColumn[];

export function cellOf(record: RunRecord, column: string): string | number | boolean | null {
  return record[column as RunColumn] ?? null;
}
