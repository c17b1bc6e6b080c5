import { rowById, ROWS } from "../evaluate/rows.js";
import type { Suite } from "../evaluate/verdicts/suite.js";
import type { AcceptanceTable } from "../evaluate/verdicts/suite-tally.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { fixed, formatTarget, percent, plural } from "../report/format.js";
import { SCENARIOS } from "../sim/scenarios/acceptance.js";
import type { Interval } from "../statistics/wilson.js";
import { frontierOf } from "./frontier.js";

const SOFT_THRESHOLDS_S = [1.5, 2, 2.5, 3, 3.5, 4, 5, 7];
const LONE_SIGHTINGS = [1, 2, 3, 8, 24];

const OPEN_LOOP = SCENARIOS.filter(({ openLoop }) => openLoop);

/** The open-loop half of the acceptance table. */
export const TRADEOFF_SUITE: Suite = {
  scenarios: OPEN_LOOP,
  rows: ROWS.filter(({ checks }) => OPEN_LOOP.some(({ name }) => name === checks[0].scenario)),
};

/** Ever more rows, by their ids. */
export const ROW_STEPS = {
  "The CCRb row only": ["ccrb-warning-ttc"],
  "CCRb and the empty road": ["ccrb-warning-ttc", "empty-road-alerts"],
  "Required rows only": TRADEOFF_SUITE.rows.flatMap(({ id, kind }) =>
    kind === "required" ? id : [],
  ),
  "All rows": TRADEOFF_SUITE.rows.map(({ id }) => id),
};

export type Tuning = Pick<GuardianSettings, "warnTtcS" | "loneSightings" | "agreedSightings">;

/** The soft threshold by the evidence needed. Agreement keeps its default advantage throughout. */
export function tunings(): Tuning[] {
  const defaults = resolveGuardianSettings();
  return LONE_SIGHTINGS.flatMap((loneSightings) =>
    SOFT_THRESHOLDS_S.filter((warnTtcS) => warnTtcS >= defaults.brakeTtcS).map((warnTtcS) => ({
      warnTtcS,
      loneSightings,
      agreedSightings: Math.ceil(
        (loneSightings * defaults.agreedSightings) / defaults.loneSightings,
      ),
    })),
  );
}

export type FalseAlarm = "empty-road-alerts" | "benign-alerts";

export interface TradeoffPoint {
  arbiter: string;
  /** Null for an arbiter as it is. */
  tuning: Tuning | null;
  /** The worst cell's median. Null when the arbiter never warns in some cell. */
  ccrbTtcS: number | null;
  falseAlarms: Record<FalseAlarm, { share: number; interval: Interval }>;
  missedRows: string[];
}

export function tradeoffPoint(
  arbiter: string,
  tuning: Tuning | null,
  { rows }: AcceptanceTable,
): TradeoffPoint {
  const worst = new Map(rows.map((row) => [row.id, row.worst]));
  const alarms = (id: FalseAlarm): TradeoffPoint["falseAlarms"][FalseAlarm] => {
    const { value, interval } = worst.get(id) as { value: number; interval: Interval };
    return { share: value, interval };
  };
  return {
    arbiter,
    tuning,
    ccrbTtcS: worst.get("ccrb-warning-ttc")?.value ?? null,
    falseAlarms: {
      "empty-road-alerts": alarms("empty-road-alerts"),
      "benign-alerts": alarms("benign-alerts"),
    },
    missedRows: rows.filter(({ status }) => status === "missed").map(({ id }) => id),
  };
}

export const passesRows = (point: TradeoffPoint, rowIds: readonly string[]): boolean =>
  !point.missedRows.some((id) => rowIds.includes(id));

/** The tunings that warn earliest for their rate of false alarms. */
export function tradeoffFrontier(
  points: readonly TradeoffPoint[],
  kind: FalseAlarm,
): TradeoffPoint[] {
  return frontierOf(
    points.filter(({ tuning, ccrbTtcS }) => tuning !== null && ccrbTtcS !== null),
    (point) => point.falseAlarms[kind].share,
    (point) => point.ccrbTtcS ?? 0,
  );
}

