// The distance over which a log can show that false alerts are rare.
import type { Observer } from "../evaluate/loop/loop.js";
import { CYCLE_S } from "../sim/units.js";
import { Liveness } from "./liveness.js";
import { reportsIn } from "./reading/record.js";
import type { RecordedCycle } from "./sources/recording.js";

const OPENING_REPORTS = 200;

export interface Exposure {
  /** Outside any episode, and while every sensor that has reported still does. */
  distanceM: number;
  /** Tells drives apart by how they begin. A copy has the same, in any format and however it ends. */
  opening: string;
}

export class ExposureMeter implements Observer<RecordedCycle> {
  private distanceM = 0;
  private readonly liveness = new Liveness();
  private readonly opening = { reports: 0, rangesM: 0, speedsMps: 0 };

  /** @param isSimulated Simulated sensors never die, so an empty road counts. */
  constructor(
    private readonly isSimulated: boolean,
    private readonly isInEpisode: () => boolean,
  ) {}

  get exposure(): Exposure {
    const { rangesM, speedsMps } = this.opening;
    return { distanceM: this.distanceM, opening: `${rangesM.toFixed(2)} ${speedsMps.toFixed(1)}` };
  }

  observe({ records, reports, ego }: RecordedCycle): void {
    const { opening, liveness } = this;
    if (opening.reports < OPENING_REPORTS) {
      opening.speedsMps += ego?.speedMps ?? 0;
      for (const { rangeM } of reportsIn(records))
        if (opening.reports++ < OPENING_REPORTS) opening.rangesM += rangeM;
    }
    liveness.observe(reports);
    if (!ego || this.isInEpisode()) return;
    if (this.isSimulated || liveness.areAllLive) this.distanceM += ego.speedMps * CYCLE_S;
  }
}

type Measured = { exposure: Exposure; warnings: readonly string[] };

/** Of the logs that begin alike, the longest. */
function withoutCopies<Log extends Measured>(logs: readonly Log[]): Log[] {
  const byLength = logs.toSorted((a, b) => a.exposure.distanceM - b.exposure.distanceM);
  return [...new Map(byLength.map((log) => [log.exposure.opening, log])).values()];
}

/** The logs that may be copies. Each has one warning, which ends in `effect`. */
export function copiesWarned<Log extends Measured>(logs: readonly Log[], effect: string): Log[] {
  const distinct = new Set(withoutCopies(logs));
  const warnings = [`it begins as another log does, and may be a copy. If so, ${effect}`];
  return logs.flatMap((log) => (distinct.has(log) ? [] : { ...log, warnings }));
}

/** A log with a warning could not be judged in full, so none of it counts. */
export const countedKm = (logs: readonly Measured[]): number =>
  withoutCopies(logs.filter(({ warnings }) => warnings.length === 0)).reduce(
    (sum, { exposure }) => sum + exposure.distanceM / 1000,
    0,
  );
