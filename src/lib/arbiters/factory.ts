import type { Explanation } from "../guardian/explain.js";
import type { Arbiter } from "../guardian/types.js";

export interface ExplainingArbiter extends Arbiter {
  explain?(): Explanation | undefined;
}

/** An arbiter under test: a name, and a way to make a fresh one for each run. */
export interface ArbiterFactory {
  name: string;
  /** Runs with no ego state are not applicable to it. */
  needsEgo?: boolean;
  /** In a replay the car ignores Brake, which a rule that waits for a stop has to know. */
  create(mode?: "replay"): ExplainingArbiter;
}
