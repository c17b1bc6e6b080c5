import type { Inbox } from "./inbox.js";
import type { Reading } from "./reading.js";
import type { Track } from "./track.js";

/**
 * Offers a reading to the nearest track that has no better one, by motion alone. A reading that is
 * displaced tries its next best, so the pairs end up as if the closest had been matched first.
 * Returns the reading left without a track, if any.
 */
export function offer(
  offered: Reading,
  inbox: Inbox,
  tracks: readonly Track[],
  gateSd: number,
): Reading | undefined {
  const gate = gateSd * gateSd;
  let reading: Reading | undefined = offered;
  // Ends, because each turn lowers one track's cost.
  while (reading !== undefined) {
    let best: Track | undefined;
    let bestCost = Infinity;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      const distance = track.distanceSquared(reading, inbox);
      // Confirmed tracks come first: a new track's wide uncertainty makes everything look near it.
      const cost = track.confirmed ? distance : distance + gate;
      if (distance < gate && cost < bestCost && cost < track.claimCost) {
        best = track;
        bestCost = cost;
      }
    }
    if (best === undefined) return reading;
    const displaced: Reading | undefined = best.claim;
    best.claim = reading;
    best.claimCost = bestCost;
    reading = displaced;
  }
  return undefined;
}
