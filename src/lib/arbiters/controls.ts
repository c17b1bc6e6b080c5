import type { Decision, TrackReport } from "../guardian/types.js";
import type { ArbiterFactory } from "./factory.js";

const WARN_TTC_S = 2.5;
const BRAKE_TTC_S = 1.4;
const MIN_CONFIDENCE = 0.3;
/** No simulated ghost is more confident than this. */
const GHOST_CEILING = 0.45;

function perReport(reports: readonly TrackReport[]): Decision {
  let decision: Decision = "NoAction";
  for (const { rangeM, rangeRateMps, confidence } of reports) {
    if (confidence < MIN_CONFIDENCE || rangeRateMps >= 0) continue;
    const ttcS = rangeM / -rangeRateMps;
    if (ttcS < BRAKE_TTC_S) return "Brake";
    if (ttcS < WARN_TTC_S) decision = "Warn";
  }
  return decision;
}

function brakeOnSight(reports: readonly TrackReport[]): Decision {
  return reports.some((report) => report.confidence > GHOST_CEILING) ? "Brake" : "NoAction";
}

/** Arbiters that are wrong on purpose. The acceptance table has to catch each of them. */
export const CONTROLS: readonly ArbiterFactory[] = [
  { name: "per-report", create: () => ({ step: perReport }) },
  { name: "always-warn", create: () => ({ step: () => "Warn" }) },
  { name: "brake-on-sight", create: () => ({ step: brakeOnSight }) },
  { name: "silent", create: () => ({ step: () => "NoAction" }) },
];
