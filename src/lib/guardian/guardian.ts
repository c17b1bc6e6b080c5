import { Rule } from "./rule.js";
import { explain, type Explanation } from "./explain.js";
import { Scene } from "./scene.js";
import type { GuardianSettings } from "./settings.js";
import type { Arbiter, Decision, EgoState, SensorStatus, TrackReport } from "./types.js";

export interface Guardian extends Arbiter {
  /** Why the latest `step` decided as it did. */
  explain(): Explanation;
}

export class GuardianArbiter implements Guardian {
  readonly allLanes = true;
  private readonly scene: Scene;
  private readonly rule: Rule;

  constructor(settings: GuardianSettings) {
    this.scene = new Scene(settings);
    this.rule = new Rule(this.scene);
  }

  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): Decision {
    this.scene.step(reports, ego, status);
    return this.rule.decide();
  }

  explain(): Explanation {
    return explain(this.scene, this.rule);
  }
}
