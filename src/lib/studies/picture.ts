import type { Bench } from "../evaluate/bench.js";
import type { Frame } from "../evaluate/loop/frames.js";
import { trace } from "../evaluate/trace.js";
import { scenarioNamed } from "../protocols/catalogue.js";
import { describeEnding } from "../report/trace-report.js";

const SCENARIO = "road/cut-out";
const BEFORE_CYCLES = 15;

/** One real run in a few stills, to show what an arbiter does. */
export interface Picture {
  scenario: string;
  seed: number;
  outcome: string;
  /** Just before the first alert or the end, and any first Warn and first Brake. */
  frames: Frame[];
}

export function pictureOf(bench: Bench, seed: number): Picture {
  const traced = trace(scenarioNamed(SCENARIO), seed, bench);
  const { frames } = traced;
  const alerts = ["Warn", "Brake"].flatMap(
    (level) => frames.find(({ decision }) => decision === level) ?? [],
  );
  const firstCycle = Math.min(frames.length - 1, ...alerts.map(({ cycle }) => cycle));
  const stills = new Set([frames[Math.max(0, firstCycle - BEFORE_CYCLES)], ...alerts]);
  return {
    scenario: SCENARIO,
    seed,
    outcome: describeEnding(traced.run),
    frames: [...stills].sort((a, b) => a.cycle - b.cycle),
  };
}
