import { askedDecelMps2, decisionOf, reasonOf } from "../../arbiters/asking.js";
import type { ExplainingArbiter } from "../../arbiters/factory.js";
import type { Explanation } from "../../guardian/explain.js";
import type {
  Answer,
  Decision,
  EgoState,
  SensorStatus,
  TrackReport,
} from "../../guardian/types.js";
import type { Target } from "../../sim/road/view.js";
import { trueTtcS } from "../../sim/road/time-to-contact.js";

/** An object as it really is, seen from the car's front bumper. */
export interface FrameObject extends Omit<Target, "exposed" | "confidence"> {
  name: string;
}

/** Everything about one cycle of a run or a log, safe to keep. */
export interface Frame {
  cycle: number;
  timeS: number;
  /** The nearest object in the car's path. Null when there is none, or the truth is not known. */
  truth: { rangeM: number; closingMps: number; ttcS: number } | null;
  objects: FrameObject[];
  ego: EgoState | null;
  status: SensorStatus | null;
  /** `ghost` is for the reader. The arbiter never sees it. */
  reports: (TrackReport & { ghost: boolean })[];
  decision: Decision;
  /** The braking asked for, when the answer named it. */
  decelMps2: number | null;
  /** The answer's own, or else the explanation's. */
  reason: string | null;
  explanation: Explanation | null;
}

export type Watcher = (frame: Frame) => void;

/** One cycle's input, in objects that the next cycle may overwrite. */
export interface CycleInput {
  cycle: number;
  timeS: number;
  lead: Target | null;
  objects?: readonly { name: string; target: Target }[];
  ego: EgoState | undefined;
  status?: SensorStatus;
  reports: readonly TrackReport[];
  /** The reports from this index on are known to be ghosts. */
  firstGhost: number;
}

export function frameOf(input: CycleInput, answer: Answer, arbiter: ExplainingArbiter): Frame {
  const { cycle, timeS, lead, ego, status, reports, firstGhost } = input;
  const { objects = lead ? [{ name: "lead", target: lead }] : [] } = input;
  const askedMps2 = askedDecelMps2(answer);
  return {
    cycle,
    timeS,
    truth: lead && {
      rangeM: lead.rangeM,
      closingMps: lead.closingMps,
      ttcS: trueTtcS(lead.rangeM, lead.closingMps),
    },
    objects: objects.map(({ name, target }) => {
      const { rangeM, lateralM, closingMps, widthM, lengthM, harmless } = target;
      return { name, rangeM, lateralM, closingMps, widthM, lengthM, harmless };
    }),
    ego: ego ? { ...ego } : null,
    status: status ? { ...status } : null,
    reports: reports.map((report, index) => ({ ...report, ghost: index >= firstGhost })),
    decision: decisionOf(answer),
    decelMps2: askedMps2 === Infinity ? null : askedMps2,
    reason: reasonOf(answer, arbiter),
    explanation: arbiter.explain?.() ?? null,
  };
}
