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
