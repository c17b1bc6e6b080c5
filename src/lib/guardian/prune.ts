import { byUrgency, type Placed } from "./reading.js";
import type { Track } from "./track.js";
import { severity } from "./types.js";

/** Kept apart, so that a storm of ghosts cannot push out a confirmed track, nor traffic a new one. */
export const MAX_CONFIRMED_TRACKS = 64;
export const MAX_TENTATIVE_TRACKS = 64;

/** Tracks this alike are one object, and would otherwise split its reports between them. */
const TWIN_M = 1;
const TWIN_RATE_MPS = 1;
/** A camera works range out from an image, and can be out by this share of it. */
const CAMERA_SCALE_ERROR = 0.3;
const SAME_LANE_M = 1.5;
const GHOST_CYCLES = 2;

/** Moves to `spare` the tracks that have ended, that double another, or that are past the bounds. */
export function prune(tracks: Track[], spare: Track[]): void {
  for (let i = tracks.length - 1; i >= 0; i--) {
    const track = tracks[i];
    if (track.hasEnded() || (tracks.length > 1 && mergeIntoAnother(track, tracks)))
      remove(track, tracks, spare);
  }
  if (tracks.length > MAX_CONFIRMED_TRACKS) {
    limit(true, MAX_CONFIRMED_TRACKS, tracks, spare);
    limit(false, MAX_TENTATIVE_TRACKS, tracks, spare);
  }
}

function remove(track: Track, tracks: Track[], spare: Track[]): void {
  for (let i = tracks.indexOf(track) + 1; i < tracks.length; i++) tracks[i - 1] = tracks[i];
  tracks.pop();
  spare.push(track);
}

function mergeIntoAnother(track: Track, tracks: readonly Track[]): boolean {
  for (let i = 0; i < tracks.length; i++) {
    const other = tracks[i];
    if (isCameraView(track, other)) {
      other.camera.see();
      return true;
    }
    if (isTwin(track, other)) {
      if (severity(track.alert.decision) > severity(other.alert.decision)) {
        Object.assign(other.alert, track.alert);
      }
      return true;
    }
  }
  return false;
}

/** A track only gives way to an older one that is as well established and as recently seen. */
function isTwin(track: Track, older: Track): boolean {
  return (
    older.id < track.id &&
    Math.abs(older.motion.rangeM - track.motion.rangeM) < TWIN_M &&
    Math.abs(older.motion.rangeRateMps - track.motion.rangeRateMps) < TWIN_RATE_MPS &&
    apartM(track, older) < TWIN_M &&
    (older.confirmed || !track.confirmed) &&
    older.silentCycles <= track.silentCycles
  );
}

/**
 * Whether a track that only the camera has seen is its poor view of one that only the radar sees.
 * The radar measures what the camera infers, so it prevails while its own numbers add up.
 */
function isCameraView(track: Track, measured: Track): boolean {
  const { radar, camera, motion } = measured;
  return (
    // One that was sound before the radar's began is an object in its own right.
    (!track.confirmed || track.id > measured.id || track.camera.rateFaultMps !== 0) &&
    track.radar.count === 0 &&
    track.camera.silentCycles === 0 &&
    radar.count > GHOST_CYCLES &&
    camera.silentCycles > 0 &&
    radar.staleCycles <= 1 &&
    radar.rateFaultMps === 0 &&
    Math.abs(track.motion.rangeM - motion.rangeM) < CAMERA_SCALE_ERROR * motion.rangeM + TWIN_M &&
    apartM(track, measured) < SAME_LANE_M
  );
}

function apartM({ lateral: a }: Track, { lateral: b }: Track): number {
  return a.known && b.known ? Math.abs(a.lateralM - b.lateralM) : 0;
}

function limit(confirmed: boolean, most: number, tracks: Track[], spare: Track[]): void {
  const ranked = tracks
    .filter((track) => track.confirmed === confirmed)
    .sort((a, b) => byUrgency(placeOf(a), placeOf(b)));
  for (const track of ranked.slice(most)) remove(track, tracks, spare);
}

function placeOf({ motion, lateral }: Track): Placed {
  const { rangeM, rangeRateMps } = motion;
  return { rangeM, rangeRateMps, lateralM: lateral.known ? lateral.lateralM : NaN };
}
