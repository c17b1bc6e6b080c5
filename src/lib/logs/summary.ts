import { toSeconds } from "../sim/units.js";
import { Totals } from "./episodes.js";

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

export function summarise(logs: readonly { totals: Totals }[]): DrivingSummary {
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
