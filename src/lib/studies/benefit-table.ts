import { count, fixed, formatBound, formatInterval, percent } from "../report/format.js";
import { HEADWAYS_S } from "../risk/false-brake.js";
import { gainOf, type BenefitPoint, type BenefitView } from "./benefit.js";

export const describeArbiter = ({ arbiter, asItIs, stoppingDelayS }: BenefitPoint): string =>
  asItIs ? arbiter : `${arbiter}, stopping delay ${stoppingDelayS} s`;

/** A header, and a row for each point. */
export function benefitRows(points: readonly BenefitPoint[], view: BenefitView): string[][] {
  const rate = (per100Km: number | null, upper: number | null): string =>
    `${fixed(per100Km, 1)} (${formatBound(upper ?? Infinity)})`;
  return [
    [
      "Arbiter",
      `${view.gain === "risk" ? "Injury risk" : "Crashes"} avoided (95% interval)`,
      "False Brakes",
      "Per 100 km (bound)",
      "Of them above 10 km/h",
      "Speed lost: mean, most",
      `Hit from ${HEADWAYS_S.join(" s, ")} s behind`,
      "False Warns",
      "Per 100 km (bound)",
    ],
    ...points.map((point) => {
      const { driving } = point;
      const costs = driving.brakeCosts;
      const { share, ...interval } = gainOf(point, view);
      return [
        describeArbiter(point),
        `${percent(share)} (${formatInterval(interval, "share")})`,
        count(driving.brakeEpisodes),
        rate(driving.brakesPer100Km, driving.brakesPer100KmUpper),
        count(driving.brakeEpisodesAbove10Kph),
        costs
          ? `${fixed(costs.meanSpeedLostKph, 0)}, ${fixed(costs.mostSpeedLostKph, 0, "km/h")}`
          : "",
        costs?.followers.map(({ contacts }) => count(contacts)).join(", ") ?? "",
        count(driving.warnEpisodes),
        rate(driving.warnsPer100Km, driving.warnsPer100KmUpper),
      ];
    }),
  ];
}
