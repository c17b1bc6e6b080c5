import { ROWS } from "../evaluate/rows.js";
import type { Row } from "../evaluate/suite.js";
import type { AcceptanceTable } from "../evaluate/scorecard.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { SCENARIOS } from "../sim/scenarios.js";
import type { Interval } from "../statistics/wilson.js";
import { frontierOf } from "./frontier.js";

const SOFT_THRESHOLDS_S = [1.5, 2, 2.5, 3, 3.5, 4, 5, 7];
const LONE_SIGHTINGS = [1, 2, 3, 8, 24];

export const TRADEOFF_SCENARIOS = SCENARIOS.filter(({ openLoop }) => openLoop);

export const TRADEOFF_ROWS: readonly Row[] = ROWS.filter(({ checks }) =>
  TRADEOFF_SCENARIOS.some(({ name }) => name === checks[0].scenario),
);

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
