import type { BenchSpec } from "../../lib/evaluate/bench.js";
import type { RowHead } from "../../lib/gate/amendments.js";
import type { EntryOutcome } from "../../lib/gate/verdict.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";

/** What an entry of a plan is run with. */
export interface EntryContext {
  /** The arbiter's bench, and then any that it is compared with. */
  specs: BenchSpec[];
  seed: number;
  /** From the command line, in place of the entry's. */
  trials?: number;
  workers?: number;
  /** Turns a path in the plan into one from the working folder. */
  locate(this: void, path: string): string;
}

/** An entry whose files have been read and checked. */
export interface ReadyEntry {
  size: string;
  rows: readonly RowHead[];
  scenarios: readonly Scenario[];
  run(withTargets: <Row extends RowHead>(rows: readonly Row[]) => Row[]): Promise<EntryOutcome>;
}
