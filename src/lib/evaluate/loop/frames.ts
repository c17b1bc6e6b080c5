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
import type { FaultyInputs, Inputs } from "../../sim/faults/injector.js";
import type { TrueClass } from "../../sim/road/road-object.js";
import { trueTtcS } from "../../sim/road/time-to-contact.js";
import type { ObjectView } from "../../sim/road/view.js";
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
  objectClass: TrueClass;
  /** Out of the line of sight. */
  hidden: boolean;
}

/** Everything about one cycle of a run or a log, safe to keep. */
export interface Frame {
  cycle: number;
  timeS: number;
  /** The nearest object in the car's path, or else one that is crossing towards it. Null with neither, or no truth. */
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
  /** Once a fault has begun: each in words, and what the arbiter would have got without them. */
  faults?: readonly string[];
  sound?: Pick<Frame, "reports" | "ego">;
  /** Where the road winds or the car steers: the middle of the lane, at `LANE_POINTS_M` along it. */
  lane?: [rangeM: number, lateralM: number][];
}

export const LANE_POINTS_M = Array.from({ length: 36 }, (_, index) => 10 * index - 20);

/** Hands on a frame for each cycle. */
export const frameObserver = <Given extends Cycle>(
  take: (frame: Frame, cycle: Given) => void,
): Observer<Given> => ({
  observe: (cycle, ...rest) => take(frameOf(cycle, ...rest), cycle),
});

const egoOf = ({ ego }: Inputs): Frame["ego"] => (ego ? { ...ego } : null);

const reportsOf = ({ reports, firstGhost }: Inputs): Frame["reports"] =>
  reports.map((report, place) => ({ ...report, ghost: place >= firstGhost }));

const isCrossingIn = ({ object, present, rangeM }: ObjectView): boolean =>
  present && object.crosses && rangeM > 0 && object.lateralM * object.lateralMps < 0;

function frameOf(
  cycle: Cycle,
  answer: Answer,
  arbiter: ExplainingArbiter,
  inputs: FaultyInputs,
): Frame {
  const { index, timeS } = cycle;
  const { status, faults } = inputs;
  const { views, laneAhead } = cycle.scene;
  const lead = cycle.scene.lead ?? views.find(isCrossingIn) ?? null;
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
      .map(({ object, rangeM, lateralM, closingMps, exposed }) => ({
        name: object.name,
        rangeM,
        lateralM,
        closingMps,
        widthM: object.acrossM,
        lengthM: object.alongM,
        harmless: object.objectClass === "harmless",
        objectClass: object.objectClass,
        hidden: !exposed,
      })),
    ego: egoOf(inputs),
    status: status ? { ...status } : null,
    reports: reportsOf(inputs),
    decision: decisionOf(answer),
    decelMps2: askedMps2 === Infinity ? null : askedMps2,
    reason: reasonOf(answer, arbiter),
    explanation: arbiter.explain?.() ?? null,
    ...(faults && { faults, sound: { reports: reportsOf(cycle), ego: egoOf(cycle) } }),
    ...(laneAhead && { lane: LANE_POINTS_M.map((aheadM) => laneAhead(aheadM)) }),
  };
}
