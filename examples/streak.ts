// A starting point for your own arbiter. It keeps no tracks, so the acceptance table will find
// fault with it:  npm run guardian -- metrics --arbiter examples/streak.ts
import type { Arbiter } from "guardian";

const NEEDED_CYCLES = 3;

/** Alerts once some report has been under a threshold for three cycles in a row. */
export default function streak(): Arbiter {
  let warnCycles = 0;
  let brakeCycles = 0;
  return {
    step(reports) {
      const closing = reports.filter(
        (report) => report.confidence >= 0.3 && report.rangeRateMps < 0,
      );
      const ttcS = Math.min(...closing.map((report) => report.rangeM / -report.rangeRateMps));
      warnCycles = ttcS < 2.5 ? warnCycles + 1 : 0;
      brakeCycles = ttcS < 1.4 ? brakeCycles + 1 : 0;
      if (brakeCycles >= NEEDED_CYCLES) return "Brake";
      return warnCycles >= NEEDED_CYCLES ? "Warn" : "NoAction";
    },
  };
}
