import type { Frame } from "../../lib/evaluate/frame.js";
import type { Run } from "../../lib/evaluate/run.js";

/** One arbiter's way through a simulated run or a log. A log has only its frames. */
export interface Take {
  arbiter: string;
  frames: Frame[];
  run?: Run;
  /** Of the car's lane. */
  curvaturePerM?: number;
}
