import type { BenefitPoint } from "./benefit.js";
import { count, fixed, formatInterval, percent } from "../report/format.js";

export const describeArbiter = ({ arbiter, asItIs, stoppingDelayS }: BenefitPoint): string =>
  asItIs ? arbiter : `${arbiter}, stopping delay ${stoppingDelayS} s`;

/** A header, and a row for each point. */
export function benefitRows(points: readonly BenefitPoint[]): string[][] {
  const avoided = ({ avoided, avoidedInterval }: BenefitPoint["crashes"]["none"]): string =>
    `${percent(avoided)} (${formatInterval(avoidedInterval, "share")})`;
  return [
    [
      "Arbiter",
      "Avoided, no driver (95% interval)",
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
