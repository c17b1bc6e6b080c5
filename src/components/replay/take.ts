import type { Frame } from "../../lib/evaluate/loop/frames.js";
import type { Run } from "../../lib/evaluate/runs/run.js";

/** One arbiter's way through a simulated run or a log. A log has only its frames. */
export interface Take {
  arbiter: string;
  frames: Frame[];
  run?: Run;
  /** Of the car's lane. */
  curvaturePerM?: number;
}
