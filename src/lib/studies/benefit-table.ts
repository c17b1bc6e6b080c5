import { count, fixed, formatBound, formatInterval, percent } from "../report/format.js";
import { HEADWAYS_S } from "../risk/false-brake.js";
import { gainOf, type BenefitPoint, type BenefitView } from "./benefit.js";

export const describeArbiter = ({ arbiter, asItIs, stoppingDelayS }: BenefitPoint): string =>
  asItIs ? arbiter : `${arbiter}, stopping delay ${stoppingDelayS} s`;

/** A header, and a row for each point. */
export function benefitRows(points: readonly BenefitPoint[], view: BenefitView): string[][] {
  const avoided = (point: BenefitPoint, gain: BenefitView["gain"]): string => {
    const { share, ...interval } = gainOf(point, { ...view, gain });
    return `${percent(share)} (${formatInterval(interval, "share")})`;
  };
  const rate = (episodes: number, per100Km: number | null, upper: number | null): string =>
    `${count(episodes)}: ${fixed(per100Km, 2)}, under ${formatBound(upper ?? Infinity)}`;
  return [
    [
      "Arbiter",
      "Injury risk avoided (95% interval)",
      "Crashes avoided",
      "False Brakes: per 100 km, and its bound",
      "Of them above 10 km/h",
      "Speed lost, mean and most",
      `Hit by a follower at ${HEADWAYS_S.join(" and ")} s`,
      "False Warns: per 100 km, and its bound",
    ],
    ...points.map((point) => {
      const { driving } = point;
      const costs = driving.brakeCosts;
      return [
        describeArbiter(point),
        avoided(point, "risk"),
        avoided(point, "crashes"),
        rate(driving.brakeEpisodes, driving.brakesPer100Km, driving.brakesPer100KmUpper),
        count(driving.brakeEpisodesAbove10Kph),
        costs
          ? `${fixed(costs.meanSpeedLostKph, 0)} and ${fixed(costs.mostSpeedLostKph, 0, "km/h")}`
          : "",
        costs?.followers.map(({ contacts }) => count(contacts)).join(" and ") ?? "",
        rate(driving.warnEpisodes, driving.warnsPer100Km, driving.warnsPer100KmUpper),
      ];
    }),
  ];
}
