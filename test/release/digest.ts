import { createHash } from "node:crypto";

/** The release ended some runs sooner than today's finish rule, so only their start is compared. */
const CYCLES = { open: 200, closed: 120 };

/** A short digest of the truth, the reports and the decisions of a trace, in their released fields. */
export function digestOf({ frames }) {
  const values = frames
    .slice(0, frames[0].ego ? CYCLES.closed : CYCLES.open)
    .map(({ truth, ego, reports, decision }) => [
      truth && [truth.rangeM, truth.closingMps],
      ego && [ego.speedMps, ego.accelMps2],
      reports.map((r) => [r.sensor, r.objectId, r.rangeM, r.rangeRateMps, r.confidence, r.ghost]),
      decision,
    ]);
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 16);
}

/** Each field of a trace's reports and ego states, summed with weights that show a change of order. */
export function sumsOf({ frames }) {
  const sums = {};
  for (const { cycle, reports, ego } of frames) {
    for (const [index, { sensor = "ego", ...fields }] of [ego ?? {}, ...reports].entries()) {
      for (const [name, value] of Object.entries(fields)) {
        const key = `${sensor}.${name}`;
        sums[key] = (sums[key] ?? 0) + value * (1 + Math.sin(cycle + index) / 2);
      }
    }
  }
  return sums;
}
