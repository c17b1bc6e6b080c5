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
import { trueTtcS } from "../../sim/road/time-to-contact.js";
import type { Cycle, Observer } from "./loop.js";

/** An object as it really is, seen from the car's front bumper. */
export interface FrameObject {
  name: string;
  rangeM: number;
  lateralM: number;
  closingMps: number;
  widthM: number;
  lengthM: number;
  harmless: boolean;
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

/** Hands on a frame for each cycle. */
export const frameObserver = <Given extends Cycle>(
  take: (frame: Frame, cycle: Given) => void,
): Observer<Given> => ({
  observe: (cycle, answer, arbiter) => take(frameOf(cycle, answer, arbiter), cycle),
});

function frameOf(cycle: Cycle, answer: Answer, arbiter: ExplainingArbiter): Frame {
  const { index, timeS, ego, status, reports, firstGhost } = cycle;
  const { lead = null, views } = cycle.scene;
  const askedMps2 = askedDecelMps2(answer);
  return {
    cycle: index,
    timeS,
    truth: lead && {
      rangeM: lead.rangeM,
      closingMps: lead.closingMps,
      ttcS: trueTtcS(lead.rangeM, lead.closingMps),
    },
    objects: views
      .filter(({ present }) => present)
      .map(({ object, rangeM, lateralM, closingMps }) => ({
        name: object.name,
        rangeM,
        lateralM,
        closingMps,
        widthM: object.acrossM,
        lengthM: object.alongM,
        harmless: object.objectClass === "harmless",
      })),
    ego: ego ? { ...ego } : null,
    status: status ? { ...status } : null,
    reports: reports.map((report, place) => ({ ...report, ghost: place >= firstGhost })),
    decision: decisionOf(answer),
    decelMps2: askedMps2 === Infinity ? null : askedMps2,
    reason: reasonOf(answer, arbiter),
    explanation: arbiter.explain?.() ?? null,
  };
}
