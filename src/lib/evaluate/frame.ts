import type { ExplainingArbiter } from "../arbiters/factory.js";
import type { Explanation } from "../guardian/explain.js";
import type { Decision, EgoState, SensorStatus, TrackReport } from "../guardian/types.js";
import type { Lead } from "../sim/sensors.js";
import { trueTtcS } from "../sim/time-to-contact.js";

/** Everything about one cycle of a run or a log, safe to keep. */
export interface Frame {
  cycle: number;
  timeS: number;
  /** Null when the road is empty, or when the truth is not known. */
  truth: { rangeM: number; closingMps: number; ttcS: number } | null;
  ego: EgoState | null;
  status: SensorStatus | null;
  /** `ghost` is for the reader. The arbiter never sees it. */
  reports: (TrackReport & { ghost: boolean })[];
  decision: Decision;
  explanation: Explanation | null;
}

export type Watcher = (frame: Frame) => void;

/** One cycle's input, in objects that the next cycle may overwrite. */
export interface CycleInput {
  cycle: number;
  timeS: number;
  lead: Lead | null;
  ego: EgoState | undefined;
  status?: SensorStatus;
  reports: readonly TrackReport[];
  /** The reports from this index on are known to be ghosts. */
  firstGhost: number;
}

export function frameOf(input: CycleInput, decision: Decision, arbiter: ExplainingArbiter): Frame {
  const { cycle, timeS, lead, ego, status, reports, firstGhost } = input;
  return {
    cycle,
    timeS,
    truth: lead && {
      rangeM: lead.rangeM,
      closingMps: lead.closingMps,
      ttcS: trueTtcS(lead.rangeM, lead.closingMps),
    },
    ego: ego ? { ...ego } : null,
    status: status ? { ...status } : null,
    reports: reports.map((report, index) => ({ ...report, ghost: index >= firstGhost })),
    decision,
    explanation: arbiter.explain?.() ?? null,
  };
}
