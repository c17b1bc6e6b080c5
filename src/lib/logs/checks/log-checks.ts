import type { Observer } from "../../evaluate/loop/loop.js";
import type { RecordedCycle } from "../sources/recording.js";
import { PathCheck } from "./path-check.js";
import { RateCheck } from "./rate-check.js";
import { RecordSpacing } from "./record-spacing.js";

/** Everything that is checked of a log itself. It takes no notice of the answers. */
export class LogChecks implements Observer<RecordedCycle> {
  readonly spacing = new RecordSpacing();
  readonly path: PathCheck;
  /** A derived rate agrees with its range by construction, and is not checked. */
  readonly rates: RateCheck | undefined;

  constructor({ isTruth, ratesDerived }: { isTruth: boolean; ratesDerived: boolean }) {
    this.path = new PathCheck(isTruth);
    this.rates = ratesDerived ? undefined : new RateCheck();
  }

  observe(cycle: RecordedCycle): void {
    this.path.add(cycle);
    for (const record of cycle.records) {
      this.spacing.add(record);
      this.rates?.add(record);
    }
  }

  observeSkipped(cycle: RecordedCycle): void {
    this.observe(cycle);
  }
}
