import jStat from "jstat";

/** The most events to expect, at this one-sided confidence, where `events` were counted. */
export const poissonUpper = (events: number, confidence: number): number =>
  jStat.gamma.inv(confidence, events + 1, 1);

export const poissonLower = (events: number, confidence: number): number =>
  events === 0 ? 0 : jStat.gamma.inv(1 - confidence, events, 1);
