// The `per-report` control as a user would write it, for timing the way that a file is run.
import type { Arbiter, Decision } from "guardian";

export default (): Arbiter => ({
  step(reports) {
    let decision: Decision = "NoAction";
    for (const { rangeM, rangeRateMps, confidence } of reports) {
      if (confidence < 0.3 || rangeRateMps >= 0) continue;
      const ttcS = rangeM / -rangeRateMps;
      if (ttcS < 1.4) return "Brake";
      if (ttcS < 2.5) decision = "Warn";
    }
    return decision;
  },
});
