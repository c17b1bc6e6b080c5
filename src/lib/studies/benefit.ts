import type { CrashDriver, CrashResult } from "../crashes/crash-suite.js";
import { GUARDIAN_SETTINGS } from "../guardian/settings.js";
import type { DrivingSummary } from "../logs/summary.js";
import { count, fixed, formatBound, percent, sentenceList } from "../report/format.js";
import { describeBrakeCosts } from "../report/risk-report.js";
import { INJURY_CURVES } from "../risk/injury.js";
import { poissonUpper } from "../statistics/poisson.js";
import { DEFAULT_CONFIDENCE, type Interval } from "../statistics/wilson.js";
import type { Answer } from "./standing.js";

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
): { episodes: number; per100Km: number; upperPer100Km: number } {
  const episodes = driving.brakeEpisodes + (kind === "any" ? driving.warnEpisodes : 0);
  const warnsPer100Km = kind === "any" ? driving.warnsPer100Km : 0;
  return {
    episodes,
    per100Km: (driving.brakesPer100Km ?? NaN) + (warnsPer100Km ?? NaN),
    upperPer100Km: (100 * poissonUpper(episodes, DEFAULT_CONFIDENCE)) / (driving.km ?? NaN),
  };
}

/** What a reader has chosen to count. */
export interface BenefitView {
  gain: "risk" | "crashes";
  driver: CrashDriver;
  nuisance: Nuisance;
}

/** The share of the injury risk, or of the crashes, that is avoided. */
export function gainOf(
  { crashes }: BenefitPoint,
  { gain, driver }: BenefitView,
): Interval & { share: number } {
  const { avoided, avoidedInterval, injuryRiskReduction, injuryRiskReductionInterval } =
    crashes[driver];
  return gain === "risk"
    ? { share: injuryRiskReduction, ...injuryRiskReductionInterval }
    : { share: avoided, ...avoidedInterval };
}

const NUISANCE_WORDS = {
  Brake: { one: "false Brake", many: "false Brakes" },
  any: { one: "false Warn or Brake", many: "false Warns and Brakes" },
};

/** The other arbiters that match `point` on what is avoided and on false alerts, or beat it. */
export function asGoodAs(
  point: BenefitPoint,
  points: readonly BenefitPoint[],
  view: BenefitView,
): BenefitPoint[] {
  const { nuisance } = view;
  return points.filter(
    (other) =>
      other.asItIs &&
      other.arbiter !== point.arbiter &&
      gainOf(other, view).share >= gainOf(point, view).share &&
      falseAlerts(other, nuisance).per100Km <= falseAlerts(point, nuisance).per100Km,
  );
}

/** A shorter drive gets no rate: one alert in 2 km would read as 50 per 100 km. */
const MIN_RATE_KM = 10;

function describeNuisance(point: BenefitPoint, study: BenefitStudy, nuisance: Nuisance): string {
  const { episodes, per100Km, upperPer100Km } = falseAlerts(point, nuisance);
  const km = point.driving.km ?? 0;
  const distance = km < 1 ? fixed(1000 * km, 0, "m") : fixed(km, km < MIN_RATE_KM ? 1 : 0, "km");
  const rate =
    km < MIN_RATE_KM
      ? "too short a drive for a rate"
      : `${fixed(per100Km, 1)} per 100 km, upper bound ${formatBound(upperPer100Km)}`;
  const counted = NUISANCE_WORDS[nuisance][episodes === 1 ? "one" : "many"];
  return `${count(episodes)} ${counted} in ${distance} of ${study.drives ? "recorded" : "generated"} driving (${rate})`;
}

export function describeBenefit(
  point: BenefitPoint,
  study: BenefitStudy,
  view: BenefitView,
): Answer {
  const { arbiter, driving } = point;
  const { outcome, source } = INJURY_CURVES.occupant;
  const { gain, driver, nuisance } = view;
  const better = asGoodAs(point, study.points, view).map((other) => other.arbiter);
  const cases = `${count(study.cases)} ${study.crashTable ? "" : "generated "}crash cases`;
  const unknownS = driving.speedlessS + driving.notApplicableS;
  return [
    `With ${driver === "none" ? "no driver" : "the robot driver"}, ${arbiter} avoids ${percent(gainOf(point, view).share)} of ${gain === "risk" ? "the injury risk in " : ""}${cases} by weight, at the price of ${describeNuisance(point, study, nuisance)}.`,
    gain === "risk" && `That is the risk of ${outcome}, by the curve of ${source}.`,
    driving.brakeCosts !== null && describeBrakeCosts(driving.brakeCosts),
    unknownS > 0 &&
      `The distance leaves out ${fixed(unknownS / 60, 1, "minutes")} in which the car's speed is not known.`,
    better.length > 0
      ? `On both counts it is matched or beaten by ${sentenceList(better)}.`
      : `Every other arbiter here avoids less, or has more ${NUISANCE_WORDS[nuisance].many}.`,
  ];
}
