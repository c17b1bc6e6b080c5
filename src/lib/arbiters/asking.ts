// What passes between any arbiter and whoever steps it, in a simulated run or in a log.
import type { Answer, Decision, TrackReport } from "../guardian/types.js";
import type { ExplainingArbiter } from "./factory.js";

/** Half a lane. An arbiter without `allLanes` is given nothing farther aside. */
const MAX_LATERAL_M = 1.8;

export const withinHalfLane = ({ lateralM = 0 }: Pick<TrackReport, "lateralM">): boolean =>
  Math.abs(lateralM) <= MAX_LATERAL_M;

export const decisionOf = (answer: Answer): Decision =>
  typeof answer === "string" ? answer : answer.decision;

/** The braking that goes with a Brake. A bare one asks for all there is. */
export const askedDecelMps2 = (answer: Answer): number =>
  typeof answer === "string" ? Infinity : (answer.decelMps2 ?? Infinity);

export function reasonOf(answer: Answer, arbiter: ExplainingArbiter): string | null {
  const given = typeof answer === "string" ? undefined : answer.reason;
  return given ?? arbiter.explain?.()?.reason ?? null;
}
