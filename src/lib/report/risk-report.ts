// How rare a false alert is, how bad, and what the system buys.
import type { InjuryResults } from "../evaluate/verdicts/injury-tally.js";
import type { Braking } from "../logs/brake-meter.js";
import { countedKm } from "../logs/exposure.js";
import { MAX_QUIET_S } from "../logs/liveness.js";
import type { LogResult } from "../logs/log-replay.js";
import type { RateTarget } from "../logs/rate-target.js";
import { summarise, type DrivingSummary } from "../logs/summary.js";
import { FALSE_BRAKE_ASSUMPTION, HEADWAYS_S, type FollowerOutcome } from "../risk/false-brake.js";
import type { Block } from "./document.js";
import { count, fixed, formatBound, percent, plural } from "./format.js";

const MOSTLY_COUNTED = 0.95;

export const BOUND_ASSUMPTION =
  "Each upper bound is the one-sided 95% Poisson limit. It takes episodes to be independent, and this driving to be like the rest.";

const describeFollower = ({ leastGapM, impactKph }: FollowerOutcome): string =>
  impactKph === null
    ? `gap ${fixed(leastGapM, 1, "m")}`
    : `contact at ${fixed(impactKph, 1, "km/h")}`;

export const COST_HEADER = [
  "Speed lost",
  ...HEADWAYS_S.map((headwayS) => `Follower at ${headwayS} s`),
];

export const costCells = ({ speedLostKph, followers }: Braking): string[] =>
  speedLostKph === null
    ? COST_HEADER.map(() => "")
    : [fixed(speedLostKph, 1, "km/h"), ...followers.map(describeFollower)];

export function describeBrakeCosts(costs: NonNullable<DrivingSummary["brakeCosts"]>): string {
  const { episodes, meanSpeedLostKph, mostSpeedLostKph, followers } = costs;
  const lost = fixed(meanSpeedLostKph, 1, "km/h");
  const contacts = followers.map(({ headwayS, contacts }, at) =>
    at === 0
      ? `A follower ${headwayS} s behind would have hit the car in ${count(contacts)} of ${plural(episodes, "episode")}`
      : `one ${headwayS} s behind in ${count(contacts)}`,
  );
  const cost =
    episodes === 1
      ? `the Brake episode would have cost ${lost}`
      : `a Brake episode would have cost ${lost} on average, and ${fixed(mostSpeedLostKph, 1, "km/h")} at most`;
  return `Had the car obeyed, ${cost}. ${contacts.join(", and ")}.`;
}

/** The bounds beside the rates are over all the distance, so it has to be said when much of that shows nothing. */
function describeUncounted(logs: readonly LogResult[], allKm: number): string[] {
  const km = countedKm(logs);
  if (km >= MOSTLY_COUNTED * allKm) return [];
  return [
    `Those bounds flatter: a false alert could have shown in only ${fixed(km, 1)} of the ${fixed(allKm, 1, "km")}. The rest is within episodes, or after a sensor had reported nothing for ${MAX_QUIET_S} s, or in a log that has a warning or is a copy.`,
  ];
}

/** What the bounds rest on, and what the Brakes would have cost. */
export function describeRisk(logs: readonly LogResult[]): string[] {
  const { km, brakeCosts } = summarise(logs);
  return [
    ...(km ? [BOUND_ASSUMPTION, ...describeUncounted(logs, km)] : []),
    ...(brakeCosts ? [describeBrakeCosts(brakeCosts), FALSE_BRAKE_ASSUMPTION] : []),
  ];
}

export function describeRateTarget(target: RateTarget): string {
  const { decision, targetPer100Km, episodes, km, upperPer100Km, status, moreKm } = target;
  const aim = `the target of ${targetPer100Km} false ${decision}s per 100 km`;
  const evidence =
    upperPer100Km === null
      ? "no distance counts"
      : `${plural(episodes, "episode")} in the ${fixed(km, 1, "km")} that count ${episodes === 1 ? "puts" : "put"} the rate under ${formatBound(upperPer100Km)}`;
  const more = `It would take ${count(Math.ceil(moreKm))} km more with no further one.`;
  return {
    met: `This driving shows ${aim}: ${evidence}.`,
    inconclusive: `This driving does not show ${aim}: ${evidence}. ${more}`,
    missed: `This driving misses ${aim}: ${evidence}. ${more}`,
    "not applicable": `This driving cannot show ${aim}, since reports beside the path were kept from an arbiter without allLanes.`,
  }[status];
}

/** @param what The heading of the groups' column. */
export function injuryBlocks(
  what: string,
  { injuryRisks, injuryAssumptions }: InjuryResults,
): Block[] {
  const rows = injuryRisks.map(({ name, curve, noSystem, withArbiter, reduction }) => [
    name,
    curve,
    ...[noSystem, withArbiter, reduction].map(percent),
  ]);
  return [
    { table: [[what, "Curve", "Risk a run, no system", "With the arbiter", "Reduction"], ...rows] },
    { lines: injuryAssumptions },
  ];
}
