import { offer } from "./associate.js";
import { EgoMotion } from "./ego-motion.js";
import type { Reading } from "./filter.js";
import { defectOf, Inbox } from "./intake.js";
import { prune } from "./prune.js";
import type { GuardianSettings } from "./settings.js";
import { Track } from "./track.js";
import type { EgoState, TrackReport } from "./types.js";

/** Turns each cycle's reports into tracks: predict, associate, update, start, confirm, end. */
export class Tracker {
  /** Oldest first. */
  tracks: Track[] = [];
  readonly ego = new EgoMotion();
  malformedReports = 0;
  readonly radar: Inbox;
  readonly camera: Inbox;

  private readonly unmatched: Reading[] = [];
  private nextTrackId = 1;

  constructor(private readonly settings: GuardianSettings) {
    this.radar = new Inbox("radar", settings.radarRangeSdM, settings.radarRateSdMps);
    this.camera = new Inbox("camera", settings.cameraRangeSdM, settings.cameraRateSdMps);
  }

  step(reports: readonly TrackReport[], ego: EgoState | undefined): void {
    this.ego.update(ego);
    this.receive(reports);
    for (const track of this.tracks) track.predict(this.ego.accelMps2);
    if (this.radar.count > 0) this.absorb(this.radar);
    if (this.camera.count > 0) this.absorb(this.camera);
    for (const track of this.tracks) if (!track.confirmed) track.confirmIfCorroborated();
    this.tracks = prune(this.tracks);
  }

  private receive(reports: readonly TrackReport[]): void {
    this.radar.count = 0;
    this.camera.count = 0;
    if (!Array.isArray(reports)) {
      this.malformedReports++;
      return;
    }
    for (const report of reports as readonly TrackReport[]) {
      if (defectOf(report) !== undefined) this.malformedReports++;
      else if (report.confidence < this.settings.minConfidence) continue;
      else (report.sensor === "radar" ? this.radar : this.camera).add(report);
    }
  }

  /** Each track takes at most one reading from a channel. The rest start tracks of their own. */
  private absorb(inbox: Inbox): void {
    const { sensor, readings, count, noise } = inbox;
    const { tracks, unmatched, settings } = this;
    let unmatchedCount = 0;
    for (let i = 0; i < count; i++) {
      const left = offer(readings[i], noise, tracks, settings.gateSd);
      if (left !== undefined) unmatched[unmatchedCount++] = left;
    }
    let frozen = false;
    for (const track of tracks) {
      if (track.claim === undefined) continue;
      if (!track.observe(sensor, track.claim, noise)) frozen = true;
      track.claim = undefined;
      track.claimCost = Infinity;
    }
    inbox.noteFrozen(frozen);
    for (let i = 0; i < unmatchedCount; i++) {
      tracks.push(new Track(this.nextTrackId++, sensor, unmatched[i], noise, settings));
    }
  }
}
