import type { CrashDriver, CrashResult } from "../crashes/crash-suite.js";
import { GUARDIAN_SETTINGS } from "../guardian/settings.js";
import type { DrivingSummary } from "../logs/summary.js";

/** guardian's caution is the delay that it allows for when it plans a stop. */
export const OTHER_CAUTIONS_S = [0, 0.2, 0.4, 0.8, 1.1, 1.5].filter(
  (delayS) => delayS !== GUARDIAN_SETTINGS.stoppingDelayS.default,
);

export interface Benefit {
  crashes: Record<CrashDriver, Omit<CrashResult, "failures">>;
  driving: DrivingSummary;
}

export interface BenefitPoint extends Benefit {
  arbiter: string;
  /** Null for an arbiter other than guardian. */
  stoppingDelayS: number | null;
  /** False for guardian at a caution other than its default. */
  asItIs: boolean;
}

export interface BenefitStudy {
  /** The name of the folder or file, or null where the project generated the data. */
  drives: string | null;
  crashTable: string | null;
  cases: number;
  seed: number;
  trials: number;
  points: BenefitPoint[];
}

export type Nuisance = "Brake" | "any";

/** The drives had no crash in them, so every episode counts as false. */
export function falseAlerts(
  { driving }: BenefitPoint,
  kind: Nuisance,
): { episodes: number; per100Km: number } {
  const episodes = driving.brakeEpisodes + (kind === "any" ? driving.warnEpisodes : 0);
  return { episodes, per100Km: (100 * episodes) / (driving.km ?? NaN) };
}

/** The other arbiters that match `point` on crashes avoided and on false Brakes, or beat it. */
export function asGoodAs(point: BenefitPoint, points: readonly BenefitPoint[]): BenefitPoint[] {
  return points.filter(
    (other) =>
      other.arbiter !== point.arbiter &&
      other.crashes.none.avoided >= point.crashes.none.avoided &&
      other.driving.brakeEpisodes <= point.driving.brakeEpisodes,
  );
}
