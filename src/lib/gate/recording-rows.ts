// The rows that judge recordings. They count what happened in these logs, and bound a rate only when a plan asks.
import type { CheckResult } from "../evaluate/verdicts/check-result.js";
import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import {
  atLeast,
  atMost,
  marginOf,
  meets,
  type Row,
  type Target,
} from "../evaluate/verdicts/suite.js";
import type { LabelScore } from "../logs/labels/label-score.js";
import type { LogResult } from "../logs/log-replay.js";
import { falseEpisodesIn, judgeRate, type Alert } from "../logs/rate-target.js";
import { summarise } from "../logs/summary.js";
import { formatValue } from "../report/format.js";
import { BOUND_ASSUMPTION } from "../report/risk-report.js";

export interface ReplayedLogs {
  logs: readonly LogResult[];
  /** How many recordings lay among them, and were not read. */
  unread: number;
  labels: LabelScore | null;
  /** Reports beside the path were kept from the arbiter. */
  hiddenNeighbour: boolean;
}

export interface RecordingRow extends Omit<Row, "checks"> {
  needsLabels?: boolean;
  wantsQuiet?: boolean;
  /** Any worse a value on the same logs is a regression, as more contacts on the same seeds are. */
  mayNotWorsen?: boolean;
  /** `of` is what a share is of. Without a `status`, the value is held against the target. */
  measure(
    replayed: ReplayedLogs,
    target: Target,
  ): Pick<CheckResult, "value" | "moreKm"> & { of: number; status?: CheckResult["status"] };
  /** How much one log adds to a miss, for naming the worst. */
  blame?(log: LogResult): number;
}

const cyclesIn = (logs: ReplayedLogs["logs"]): number =>
  logs.reduce((sum, { totals }) => sum + totals.cycles, 0);

/** It has no target until a plan gives it one. */
const rateRow = (decision: Alert): RecordingRow => ({
  id: `${decision.toLowerCase()}-rate`,
  kind: "recording",
  title: `Rate of false ${decision}s`,
  origin: `The plan's. ${BOUND_ASSUMPTION}`,
  target: atMost(Infinity, "per 100 km"),
  mayNotWorsen: decision === "Brake",
  blame: (log) => falseEpisodesIn(log, decision),
  measure({ logs, hiddenNeighbour }, target) {
    const { upperPer100Km, status, moreKm } = judgeRate(
      decision,
      target.value,
      logs,
      hiddenNeighbour,
    );
    return { value: upperPer100Km ?? Infinity, of: logs.length, status, moreKm };
  },
});

const ROWS: readonly RecordingRow[] = [
  {
    id: "false-brakes",
    kind: "recording",
    title: "False Brakes",
    origin: "Ours. Every Brake episode is false, unless it touches a labelled window.",
    target: atMost(0, "episodes"),
    wantsQuiet: true,
    mayNotWorsen: true,
    blame: (log) => falseEpisodesIn(log, "Brake"),
    measure: ({ logs, labels }) => ({
      value: labels?.falseBrakes ?? summarise(logs).brakeEpisodes,
      of: logs.length,
    }),
  },
  rateRow("Brake"),
  rateRow("Warn"),
  {
    id: "alert-time",
    kind: "recording",
    title: "Time in alert",
    origin: "Ours. Labelled windows are left out.",
    target: atMost(0.02),
    wantsQuiet: true,
    blame: ({ labelled, totals }) => (labelled?.outside ?? totals).alertCycles,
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
    title: "Logs that could not be judged in full",
    origin: "Ours. What could not be judged must not pass for a quiet drive.",
    target: atMost(0),
    blame: ({ warnings }) => warnings.length,
    measure({ logs, unread }) {
      const warned = logs.filter(({ warnings }) => warnings.length > 0).length;
      const of = logs.length + unread;
      return { value: (warned + unread) / of, of };
    },
  },
];

export const recordingRows = (hasLabels: boolean): RecordingRow[] =>
  ROWS.filter(({ needsLabels }) => hasLabels || !needsLabels);

/** Of rows with a plan's targets. A rate of Brakes allows some, so it takes the place of the usual none. */
export function rowsInForce(rows: readonly RecordingRow[]): RecordingRow[] {
  const set = rows.filter(({ target }) => target.value < Infinity);
  const hasRate = set.some(({ id }) => id === "brake-rate");
  return set.filter(
    ({ id, target }) => !(hasRate && id === "false-brakes" && target === ROWS[0].target),
  );
}

function worstLogIn({ logs }: ReplayedLogs, row: RecordingRow): string {
  const blame = (log: LogResult): number => row.blame?.(log) ?? 0;
  const worst = logs.reduce((most, log) => (blame(log) > blame(most) ? log : most));
  return blame(worst) > 0 ? worst.file : "";
}

export function judgeRecordings(row: RecordingRow, replayed: ReplayedLogs): RowResult {
  const { id, kind, title, origin, target, wantsQuiet } = row;
  const { value, of, status: own, moreKm } = row.measure(replayed, target);
  const provesNothing = wantsQuiet === true && replayed.hiddenNeighbour;
  const status =
    own ?? (meets(value, target) ? (provesNothing ? "not applicable" : "met") : "missed");
  const check: CheckResult = {
    ...{ scenario: "", label: worstLogIn(replayed, row), value, runs: of, responders: of },
    ...{ interval: null, bound: null, trialsNeeded: null, percentile99: null },
    ...{ failures: 0, failingSeeds: [], moreKm },
    status,
  };
  const worst = status === "not applicable" ? null : check;
  const margin = marginOf(worst && value, target);
  return {
    id,
    kind,
    title,
    origin,
    target,
    status,
    worst,
    margin,
    partial: !worst,
    checks: [check],
  };
}

/** Says how it has, if it has. A row that is missed may not get worse, waived or not. */
export function regressionIn(
  row: RecordingRow,
  before: RowResult,
  after: RowResult,
): string | null {
  const values = [before, after].map(({ checks }) => checks[0].value);
  const [was, is] = values.map((value) => marginOf(value, row.target) ?? -Infinity);
  if (is < was && (row.mayNotWorsen || after.status === "missed")) {
    const [from, to] = values.map((value) => formatValue(value, row.target.unit));
    return `${row.title}: from ${from} to ${to}`;
  }
  const isLost = before.status === "met" && after.status !== "met";
  return isLost ? `${row.title}: from met to ${after.status}` : null;
}