export const describePoint = ({ arbiter, tuning }: TradeoffPoint): string =>
  tuning
    ? `guardian with Warn at ${tuning.warnTtcS} s and ${plural(tuning.loneSightings, "sighting")}`
    : arbiter;

/** Of the points that pass these rows, those that warn earliest. Arbiters come before tunings. */
export function winnersOf(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): TradeoffPoint[] {
  const passing = points.filter((point) => passesRows(point, rowIds));
  const bestS = Math.max(...passing.map(({ ccrbTtcS }) => ccrbTtcS ?? -Infinity));
  return passing
    .filter(({ ccrbTtcS }) => ccrbTtcS === bestS)
    .sort((a, b) => Number(a.tuning !== null) - Number(b.tuning !== null));
}

/** What one knob does to one kind of false alarm, at the value of the other where it does most. */
export function describeEffect(
  points: readonly TradeoffPoint[],
  kind: FalseAlarm,
  knob: "warnTtcS" | "loneSightings",
): string {
  const other = knob === "warnTtcS" ? "loneSightings" : "warnTtcS";
  const swept = points.flatMap(({ tuning, falseAlarms }) =>
    tuning ? { ...tuning, share: falseAlarms[kind].share } : [],
  );
  const ends = [...new Set(swept.map((point) => point[other]))].map((held) => {
    const line = swept.filter((point) => point[other] === held).sort((a, b) => a[knob] - b[knob]);
    return [line[0], line[line.length - 1]];
  });
  const change = ([from, to]: (typeof ends)[0]): number => Math.abs(to.share - from.share);
  const [from, to] = ends.reduce((most, each) => (change(each) > change(most) ? each : most));
  const [what, where] =
    knob === "warnTtcS"
      ? [
          `Raising the threshold from ${from.warnTtcS} to ${to.warnTtcS} s`,
          `with ${plural(from.loneSightings, "sighting")}`,
        ]
      : [
          `Asking for ${to.loneSightings} sightings in place of ${from.loneSightings}`,
          `at a threshold of ${from.warnTtcS} s`,
        ];
  return from.share === to.share
    ? `${what} leaves them as they are.`
    : `${what} takes them from ${percent(from.share)} to ${percent(to.share)} of runs, ${where}.`;
}

const alarms = ({ falseAlarms }: TradeoffPoint, kind: FalseAlarm): string =>
  percent(falseAlarms[kind].share);

/** Where one arbiter sits. */
export function describePlace(point: TradeoffPoint): string {
  const { arbiter, ccrbTtcS } = point;
  const warning =
    ccrbTtcS === null
      ? "never warns in some CCRb cell"
      : `warns at a TTC of ${fixed(ccrbTtcS, 2, "s")} in its worst CCRb cell`;
  return `${arbiter} ${warning}, and alerts in ${alarms(point, "empty-road-alerts")} of empty-road runs and ${alarms(point, "benign-alerts")} of those behind a slowing lead.`;
}

/** What the rows make of the two controls that game them. */
export function describeGaming(points: readonly TradeoffPoint[]): string {
  const [always, onSight] = ["always-warn", "brake-on-sight"].map(
    (name) => points.find(({ arbiter }) => arbiter === name) as TradeoffPoint,
  );
  const stops = (point: TradeoffPoint): string =>
    passesRows(point, ["empty-road-alerts"]) ? "does not stop" : "stops";
  const rest = !passesRows(onSight, ROW_STEPS["Required rows only"])
    ? "a required row stops it"
    : `it passes every required row, and ${plural(onSight.missedRows.length, "guard row")} catch it`;
  return `The empty-road row ${stops(always)} it. Warning constantly wins the CCRb row with a TTC of ${fixed(always.ccrbTtcS, 2, "s")}, but alerts in ${alarms(always, "empty-road-alerts")} of empty-road runs, where the target is ${formatTarget(rowById("empty-road-alerts").target)}. That row ${stops(onSight)} brake-on-sight, which brakes for anything real: ${rest}.`;
}
