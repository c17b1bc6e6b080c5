import { HEADWAYS_S } from "../risk/false-brake.js";
import { toSeconds } from "../sim/units.js";
import { poissonUpper } from "../statistics/poisson.js";
import { DEFAULT_CONFIDENCE } from "../statistics/wilson.js";
import type { BrakeCosts } from "./brake-meter.js";
import { Totals } from "./episodes.js";
import type { LogResult } from "./log-replay.js";

export interface DrivingSummary {
  hours: number;
  /** Null when the logs have no ego speed. */
  km: number | null;
  warnEpisodes: number;
  brakeEpisodes: number;
  brakeEpisodesAbove10Kph: number;
  /** Of the episodes at a known speed, since the others belong to no distance. */
  warnsPer100Km: number | null;
  brakesPer100Km: number | null;
  /** The one-sided 95% Poisson limits. They count every episode, so as not to flatter. */
  warnsPer100KmUpper: number | null;
  brakesPer100KmUpper: number | null;
  /** Of the Brake episodes at a known speed, had the car obeyed. Null with none. */
  brakeCosts: {
    episodes: number;
    meanSpeedLostKph: number;
    mostSpeedLostKph: number;
    followers: { headwayS: number; contacts: number }[];
  } | null;
  alertS: number;
  alertShare: number | null;
  /** The two add up to `alertS`. */
  warnS: number;
  brakeS: number;
  brakeOnsets: number;
  /** Time with a usable track in path. For the rest, silence says nothing about threats. */
  trackedS: number;
  trackedShare: number | null;
  /** Time that adds episodes but no distance, since the ego speed is not known. */
  speedlessS: number;
  /** Time not played, since the arbiter needs an ego speed. */
  notApplicableS: number;
}

export function summarise(
  logs: readonly Pick<LogResult, "totals" | "brakeCosts">[],
): DrivingSummary {
  const sum = new Totals();
  for (const { totals } of logs) {
    for (const name of Object.keys(sum) as (keyof Totals)[]) sum[name] += totals[name];
  }
  const km = sum.speedlessCycles < sum.cycles ? sum.distanceM / 1000 : null;
  const per100Km = (count: number): number | null => (km ? (100 * count) / km : null);
  const allCycles = sum.cycles + sum.notApplicableCycles;
  return {
    hours: toSeconds(sum.cycles) / 3600,
    km,
    warnEpisodes: sum.warnEpisodes,
    brakeEpisodes: sum.brakeEpisodes,
    brakeEpisodesAbove10Kph: sum.brakeEpisodesAbove10Kph,
    warnsPer100Km: per100Km(sum.warnEpisodes - sum.speedlessWarnEpisodes),
    brakesPer100Km: per100Km(sum.brakeEpisodes - sum.speedlessBrakeEpisodes),
    warnsPer100KmUpper: per100Km(poissonUpper(sum.warnEpisodes, DEFAULT_CONFIDENCE)),
    brakesPer100KmUpper: per100Km(poissonUpper(sum.brakeEpisodes, DEFAULT_CONFIDENCE)),
    brakeCosts: costsOf(logs.map(({ brakeCosts }) => brakeCosts)),
    alertS: toSeconds(sum.alertCycles),
    alertShare: sum.cycles > 0 ? sum.alertCycles / sum.cycles : null,
    warnS: toSeconds(sum.alertCycles - sum.brakeCycles),
    brakeS: toSeconds(sum.brakeCycles),
    brakeOnsets: sum.brakeOnsets,
    trackedS: toSeconds(sum.trackedCycles),
    trackedShare: allCycles > 0 ? sum.trackedCycles / allCycles : null,
    speedlessS: toSeconds(sum.speedlessCycles),
    notApplicableS: toSeconds(sum.notApplicableCycles),
  };
}

function costsOf(logs: readonly BrakeCosts[]): DrivingSummary["brakeCosts"] {
  const sum = (part: (costs: BrakeCosts) => number): number =>
    logs.reduce((total, costs) => total + part(costs), 0);
  const episodes = sum((costs) => costs.episodes);
  if (episodes === 0) return null;
  return {
    episodes,
    meanSpeedLostKph: sum((costs) => costs.speedLostKph) / episodes,
    mostSpeedLostKph: logs.reduce((most, costs) => Math.max(most, costs.mostSpeedLostKph), 0),
    followers: HEADWAYS_S.map((headwayS, at) => ({
      headwayS,
      contacts: sum((costs) => costs.contacts[at]),
    })),
  };
}
