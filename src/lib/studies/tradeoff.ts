import type { BenchSpec } from "../evaluate/bench.js";
import { tallyInStages, type Pool, type Stage } from "../evaluate/grid.js";
import { acceptanceSuite, rowById, ROWS } from "../evaluate/rows.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { fixed, formatTarget, percent, plural } from "../report/format.js";
import { SCENARIOS } from "../sim/scenarios/acceptance.js";
import type { Interval } from "../statistics/wilson.js";
import { frontierOf } from "./frontier.js";
import {
  isClearMiss,
  isUnsure,
  missedRows,
  type Answer,
  type SampledTable,
  type Standing,
} from "./standing.js";

const SOFT_THRESHOLDS_S = [1.5, 2, 2.5, 3, 3.5, 4, 5, 7];
const LONE_SIGHTINGS = [1, 2, 3, 8, 24];

export const OPEN_LOOP = SCENARIOS.filter(({ openLoop }) => openLoop);

/** Ever more rows, by their ids. */
export const ROW_STEPS = {
  "The CCRb row only": ["ccrb-warning-ttc"],
  "CCRb and the empty road": ["ccrb-warning-ttc", "empty-road-alerts"],
  "Required rows only": ROWS.flatMap(({ id, kind }) => (kind === "required" ? id : [])),
  "All rows": ROWS.map(({ id }) => id),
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
  trials: number;
  /** By their ids. */
  missedRows: string[];
  unsureRows: string[];
  unjudgedRows: string[];
}

export function tradeoffPoint(table: SampledTable, tuning: Tuning | null = null): TradeoffPoint {
  const { arbiter, trials, rows } = table;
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
    trials,
    missedRows: missedRows(table).map(({ id }) => id),
    unsureRows: rows.filter(isUnsure).map(({ id }) => id),
    unjudgedRows: rows.filter(({ worst }) => !worst).map(({ id }) => id),
  };
}

/**
 * Each tuning takes the open-loop rows, and the whole table if it misses none of them. It goes on to
 * the later stages only while it could still beat guardian as it is.
 */
export async function measureTunings(
  pool: Pool,
  sampling: { seed: number; stages: readonly number[] },
): Promise<TradeoffPoint[]> {
  async function measure(tuning: Tuning | null, toBeatS = Infinity): Promise<TradeoffPoint> {
    const spec: BenchSpec = { name: "guardian", settings: { arbiter: tuning ?? {} } };
    const pointAt = ({ trials, tally }: Stage): TradeoffPoint =>
      tradeoffPoint({ arbiter: spec.name, trials, ...tally.judge() }, tuning);
    const couldWin = (stage: Stage): boolean =>
      !stage.tally.judge().rows.some(isClearMiss) && (pointAt(stage).ccrbTtcS ?? 0) > toBeatS;
    const open = pointAt(
      await tallyInStages(pool, spec, acceptanceSuite(OPEN_LOOP), sampling, () => false),
    );
    if (!tuning || open.missedRows.length > 0) return open;
    return pointAt(await tallyInStages(pool, spec, acceptanceSuite(), sampling, couldWin));
  }

  const { ccrbTtcS } = await measure(null);
  return Promise.all(tunings().map((tuning) => measure(tuning, ccrbTtcS ?? 0)));
}

/** By the rows that are switched on. One that was not judged is no pass. */
export function standingBy(point: TradeoffPoint, rowIds: readonly string[]): Standing {
  const has = (ids: string[]): boolean => ids.some((id) => rowIds.includes(id));
  if (has(point.missedRows)) return "missed";
  return has(point.unsureRows) || has(point.unjudgedRows) ? "unsure" : "met";
}

export const missesNone = (point: TradeoffPoint, rowIds: readonly string[]): boolean =>
  standingBy(point, rowIds) !== "missed";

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

/**
 * Of the points that miss none of these rows, those that warn earliest: of them, any that are
 * shown to pass. Arbiters come before tunings.
 */
export function winnersOf(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): TradeoffPoint[] {
  const passing = points.filter((point) => missesNone(point, rowIds));
  const bestS = Math.max(...passing.map(({ ccrbTtcS }) => ccrbTtcS ?? -Infinity));
  const earliest = passing.filter(({ ccrbTtcS }) => ccrbTtcS === bestS);
  const shown = earliest.filter((point) => standingBy(point, rowIds) === "met");
  return (shown.length > 0 ? shown : earliest).sort(
    (a, b) => Number(a.tuning !== null) - Number(b.tuning !== null),
  );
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
export function describeGaming(points: readonly TradeoffPoint[]): Answer {
  const [always, onSight] = ["always-warn", "brake-on-sight"].map(
    (name) => points.find(({ arbiter }) => arbiter === name) as TradeoffPoint,
  );
  const empty = ["empty-road-alerts"];
  const rest = missesNone(onSight, ROW_STEPS["Required rows only"])
    ? `It misses no required row, and it takes the guard rows to catch it: it misses ${onSight.missedRows.length} of them.`
    : "A required row stops it.";
  return [
    `The empty-road row ${missesNone(always, empty) ? "does not stop" : "stops"} it: always-warn wins the CCRb row with a TTC of ${fixed(always.ccrbTtcS, 2, "s")}, but alerts in ${alarms(always, "empty-road-alerts")} of empty-road runs, against a target of ${formatTarget(rowById(empty[0]).target)}.`,
    `That row ${missesNone(onSight, empty) ? "does not stop" : "stops"} brake-on-sight, which brakes for anything real.`,
    rest,
  ];
}

/** An arbiter that needs the car's state has no open-loop figures, and so no place on the charts. */
export const hasPlace = ({ rows }: SampledTable): boolean =>
  rows.some(({ id, worst }) => id === "empty-road-alerts" && worst);
