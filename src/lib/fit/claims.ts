// What the reports say of themselves.
import type { TrackReport } from "../guardian/types.js";
import type { Estimator } from "./estimator.js";
import type { Sums } from "./sums.js";

export function addClaims(sums: Sums, reports: readonly TrackReport[]): void {
  for (const { sensor, confidence, ageS, rangeSdM, rateSdMps, objectClass } of reports) {
    sums.add("reports", 1);
    sums.add(`${sensor} reports`, 1);
    if (rangeSdM === undefined && rateSdMps === undefined) sums.add("unstated errors", 1);
    if (confidence < 1) sums.add("doubted", 1);
    if (objectClass) sums.add(`${sensor} classes`, 1);
    if (ageS === undefined) continue;
    sums.add(`${sensor} ages`, 1);
    sums.add(`${sensor} age`, ageS);
  }
}

export const CLAIMS: Estimator[] = [
  {
    name: "unstatedErrorsChance",
    amount: ["reports", "report"],
    estimate: (sums) => sums.ratio("unstated errors", "reports"),
    needs: "the logs have no report",
  },
  {
    name: "cameraClassChance",
    amount: ["camera reports", "report"],
    estimate: (sums) => sums.ratio("camera classes", "camera reports"),
    needs: "the logs have no camera report",
  },
];
