import type { TrackReport } from "../../guardian/types.js";
import type { Random } from "../random.js";
import type { ObjectView } from "../road/view.js";
import { CYCLE_S } from "../units.js";

/** Spells in which an object is not reported. The next may follow at once. */
export class Dropouts {
  private clearCycles = 0;
  private hiddenCycles = 0;

  constructor(
    private readonly perCycle: number,
    private readonly maxCycles: number,
    private readonly random: Random,
  ) {
    this.schedule();
  }

  hidesThisCycle(): boolean {
    if (this.clearCycles-- > 0) return false;
    if (--this.hiddenCycles === 0) this.schedule();
    return true;
  }

  private schedule(): void {
    this.clearCycles = this.random.cyclesBefore(this.perCycle);
    this.hiddenCycles = this.random.integer(1, this.maxCycles);
  }
}

/** How wrong one measurement is: a white part, and a drift whose SD may grow with range. */
export interface ErrorModel {
  whiteSd: number;
  driftSd: number;
  driftSdPerM: number;
  driftS: number;
}

const driftSdAt = ({ driftSd, driftSdPerM }: ErrorModel, rangeM: number): number =>
  driftSd + driftSdPerM * rangeM;

export function totalSdAt(model: ErrorModel, rangeM: number): number {
  const driftSd = driftSdAt(model, rangeM);
  return Math.sqrt(model.whiteSd * model.whiteSd + driftSd * driftSd);
}

/** A first-order Gauss-Markov process of unit variance, started from its steady state. */
class Drift {
  private value: number;
  private readonly memory: number;
  private readonly renewal: number;

  constructor(
    private readonly model: ErrorModel,
    private readonly random: Random,
  ) {
    this.value = random.normal();
    this.memory = Math.exp(-CYCLE_S / model.driftS);
    this.renewal = Math.sqrt(1 - this.memory * this.memory);
  }

  step(): void {
    this.value = this.memory * this.value + this.renewal * this.random.normal();
  }

  errorAt(rangeM: number): number {
    return this.value * driftSdAt(this.model, rangeM);
  }
}

/** The lasting errors between one channel and one object. */
export class Drifts {
  private readonly range: Drift;
  private readonly rate: Drift;
  private readonly lateral: Drift;

  constructor(models: Record<"range" | "rate" | "lateral", ErrorModel>, random: Random) {
    this.range = new Drift(models.range, random);
    this.rate = new Drift(models.rate, random);
    this.lateral = new Drift(models.lateral, random);
  }

  step(): void {
    this.range.step();
    this.rate.step();
    this.lateral.step();
  }

  addTo(report: TrackReport, { rangeM }: ObjectView): void {
    report.rangeM += this.range.errorAt(rangeM);
    report.rangeRateMps += this.rate.errorAt(rangeM);
    if (report.lateralM !== undefined) report.lateralM += this.lateral.errorAt(rangeM);
  }
}
