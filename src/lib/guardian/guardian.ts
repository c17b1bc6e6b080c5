import { explain, type Explanation } from "./explain.js";
import { GuardianRule } from "./rule.js";
import type { GuardianSettings } from "./settings.js";
import { Tracker } from "./tracker.js";
import { TrackingArbiter } from "./tracking-arbiter.js";
import type { Arbiter } from "./types.js";

export interface Guardian extends Arbiter {
  /** Why the latest `step` decided as it did. */
  explain(): Explanation;
}

export class GuardianArbiter extends TrackingArbiter implements Guardian {
  readonly allLanes = true;

  constructor(
    private readonly settings: GuardianSettings,
    private readonly ownRule = new GuardianRule(settings),
  ) {
    super(new Tracker(settings), ownRule);
  }

  explain(): Explanation {
    return explain(this.tracker, this.ownRule.leading, this.settings);
  }
}
