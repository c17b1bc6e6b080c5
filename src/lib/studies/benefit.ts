import type { CrashDriver, CrashResult } from "../crashes/crash-suite.js";
import { GUARDIAN_SETTINGS } from "../guardian/settings.js";
import type { DrivingSummary } from "../logs/summary.js";
import { count, fixed, percent } from "../report/format.js";
import { sentenceList } from "./standing.js";

/** guardian's caution is the delay that it allows for when it plans a stop. */
export const OTHER_CAUTIONS_S = [0, 0.2, 0.4, 0.8, 1.1, 1.5].filter(
  (delayS) => delayS !== GUARDIAN_SETTINGS.stoppingDelayS.default,
);

export interface Benefit {
  crashes: Record<CrashDriver, Omit<CrashResult, "failures">>;
  driving: DrivingSummary;
  /** Why some of that driving could not be judged. */
  warnings: string[];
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
  /** The name of the drives' mapping file, if they have one. */
  mapping: string | null;
  cases: number;
  seed: number;
  trials: number;
  points: BenefitPoint[];
}

export const warningsOf = (benefits: readonly Benefit[]): string[] => [
  ...new Set(benefits.flatMap(({ warnings }) => warnings)),
];

export type Nuisance = "Brake" | "any";

/** The drives had no crash in them, so every episode is false. The rate leaves out time at no known speed. */
export function falseAlerts(
  { driving }: BenefitPoint,
  kind: Nuisance,
): { episodes: number; per100Km: number } {
  const episodes = driving.brakeEpisodes + (kind === "any" ? driving.warnEpisodes : 0);
  const warnsPer100Km = kind === "any" ? driving.warnsPer100Km : 0;
  return { episodes, per100Km: (driving.brakesPer100Km ?? NaN) + (warnsPer100Km ?? NaN) };
}

/** The other arbiters that match `point` on crashes avoided and on false Brakes, or beat it. */
export function asGoodAs(point: BenefitPoint, points: readonly BenefitPoint[]): BenefitPoint[] {
  return points.filter(
    (other) =>
      other.asItIs &&
      other.arbiter !== point.arbiter &&
      other.crashes.none.avoided >= point.crashes.none.avoided &&
      falseAlerts(other, "Brake").per100Km <= falseAlerts(point, "Brake").per100Km,
  );
}

export function describeBenefit(point: BenefitPoint, study: BenefitStudy): string {
  const { arbiter, crashes, driving } = point;
  const better = asGoodAs(point, study.points).map((other) => other.arbiter);
  const [cases, drives] = [
    study.crashTable ? "" : "generated ",
    study.drives ? "recorded" : "generated",
  ];
  return [
    `With no driver, ${arbiter} avoids ${percent(crashes.none.avoided)} of ${count(study.cases)} ${cases}crash cases.`,
    `In ${fixed(driving.km, 0, "km")} of ${drives} driving it has ${fixed(driving.brakesPer100Km, 1)} false Brakes and ${fixed(driving.warnsPer100Km, 1)} false Warns per 100 km.`,
    driving.speedlessS + driving.notApplicableS > 0 &&
      `Those rates leave out ${fixed((driving.speedlessS + driving.notApplicableS) / 60, 1, "minutes")} in which the car's speed is not known.`,
    better.length > 0
      ? `On crashes and on false Brakes alike, it is matched or beaten by ${sentenceList(better)}.`
      : "Every other arbiter here avoids fewer crashes or brakes falsely more often.",
  ]
    .filter(Boolean)
    .join(" ");
}
