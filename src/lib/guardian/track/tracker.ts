import type { Inbox } from "../check/inbox.js";
import type { Reading } from "../check/reading.js";
import { Symptoms } from "../check/symptoms.js";
import { CYCLE_S } from "../types.js";
import { Track, type Context } from "./track.js";

/** Follows what one channel reports, and knows nothing of the other: predict, associate, update, end, start. */
export class Tracker {
  /** Oldest first. */
  readonly tracks: Track[] = [];
  readonly symptoms = new Symptoms();

  constructor(
    readonly inbox: Inbox,
    private readonly context: Context,
  ) {}

  step(cycle: number): void {
    const { tracks, inbox, context } = this;
    const { readings, count } = inbox;
    const { coastCycles, dropoutCycles } = context.settings;
    for (let i = 0; i < tracks.length; i++) tracks[i].predict();
    for (let i = 0; i < count; i++) this.offer(readings[i]);
    for (let i = tracks.length - 1; i >= 0; i--) {
      const track = tracks[i];
      if (track.claim === undefined) {
        if (count > 0) track.overlook();
      } else if (!track.observe(track.claim)) this.symptoms.show("frozen", cycle);
      if (track.silentCycles > (track.confirmed ? coastCycles : dropoutCycles)) tracks.splice(i, 1);
    }
    for (let i = 0; i < count; i++) {
      if (!readings[i].isClaimed) tracks.push(new Track(readings[i], context));
    }
    inbox.count = 0;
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
      const distance = track.distanceSquared(reading);
      // Confirmed tracks come first: a new track's wide uncertainty makes everything look near it.
      const cost = track.confirmed ? distance : distance + gate;
      if (distance >= gate || cost >= bestCost || cost >= track.claimCost) continue;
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
