import type { ClosedLoopRun, OpenLoopRun, Run } from "../evaluate/run.js";

/** A run as a row of a table. The columns of the other loop are null. */
export type RunRecord = Run & { arbiter: string };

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
} as const satisfies Record<keyof (OpenLoopRun & ClosedLoopRun) | "arbiter", string>;

export type RunColumn = keyof typeof RUN_COLUMNS;
export const RUN_COLUMN_NAMES = Object.keys(RUN_COLUMNS) as RunColumn[];

export function cellOf(row: RunRecord, column: RunColumn): string | number | boolean | null {
  return (row as Partial<OpenLoopRun & ClosedLoopRun & { arbiter: string }>)[column] ?? null;
}
