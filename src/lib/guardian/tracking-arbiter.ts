import type { Tracker } from "./tracker.js";
import type { Decision, EgoState, SensorStatus, TrackReport } from "./types.js";

/** What a rule may know: the tracks, the car's own motion, and whether the camera works. */
export type Scene = Pick<Tracker, "tracks" | "ego" | "cameraWorks">;

/** A braking rule. It is asked once a cycle. */
export interface Rule<Answer = Decision> {
  decide(scene: Scene): Answer;
}

/** A tracker feeding a rule. guardian and the published baselines differ only in the rule. */
export class TrackingArbiter<Answer = Decision> {
  constructor(
    protected readonly tracker: Tracker,
    private readonly rule: Rule<Answer>,
  ) {}

  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): Answer {
    this.tracker.step(reports, ego, status);
    return this.rule.decide(this.tracker);
  }
}
