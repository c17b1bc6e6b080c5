import type { Inbox } from "../check/inbox.js";
import type { Reading } from "../check/reading.js";
import { Symptoms } from "../check/symptoms.js";
import { CYCLE_S } from "../types.js";
import { Track, type Context } from "./track.js";

/** Follows one channel's reports, and never sees the other's: predict, associate, update, end, start. */
export class Tracker {
  /** Oldest first. */
  readonly tracks: Track[] = [];
  readonly symptoms = new Symptoms();

  constructor(
    readonly inbox: Inbox,
    private readonly context: Context,
  ) {}

  step(cycle: number): void {
    const { tracks, inbox } = this;
    const { readings, count } = inbox;
    for (let i = 0; i < tracks.length; i++) tracks[i].predict();
    // The usual cycle needs no matching: one reading fits the one track, which is not frozen.
    const lone = count === 1 && tracks.length === 1 ? tracks[0] : undefined;
    if (lone?.repeats === 0 && lone.misfit(readings[0]) < 1) lone.observe(readings[0]);
    else if (count + tracks.length > 0) this.match(inbox, cycle);
    inbox.count = 0;
  }

  private match({ readings, count }: Inbox, cycle: number): void {
    const { tracks, context } = this;
    const { coastCycles, dropoutCycles } = context.settings;
    for (let i = 0; i < count; i++) this.offer(readings[i]);
    let kept = 0;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      if (track.claim === undefined) {
        if (count > 0) track.overlook();
      } else if (!track.observe(track.claim)) this.symptoms.show("frozen", cycle);
      track.claim = undefined;
      track.claimCost = Infinity;
      const lastsCycles = track.confirmed ? coastCycles : dropoutCycles;
      if (track.silentCycles <= lastsCycles) tracks[kept++] = track;
    }
    while (tracks.length > kept) tracks.pop();
    for (let i = 0; i < count; i++)
      if (!readings[i].isClaimed) tracks.push(new Track(readings[i], context));
  }

  /** A reading goes to the track that it fits best, by motion alone, unless that has a better one. */
  private offer(reading: Reading): void {
    const { tracks } = this;
    const gate = this.context.settings.gateSd ** 2;
    let best: Track | undefined;
    let bestCost = Infinity;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      // Most tracks are ruled out by how far the reading is from their last, which is quick.
      const { rangeRateMps, rr } = track.motion;
      const movedM = Math.abs(rangeRateMps) * track.silentCycles * CYCLE_S;
      const apartM = Math.abs(reading.rangeM - track.lastRangeM) - movedM;
      if (apartM > 0 && apartM * apartM > 2 * gate * (rr + reading.gateRangeM2)) continue;
      const misfit = track.misfit(reading);
      // Confirmed tracks come first: a new track's wide uncertainty makes everything look near it.
      const cost = track.confirmed ? misfit : misfit + 1;
      if (misfit >= 1 || cost >= bestCost || cost >= track.claimCost) continue;
      best = track;
      bestCost = cost;
    }
    if (best === undefined) return;
    const displaced = best.claim;
    best.claim = reading;
    best.claimCost = bestCost;
    reading.isClaimed = true;
    if (displaced === undefined) return;
    // It tries its next best. That ends, since each turn lowers one track's cost.
    displaced.isClaimed = false;
    this.offer(displaced);
  }
}
