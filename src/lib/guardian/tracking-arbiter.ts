import type { EgoMotion } from "./ego-motion.js";
import type { Track } from "./track.js";
import type { Tracker } from "./tracker.js";
import type { Decision, EgoState, TrackReport } from "./types.js";

/** A braking rule: from this cycle's tracks and the car's own motion to an answer. */
export interface Rule<Answer = Decision> {
  decide(tracks: readonly Track[], ego: EgoMotion): Answer;
}

/** A tracker feeding a rule. guardian and the published baselines differ only in the rule. */
export class TrackingArbiter<Answer = Decision> {
  constructor(
    protected readonly tracker: Tracker,
    private readonly rule: Rule<Answer>,
  ) {}

  step(reports: readonly TrackReport[], ego?: EgoState): Answer {
    const { tracker } = this;
    tracker.step(reports, ego);
    return this.rule.decide(tracker.tracks, tracker.ego);
  }
}
