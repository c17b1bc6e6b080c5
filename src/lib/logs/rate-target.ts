// Whether the driving so far shows that false alerts are rarer than a target.
import type { CheckResult } from "../evaluate/verdicts/check-result.js";
import { poissonUpper } from "../statistics/poisson.js";
import { DEFAULT_CONFIDENCE } from "../statistics/wilson.js";
import { countedKm } from "./exposure.js";
import type { LogResult } from "./log-replay.js";

export type Alert = "Warn" | "Brake";

export interface RateTarget {
  decision: Alert;
  targetPer100Km: number;
  /** False ones, in every log. */
  episodes: number;
  /** In which another could have shown. */
  km: number;
  /** One-sided, at 95%. Null with no such distance. */
  upperPer100Km: number | null;
  /** It is missed when even the rate that was seen is over the target. */
  status: CheckResult["status"];
  /** What it would take to meet it, with no further episode. */
  moreKm: number;
}

/** @param hiddenNeighbour Reports beside the path were kept from the arbiter, so its silence proves nothing. */
export function judgeRate(
  decision: Alert,
  targetPer100Km: number,
  logs: readonly LogResult[],
  hiddenNeighbour: boolean,
): RateTarget {
  const episodes = logs.reduce((sum, log) => sum + falseEpisodesIn(log, decision), 0);
  const km = countedKm(logs);
  const mostEpisodes = poissonUpper(episodes, DEFAULT_CONFIDENCE);
  const moreKm = Math.max(0, (100 * mostEpisodes) / targetPer100Km - km);
  const allKm = logs.reduce((sum, { totals }) => sum + totals.distanceM / 1000, 0);
  const isOver = 100 * episodes > targetPer100Km * allKm;
  const byBound = moreKm > 0 ? "inconclusive" : "met";
  return {
    decision,
    targetPer100Km,
    episodes,
    km,
    upperPer100Km: km > 0 ? (100 * mostEpisodes) / km : null,
    status: isOver ? "missed" : hiddenNeighbour ? "not applicable" : byBound,
    moreKm,
  };
}

export function falseEpisodesIn({ labelled, totals }: LogResult, decision: Alert): number {
  if (decision === "Brake") return labelled?.outside.falseBrakes ?? totals.brakeEpisodes;
  return labelled?.outside.falseWarns ?? totals.warnEpisodes;
}

/** Simulated sensors leave the neighbours out for every arbiter. */
export const hidesNeighbours = (logs: readonly LogResult[], isSimulated = false): boolean =>
  !isSimulated && logs.some(({ counts }) => counts.outOfPath > 0);
