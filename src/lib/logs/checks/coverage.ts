// How much of a log an arbiter could have judged. It asks only whether each cycle's reports follow
// on from the last few, and keeps no tracks: that is an arbiter's job.
import { REQUIRED_TTC_S } from "../../evaluate/measures/alert-timing.js";
import { ttcOf } from "../../guardian/reading.js";
import type { TrackReport } from "../../guardian/types.js";
import { toSeconds } from "../../sim/units.js";

/** What an arbiter needs before it believes one sensor. These are guardian's defaults. */
export const USABLE = { sightings: 8, gapCycles: 5, confidence: 0.3, ageS: 1 };
/** Ghosts keep a beat by chance for a sighting or two, but not for this long. */
const LASTING = { sightings: 5, cycles: 40 };
const MAX_RECENT = 64;

interface Sighting {
  cycle: number;
  report: TrackReport;
}

export const OBSTACLES = ["faint", "stale", "sparse"] as const;
export type Obstacle = (typeof OBSTACLES)[number];

/** Cycles that have one kind of report, in spells. It adds up the spells that it is told count. */
class Spells {
  countedCycles = 0;
  countedTo = -Infinity;
  from = -Infinity;
  to = -Infinity;
  sightings = 0;

  /** A slow sensor reports at a steady beat, which clutter does not. */
  keepsTime(cycle: number): boolean {
    const [gap, beat] = [cycle - this.to, (this.to - this.from) / (this.sightings - 1)];
    if (gap <= USABLE.gapCycles) return false;
    return this.sightings <= 1 ? gap <= LASTING.cycles : Math.abs(gap - beat) <= 1 + 0.1 * beat;
  }

  add(cycle: number, goesOn: boolean): void {
    if (!goesOn) [this.from, this.sightings] = [cycle, 0];
    this.to = cycle;
    this.sightings++;
  }

  count(): void {
    this.countedCycles += this.to - Math.max(this.countedTo, this.from - 1);
    this.countedTo = this.to;
  }
}

/** When some of the reports in path were usable, and when they lasted and were not. */
export class Coverage {
  readonly usable = new Spells();
  readonly lost = { faint: new Spells(), stale: new Spells(), sparse: new Spells() };
  /** When lost reports would first have drawn a Warn. */
  readonly lostThreatS: Partial<Record<Obstacle, number>> = {};

  /** The sound reports of the last few cycles. */
  private readonly recent: Sighting[] = [];

  add(cycle: number, timeS: number, reports: readonly TrackReport[]): void {
    if (reports.length === 0) return;
    const { usable, recent } = this;
    while (recent.length > 0 && cycle - recent[0].cycle > USABLE.gapCycles) recent.shift();
    const follows = recent.length > 0;
    const sound = reports.filter((report) => !flawOf(report));
    const goesOn = sound.some((now) => recent.some((then) => leadsTo(then, now, cycle)));
    for (const report of sound) if (recent.push({ cycle, report }) > MAX_RECENT) recent.shift();
    if (sound.length > 0) usable.add(cycle, goesOn);
    if (follows && usable.sightings >= USABLE.sightings) return usable.count();
    for (const obstacle of OBSTACLES) {
      const lost = reports.filter((one) => (flawOf(one) ?? (!goesOn && "sparse")) === obstacle);
      if (lost.length > 0) this.lose(obstacle, cycle, timeS, lost);
    }
  }

  private lose(obstacle: Obstacle, cycle: number, timeS: number, reports: TrackReport[]): void {
    const spells = this.lost[obstacle];
    const isFrequent = obstacle !== "sparse" && cycle - spells.to <= USABLE.gapCycles;
    spells.add(cycle, (isFrequent || spells.keepsTime(cycle)) && spells.to > this.usable.countedTo);
    if (spells.sightings < LASTING.sightings || cycle - spells.from < LASTING.cycles) return;
    spells.count();
    if (reports.some((one) => ttcOf(one) < REQUIRED_TTC_S.Warn))
      this.lostThreatS[obstacle] ??= timeS;
  }
}

function flawOf({ confidence, ageS = 0 }: TrackReport): Obstacle | undefined {
  if (confidence < USABLE.confidence) return "faint";
  return ageS > USABLE.ageS ? "stale" : undefined;
}

/** Whether one object could have given both. The gates are wide enough for a camera's noise. */
function leadsTo(then: Sighting, now: TrackReport, cycle: number): boolean {
  const { rangeM, rangeRateMps } = then.report;
  const gapS = toSeconds(cycle - then.cycle);
  const expectedM = Math.max(0, rangeM + rangeRateMps * gapS);
  return (
    Math.abs(now.rangeM - expectedM) < 6 + 0.1 * rangeM &&
    Math.abs(now.rangeRateMps - rangeRateMps) < 5 + 0.1 * rangeM + 5 * gapS
  );
}
