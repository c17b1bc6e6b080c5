import { byUrgency } from "./intake.js";
import type { Track } from "./track.js";
import { severity } from "./types.js";

/** Kept apart, so that a storm of ghosts cannot push out a confirmed track, nor traffic a new one. */
export const MAX_CONFIRMED_TRACKS = 32;
export const MAX_TENTATIVE_TRACKS = 64;

/** Tracks this alike are one object, and would otherwise split its reports between them. */
const TWIN_RANGE_M = 1;
const TWIN_RATE_MPS = 1;

/** The tracks worth keeping: not ended, not a twin of another, and within the bounds. */
export function prune(tracks: Track[]): Track[] {
  let kept = 0;
  for (const track of tracks) {
    if (!track.hasEnded() && !mergeIntoTwin(track, tracks, kept)) tracks[kept++] = track;
  }
  while (tracks.length > kept) tracks.pop();
  return kept > MAX_CONFIRMED_TRACKS ? mostUrgent(tracks) : tracks;
}

/** Looks among the first `count` tracks, which are older. The older twin takes over the alert. */
function mergeIntoTwin(track: Track, tracks: readonly Track[], count: number): boolean {
  for (let i = 0; i < count; i++) {
    const older = tracks[i];
    if (!areTwins(older, track)) continue;
    if (severity(track.alert.decision) > severity(older.alert.decision)) {
      Object.assign(older.alert, track.alert);
    }
    return true;
  }
  return false;
}

/** A track only gives way to one that is as well established and as recently seen. */
function areTwins(older: Track, newer: Track): boolean {
  return (
    Math.abs(older.motion.rangeM - newer.motion.rangeM) < TWIN_RANGE_M &&
    Math.abs(older.motion.rangeRateMps - newer.motion.rangeRateMps) < TWIN_RATE_MPS &&
    (older.confirmed || !newer.confirmed) &&
    older.silentCycles <= newer.silentCycles
  );
}

function mostUrgent(tracks: readonly Track[]): Track[] {
  const ranked = tracks.toSorted((a, b) => byUrgency(a.motion, b.motion));
  return [
    ...ranked.filter((track) => track.confirmed).slice(0, MAX_CONFIRMED_TRACKS),
    ...ranked.filter((track) => !track.confirmed).slice(0, MAX_TENTATIVE_TRACKS),
  ].sort((a, b) => a.id - b.id);
}
