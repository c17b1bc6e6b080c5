import { Histogram } from "../../statistics/histogram.js";
import type { Cause } from "../measures/shown.js";
import type { Run } from "../runs/run.js";
import { meets, sampleOf, type Check, type Target } from "./suite.js";

export const MAX_FAILING_SEEDS = 100;
const LOWEST_KEPT = 5;

/** Adds up one check's runs. It keeps only a few of them, however many there are. */
export class Tally {
  runs = 0;
  /** Runs that, taken alone, are on the wrong side of the target, and the first of them. */
  failures = 0;
  readonly failing: Run[] = [];
  /** Of those, the hardest impact, or else the first. */
  worstFailure: Run | undefined = undefined;
  /** Of those, the ones that are explained by a timeout, or by the cause of a contact. */
  readonly causes: Partial<Record<Cause | "timeout", number>> = {};
  /** In some run, a neighbour's reports were kept from the arbiter. */
  hiddenNeighbour = false;
  readonly samples = new Histogram();
  /** Lowest first, and among equals the earliest. */
  readonly lowest: { sample: number; run: Run }[] = [];

  private weight = 0;
  private weightedSum = 0;

  constructor(
    readonly check: Check,
    private readonly target?: Target,
  ) {}

  add(run: Run, weight = 1): void {
    const sample = sampleOf(this.check, run);
    this.runs++;
    if (run.hiddenNeighbour) this.hiddenNeighbour = true;
    if (this.target && !meets(sample, this.target)) this.addFailure(run);
    if (sample === null) return;
    this.samples.add(sample);
    this.weight += weight;
    this.weightedSum += weight * sample;

    const { lowest } = this;
    if (lowest.length === LOWEST_KEPT && sample >= lowest[LOWEST_KEPT - 1].sample) return;
    lowest.splice(lowest.findLastIndex((kept) => kept.sample <= sample) + 1, 0, { sample, run });
    lowest.length = Math.min(lowest.length, LOWEST_KEPT);
  }

  /** With every weight 1, the number of runs for which a yes-or-no measure holds. */
  get sum(): number {
    return this.weightedSum;
  }

  /** By weight, over the runs that gave a sample. */
  get mean(): number | null {
    return this.weight > 0 ? this.weightedSum / this.weight : null;
  }

  get failingSeeds(): number[] {
    return this.failing.map(({ seed }) => seed);
  }

  private addFailure(run: Run): void {
    const { finish, impactKph = 0 } = run;
    const cause = finish === "timeout" ? finish : run.cause;
    if (this.failures++ < MAX_FAILING_SEEDS) this.failing.push(run);
    if (cause) this.causes[cause] = (this.causes[cause] ?? 0) + 1;
    if (!this.worstFailure || impactKph > (this.worstFailure.impactKph ?? 0))
      this.worstFailure = run;
  }
}
