import { explain, type Explanation } from "./explain.js";
import { decide } from "./policy.js";
import type { GuardianSettings } from "./settings.js";
import type { Alert, Track } from "./track.js";
import { Tracker } from "./tracker.js";
import { severity, type Arbiter, type Decision, type EgoState, type TrackReport } from "./types.js";

export interface Guardian extends Arbiter {
  /** Why the latest `step` decided as it did. */
  explain(): Explanation;
}

/** Tracks the reports, applies the policy to each confirmed track, and returns the most severe. */
export class GuardianArbiter implements Guardian {
  private readonly tracker: Tracker;
  private leading: Track | undefined = undefined;

  constructor(private readonly settings: GuardianSettings) {
    this.tracker = new Tracker(settings);
  }

  step(reports: readonly TrackReport[], ego?: EgoState): Decision {
    const { tracker } = this;
    tracker.step(reports, ego);
    let leading: Track | undefined;
    for (const track of tracker.tracks) {
      if (!track.confirmed) continue;
      if (track.silentCycles === 0) decide(track, tracker.ego, this.settings);
      if (leading === undefined || outranks(track.alert, leading.alert)) leading = track;
    }
    this.leading = leading;
    return leading === undefined ? "NoAction" : leading.alert.decision;
  }

  explain(): Explanation {
    return explain(this.tracker, this.leading, this.settings);
  }
}

function outranks(a: Alert, b: Alert): boolean {
  return a.decision === b.decision ? a.ttcS < b.ttcS : severity(a.decision) > severity(b.decision);
}
