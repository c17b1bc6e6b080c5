import { offer } from "./associate.js";
import { EgoMotion } from "./ego-motion.js";
import { Inbox } from "./inbox.js";
import { prune } from "./prune.js";
import { defectOf, type Reading } from "./reading.js";
import type { GuardianSettings } from "./settings.js";
import { Track } from "./track.js";
import { CYCLE_S, type EgoState, type SensorStatus, type TrackReport } from "./types.js";

/** No sensor's steps in range are coarser, so a reading that claims to have moved this far has. */
const FROZEN_TRAVEL_M = 0.5;
/** A camera's errors last about three times as long as a radar's. */
const CAMERA_PERSISTENCE = 3;
/** A stray return farther to the side than this cannot start a track in the path. */
const NEAR_PATH_M = 2;

/** Turns each cycle's reports into tracks: predict, associate, update, start, confirm, end. */
export class Tracker {
  /** Oldest first. */
  readonly tracks: Track[] = [];
  readonly ego = new EgoMotion();
  malformedReports = 0;
  readonly radar: Inbox;
  readonly camera: Inbox;
  private cameraClaim: unknown = undefined;

  private readonly spare: Track[] = [];
  private readonly unmatched: Reading[] = [];
  private nextTrackId = 1;

  constructor(private readonly settings: GuardianSettings) {
    this.radar = new Inbox("radar", {
      rangeM2: settings.radarRangeSdM ** 2,
      rateM2ps2: settings.radarRateSdMps ** 2,
      bearingSdRad: settings.radarBearingSdRad,
      persistence: 1,
    });
    this.camera = new Inbox("camera", {
      rangeM2: settings.cameraRangeSdM ** 2,
      rateM2ps2: settings.cameraRateSdMps ** 2,
      bearingSdRad: settings.cameraBearingSdRad,
      persistence: CAMERA_PERSISTENCE,
    });
  }

  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): void {
    const { tracks } = this;
    this.ego.update(ego);
    this.cameraClaim = status?.camera;
    this.receive(reports);
    if (tracks.length + this.radar.count + this.camera.count === 0) return;
    for (let i = 0; i < tracks.length; i++) tracks[i].predict();
    if (this.radar.count > 0) this.absorb(this.radar);
    if (this.camera.count > 0) this.absorb(this.camera);
    const first = tracks[0];
    const settled =
      tracks.length === 1 && first.confirmed && first.seenByCamera && first.silentCycles === 0;
    if (settled) return;
    for (let i = 0; i < tracks.length; i++) tracks[i].corroborate(this.radar, this.camera);
    prune(tracks, this.spare);
  }

  /** Whether the camera claims to work or, making no claim, is following something. */
  cameraWorks(): boolean {
    if (this.cameraClaim === "blind" || this.camera.looksFrozen) return false;
    if (this.cameraClaim === "ok") return true;
    for (const { confirmed, seenByCamera, camera } of this.tracks) {
      if (confirmed && seenByCamera && camera.staleCycles <= this.settings.coastCycles) return true;
    }
    return false;
  }

  private receive(reports: readonly TrackReport[]): void {
    if (!Array.isArray(reports)) {
      this.malformedReports++;
      return;
    }
    for (let i = 0; i < reports.length; i++) {
      const report = reports[i] as TrackReport;
      if (defectOf(report) !== undefined) this.malformedReports++;
      else if (report.confidence < this.settings.minConfidence) continue;
      else (report.sensor === "radar" ? this.radar : this.camera).add(report);
    }
  }

  /** Each track takes at most one reading from a channel. The rest start tracks of their own. */
  private absorb(inbox: Inbox): void {
    if (inbox.count > 1 || this.tracks.length !== 1 || !this.absorbAlone(inbox)) this.match(inbox);
  }

  /** A shortcut for the usual cycle, in which one fresh reading fits the one track. */
  private absorbAlone(inbox: Inbox): boolean {
    const reading = inbox.readings[0];
    const track = this.tracks[0];
    const { gateSd } = this.settings;
    if (reading.repeats > 0 || track.distanceSquared(reading, inbox) >= gateSd * gateSd)
      return false;
    track.observe(reading, inbox);
    inbox.close(false, 0);
    return true;
  }

  private match(inbox: Inbox): void {
    const { tracks, unmatched } = this;
    let unmatchedCount = 0;
    let frozenCount = 0;
    for (let i = 0; i < inbox.count; i++) {
      const reading = inbox.readings[i];
      if (this.isFrozen(reading)) {
        frozenCount++;
        continue;
      }
      const left = offer(reading, inbox, tracks, this.settings.gateSd);
      if (left !== undefined) unmatched[unmatchedCount++] = left;
    }
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      if (track.claim === undefined) {
        if (!track.confirmed) track.sightingsBy(inbox).miss();
      } else if (!track.observe(track.claim, inbox)) frozenCount++;
      track.claim = undefined;
      track.claimCost = Infinity;
    }
    let strays = 0;
    for (let i = 0; i < unmatchedCount; i++) {
      if (!(Math.abs(unmatched[i].lateralM) > NEAR_PATH_M)) strays++;
      const track = this.spare.pop() ?? new Track(this.ego, this.settings);
      track.start(this.nextTrackId++, unmatched[i], inbox);
      tracks.push(track);
    }
    inbox.close(frozenCount > 0, strays);
  }

  /** A reading that claims to move and does not. At contact that is honest. */
  private isFrozen({ repeats, rangeM, rangeRateMps }: Reading): boolean {
    if (repeats === 0 || rangeM === 0) return false;
    const speedMps = Math.abs(rangeRateMps);
    return speedMps > this.settings.frozenRateMps || speedMps * repeats * CYCLE_S > FROZEN_TRAVEL_M;
  }
}
