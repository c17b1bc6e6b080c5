import { CrossCheck } from "./check/cross-check.js";
import { EgoMotion } from "./check/ego-motion.js";
import { GyroCheck } from "./check/gyro-check.js";
import { Inbox } from "./check/inbox.js";
import { defectOf } from "./check/reading.js";
import type { GuardianSettings } from "./settings.js";
import { Path } from "./track/path.js";
import { Tracker } from "./track/tracker.js";
import type { EgoState, SensorStatus, TrackReport } from "./types.js";

/** All that a rule may know: the checked inputs, and the tracks made of them. It knows nothing of alerts. */
export class Scene {
  readonly ego = new EgoMotion();
  readonly path = new Path();
  readonly radar: Tracker;
  readonly camera: Tracker;
  readonly gyroCheck = new GyroCheck();
  readonly crossCheck: CrossCheck;
  cycle = 0;
  nextTrackId = 1;
  malformedReports = 0;
  private cameraClaim: unknown = undefined;

  constructor(readonly settings: GuardianSettings) {
    this.radar = new Tracker(new Inbox(false, settings), this);
    this.camera = new Tracker(new Inbox(true, settings), this);
    this.crossCheck = new CrossCheck(this.radar, this.camera, settings);
  }

  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): void {
    const cycle = ++this.cycle;
    this.cameraClaim = status?.camera;
    if (ego !== undefined || this.ego.known) {
      this.ego.update(ego);
      this.path.update(this.ego, this.gyroCheck.offsetRadps);
    }
    if (Array.isArray(reports)) this.receive(reports);
    else this.malformedReports++;
    this.radar.step(cycle);
    this.camera.step(cycle);
    this.crossCheck.update(cycle);
    if (this.ego.hasYawRate && this.ego.speedMps > 0)
      this.gyroCheck.update(this.crossCheck.targets);
  }

  /** Whether the camera claims to work or, making no claim, is following something. */
  cameraWorks(): boolean {
    const { cameraClaim, camera, cycle } = this;
    if (cameraClaim === "blind" || camera.symptoms.lasts("frozen", cycle)) return false;
    return cameraClaim === "ok" || camera.tracks.some(({ confirmed }) => confirmed);
  }

  private receive(reports: readonly TrackReport[]): void {
    for (let i = 0; i < reports.length; i++) {
      const report = reports[i];
      if (defectOf(report) !== undefined) this.malformedReports++;
      else if (report.confidence < this.settings.minConfidence) continue;
      else (report.sensor === "radar" ? this.radar : this.camera).inbox.add(report);
    }
  }
}
