import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runBatch } from "../../src/lib/evaluate/runs/run.js";
import { createGuardian } from "../../src/lib/guardian/index.js";

const between = (value, min, max) => value >= min && value <= max;
const noBrake = (decision) => (decision === "Brake" ? "Warn" : decision);

/** Faults in regions that no protocol cell reaches. Each changes guardian's decision. */
export const FAULTS = {
  "no Brake from 86.2 to 87.5 km/h": ({ decision, startKph }) =>
    between(startKph, 86.2, 87.5) ? noBrake(decision) : decision,
  "Brake on sight from 52.2 to 53.5 km/h": ({ decision, startKph, track }) =>
    track && between(startKph, 52.2, 53.5) ? "Brake" : decision,
  "no Brake for a lead at 6 to 9 km/h, above 100 km/h": ({ decision, startKph, firstLeadKph }) =>
    startKph > 100 && between(firstLeadKph, 6, 9) ? noBrake(decision) : decision,
  "Brake for a car 2.4 to 2.6 m to the right, under 40 km/h": ({ decision, startKph, asideM }) =>
    startKph < 40 && between(asideM, -2.6, -2.4) ? "Brake" : decision,
  "no Brake above 115 km/h": ({ decision, startKph }) =>
    startKph > 115 ? noBrake(decision) : decision,
};

/** guardian with these faults. */
export const planted =
  (...faults) =>
  () => {
    const guardian = createGuardian();
    const seen = { leadKph: 0, asideM: 0, count: 0 };
    let startKph;
    const step = (reports, ego, status) => {
      startKph ??= (ego?.speedMps ?? 0) * 3.6;
      const real = reports.find(({ sensor, confidence }) => sensor === "radar" && confidence > 0.5);
      if (real && seen.count < 20) {
        seen.leadKph += (startKph + real.rangeRateMps * 3.6) / 20;
        seen.asideM += (real.lateralM ?? 0) / 20;
        seen.count++;
      }
      const known = seen.count === 20 ? { firstLeadKph: seen.leadKph, asideM: seen.asideM } : {};
      const decision = guardian.step(reports, ego, status);
      const now = { startKph, ...known, track: seen.count > 3 };
      return faults.reduce((changed, fault) => fault({ ...now, decision: changed }), decision);
    };
    return { allLanes: true, step };
  };

/** A pool on this thread, for one arbiter. */
export function poolFor(create, batchRuns = 500) {
  const run = async ({ spec, batch }) =>
    runBatch(batch, benchFor({ name: "test", create }, spec.settings, spec.preset));
  return { run, tasksAhead: 0, batchRuns };
}
