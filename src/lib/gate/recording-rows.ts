// The rows that judge recordings. They count what happened in these logs, and estimate no rate.
import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import { atLeast, atMost, marginOf, meets, type Row } from "../evaluate/verdicts/suite.js";
import type { LabelScore } from "../logs/labels/label-score.js";
import type { LogResult } from "../logs/log-replay.js";
import { summarise } from "../logs/summary.js";

export interface Replayed {
  logs: readonly LogResult[];
  labels: LabelScore | null;
}

export interface RecordingRow extends Omit<Row, "checks"> {
  needsLabels?: boolean;
  /** Any worse a value on the same logs is a regression, as more contacts on the same seeds are. */
  mayNotWorsen?: boolean;
  /** `of` is what a share is of. */
  measure(replayed: Replayed): { value: number | null; of: number };
}

const cyclesIn = (logs: Replayed["logs"]): number =>
  logs.reduce((sum, { totals }) => sum + totals.cycles, 0);

const ROWS: readonly RecordingRow[] = [
  {
    id: "false-brakes",
    kind: "recording",
    title: "False Brakes",
    origin: "Ours. Every Brake episode is false, unless it touches a labelled window.",
    target: atMost(0, "episodes"),
    mayNotWorsen: true,
    measure: ({ logs, labels }) => ({
      value: labels?.falseBrakes ?? summarise(logs).brakeEpisodes,
      of: logs.length,
    }),
  },
  {
    id: "alert-time",
    kind: "recording",
    title: "Time in alert",
    origin: "Ours. Labelled windows are left out.",
    target: atMost(0.02),
    measure: ({ logs, labels }) => ({
      value: labels ? labels.alertShareOutside : summarise(logs).alertShare,
      of: cyclesIn(logs),
    }),
  },
  {
    id: "events-caught",
    kind: "recording",
    title: "Labelled events with an alert",
    origin: "Ours. A window that no log reaches is not caught.",
    target: atLeast(1),
    needsLabels: true,
    mayNotWorsen: true,
    measure: ({ labels }) => ({
      value: labels && labels.caught / labels.events,
      of: labels?.events ?? 0,
    }),
  },
  {
    id: "unjudged-logs",
    kind: "recording",
    title: "Logs with a warning",
    origin: "Ours. What could not be judged must not pass for a quiet drive.",
    target: atMost(0),
    measure: ({ logs }) => ({
      value: logs.filter(({ warnings }) => warnings.length > 0).length / logs.length,
      of: logs.length,
    }),
  },
];

export const recordingRows = (hasLabels: boolean): RecordingRow[] =>
  ROWS.filter(({ needsLabels }) => hasLabels || !needsLabels);

export function judgeRecordings(row: RecordingRow, replayed: Replayed): RowResult {
  const { id, kind, title, origin, target } = row;
  const { value, of } = row.measure(replayed);
  const status = meets(value, target) ? "met" : "missed";
  const check = {
    ...({ scenario: "", label: "", status, value, runs: of, responders: of } as const),
    ...{ interval: null, bound: null, trialsNeeded: null, percentile99: null },
    ...{ failures: 0, failingSeeds: [] },
  };
  const margin = marginOf(value, target);
  return {
    id,
    kind,
    title,
    origin,
    target,
    status,
    worst: check,
    margin,
    partial: false,
    checks: [check],
  };
}

export function hasRegressed(row: RecordingRow, before: RowResult, after: RowResult): boolean {
  const isWorse = (after.margin ?? -Infinity) < (before.margin ?? -Infinity);
  return (
    isWorse && (row.mayNotWorsen === true || (before.status === "met" && after.status !== "met"))
  );
}
