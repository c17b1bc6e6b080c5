// A starting point for your own arbiter. It keeps no tracks, so the acceptance table will find
// fault with it:  guardian metrics --arbiter examples/streak.ts
import type { Arbiter } from "guardian";

export const parameters = {
  warnTtcS: { default: 2.5, min: 0.5, max: 8, unit: "s" },
  brakeTtcS: { default: 1.4, min: 0.5, max: 5, unit: "s" },
  neededCycles: { default: 3, min: 1, max: 20, integer: true },
};

type Values = Record<keyof typeof parameters, number>;

/** Alerts once some report has been under a threshold for a few cycles in a row. */
export default function streak({ warnTtcS, brakeTtcS, neededCycles }: Values): Arbiter {
  let warnCycles = 0;
  let brakeCycles = 0;
  return {
    step(reports) {
      const closing = reports.filter(
        (report) => report.confidence >= 0.3 && report.rangeRateMps < 0,
      );
      const ttcS = Math.min(...closing.map((report) => report.rangeM / -report.rangeRateMps));
      warnCycles = ttcS < warnTtcS ? warnCycles + 1 : 0;
      brakeCycles = ttcS < brakeTtcS ? brakeCycles + 1 : 0;
      if (brakeCycles >= neededCycles) return "Brake";
      return warnCycles >= neededCycles ? "Warn" : "NoAction";
    },
  };
}
