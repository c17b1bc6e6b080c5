import type { BenefitPoint } from "../studies/benefit.js";
import { count, fixed, formatInterval, percent } from "./format.js";

export const describeArbiter = ({ arbiter, asItIs, stoppingDelayS }: BenefitPoint): string =>
  asItIs ? arbiter : `${arbiter}, stoppingDelayS ${stoppingDelayS}`;

/** A header, and a row for each point. */
export function benefitRows(points: readonly BenefitPoint[]): string[][] {
  const avoided = ({ avoided, avoidedInterval }: BenefitPoint["crashes"]["none"]): string =>
    `${percent(avoided)} (${formatInterval(avoidedInterval, "share")})`;
  return [
    [
      "Arbiter",
      "Avoided, no driver",
      "Avoided, with the robot",
      "Brakes per 100 km (count)",
      "Of them above 10 km/h",
      "Warns per 100 km (count)",
    ],
    ...points.map((point) => {
      const { crashes, driving } = point;
      return [
        describeArbiter(point),
        avoided(crashes.none),
        avoided(crashes.robot),
        `${fixed(driving.brakesPer100Km, 2)} (${count(driving.brakeEpisodes)})`,
        count(driving.brakeEpisodesAbove10Kph),
        `${fixed(driving.warnsPer100Km, 2)} (${count(driving.warnEpisodes)})`,
      ];
    }),
  ];
}
