// How much of a log an arbiter could have judged. It estimates nothing: it only asks which earlier
// report each one follows on from, so that one well-seen object cannot hide another that was not.
import { REQUIRED_TTC_S } from "../../evaluate/measures/alert-timing.js";
import { ttcOf } from "../../guardian/check/reading.js";
import type { Sensor, TrackReport } from "../../guardian/types.js";
import { toCycles, toSeconds } from "../../sim/units.js";
import { MAX_PAUSE_S } from "../reading/sequencer.js";

/** What an arbiter needs before it believes one sensor. These are guardian's defaults. */
export const USABLE = { sightings: 8, gapCycles: 5, confidence: 0.3, ageS: 1 };
export const PAUSE_CYCLES = toCycles(MAX_PAUSE_S);
/** Ghosts line up by chance for a sighting or two, but not for this long. */
const LASTING = { sightings: 5, cycles: 40 };
const MAX_CHAINS = 32;
/** Faster than this, an object cannot be at the same range twice. */
const MOVING_MPS = 1;

export const FLAWS = ["faint", "stale", "sparse"] as const;
export type Flaw = (typeof FLAWS)[number];

/** Sightings in a row that are all sound (with none of the flaws), or all flawed. */
interface Spell {
  fromCycle: number;
  toCycle: number;
  sightings: number;
}

/** Reports that follow on from each other. Ids are no help, since they come and go. */
interface Chain {
  lastCycle: number;
  last: TrackReport;
  lastBySensor: Partial<Record<Sensor, TrackReport>>;
  sound?: Spell;
  flawed?: Spell;
}

/** Adds up spells as they grow, and counts a cycle once however many of them share it. */
class CycleCount {
  cycles = 0;
  private countedToCycle = -1;

  add({ fromCycle, toCycle }: Spell): void {
    this.cycles += Math.max(0, toCycle - Math.max(this.countedToCycle, fromCycle - 1));
    this.countedToCycle = Math.max(this.countedToCycle, toCycle);
  }
}

/** The time in which an object in path was usable, and in which one was lost to each flaw. */
export class Coverage {
  readonly usable = new CycleCount();
  /** When an object was in path for long, and its reports were not usable. */
  readonly lost = { faint: new CycleCount(), stale: new CycleCount(), sparse: new CycleCount() };
  /** When such an object would first have drawn a Warn. */
  readonly lostThreatS: Partial<Record<Flaw, number>> = {};

  private readonly chains: Chain[] = [];

  /** A logger that is faster than its sensor repeats the last report. */
  isHeld({ sensor, rangeM, rangeRateMps }: TrackReport, cycle: number): boolean {
    if (Math.abs(rangeRateMps) <= MOVING_MPS || rangeM === 0) return false;
    return this.chains.some(({ lastBySensor, lastCycle }) => {
      const last = lastBySensor[sensor];
      const repeats = last?.rangeM === rangeM && last.rangeRateMps === rangeRateMps;
      return repeats && cycle - lastCycle <= PAUSE_CYCLES;
    });
  }

  add(report: TrackReport, cycle: number, timeS: number): void {
    const chain = this.chainLeadingTo(report, cycle);
    chain.lastCycle = cycle;
    chain.last = chain.lastBySensor[report.sensor] = report;
    const flaw = flawOf(report);
    const isFrequent = !!chain.sound && cycle - chain.sound.toCycle <= USABLE.gapCycles;
    if (!flaw) chain.sound = extended(isFrequent ? chain.sound : undefined, cycle);
    if (isFrequent && chain.sound && chain.sound.sightings >= USABLE.sightings) {
      this.usable.add(chain.sound);
      chain.flawed = undefined;
    } else if (flaw || !isFrequent) {
      const goesOn = flaw || (chain.flawed && keepsBeat(chain.flawed, cycle));
      chain.flawed = extended(goesOn ? chain.flawed : undefined, cycle);
      this.countLost(chain.flawed, flaw ?? "sparse", report, timeS);
    }
  }

  private countLost(spell: Spell, flaw: Flaw, report: TrackReport, timeS: number): void {
    if (spell.sightings < LASTING.sightings || spell.toCycle - spell.fromCycle < LASTING.cycles)
      return;
    this.lost[flaw].add(spell);
    if (ttcOf(report) < REQUIRED_TTC_S.Warn) this.lostThreatS[flaw] ??= timeS;
  }

  /** The one that fits best, or else a new one. */
  private chainLeadingTo(report: TrackReport, cycle: number): Chain {
    const { chains } = this;
    let best: Chain | undefined;
    let leastMiss = 1;
    for (const chain of chains) {
      const miss = missOf(chain.last, report, cycle - chain.lastCycle);
      if (miss < leastMiss) [best, leastMiss] = [chain, miss];
    }
    if (best) return best;
    if (chains.length === MAX_CHAINS) chains.sort((a, b) => b.lastCycle - a.lastCycle).pop();
    best = { lastCycle: cycle, last: report, lastBySensor: {} };
    chains.push(best);
    return best;
  }
}

export function flawOf({ confidence, ageS = 0 }: TrackReport): Flaw | undefined {
  if (confidence < USABLE.confidence) return "faint";
  return ageS > USABLE.ageS ? "stale" : undefined;
}

function extended(spell: Spell | undefined, cycle: number): Spell {
  if (!spell) return { fromCycle: cycle, toCycle: cycle, sightings: 1 };
  if (cycle > spell.toCycle) spell.sightings++;
  spell.toCycle = cycle;
  return spell;
}

/** A slow sensor reports at a steady beat. Clutter that happens to line up does not. */
function keepsBeat({ fromCycle, toCycle, sightings }: Spell, cycle: number): boolean {
  const beatCycles = (toCycle - fromCycle) / (sightings - 1);
  return sightings === 1 || Math.abs(cycle - toCycle - beatCycles) <= 1 + 0.1 * beatCycles;
}

/** How far a report is from where an earlier one was heading. A camera's noise explains up to 1. */
function missOf(then: TrackReport, now: TrackReport, gapCycles: number): number {
  if (gapCycles > PAUSE_CYCLES) return Infinity;
  const { rangeM, rangeRateMps } = then;
  const gapS = toSeconds(gapCycles);
  const expectedM = Math.max(0, rangeM + ((rangeRateMps + now.rangeRateMps) / 2) * gapS);
  // Across a long gap a wide gate would string ghosts together.
  const gateM = gapCycles > USABLE.gapCycles ? 2 + 0.02 * rangeM : 6 + 0.1 * rangeM;
  return Math.max(
    Math.abs(now.rangeM - expectedM) / gateM,
    Math.abs(now.rangeRateMps - rangeRateMps) / (5 + 0.1 * rangeM + 5 * gapS),
  );
}
