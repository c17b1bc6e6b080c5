import { InputError } from "../input-error.js";
import type { Scenario } from "../sim/scenario.js";
import { appliesTo, type Bench } from "./bench.js";
import type { Frame } from "./frame.js";
import { meets } from "./rows.js";
import type { Evidence } from "./monitor-engine.js";
import { runClosedLoop, runOpenLoop, type Run } from "./run.js";
import { rowsFor } from "./table.js";

export interface Trace {
  run: Run;
  /** The acceptance rows that this run counts against. */
  failedRows: { id: string; title: string }[];
  /** The rule engine's account of a closed-loop run. */
  evidence: Evidence | null;
  frames: Frame[];
}

/** One run, cycle by cycle. It is the same run that the acceptance table counts for this seed. */
export function trace(scenario: Scenario, seed: number, bench: Bench): Trace {
  if (!appliesTo(scenario, bench.arbiter)) {
    throw new InputError(
      `${bench.arbiter.name} is not applicable to ${scenario.name}: it needs the car's own speed, which only closed-loop scenarios give`,
    );
  }
  const frames: Frame[] = [];
  const keep = (frame: Frame): void => void frames.push(frame);
  const { run, evidence } =
    scenario.loop === "open"
      ? { run: runOpenLoop(scenario, seed, bench, keep), evidence: null }
      : runClosedLoop(scenario, seed, bench, keep);
  const failedRows = rowsFor([scenario])
    .filter(({ checks, target }) =>
      checks.some((check) => check.scenario === run.scenario && !meets(check.sample(run), target)),
    )
    .map(({ id, title }) => ({ id, title }));
  return { run, failedRows, evidence, frames };
}
