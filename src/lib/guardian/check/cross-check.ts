// Holds the two channels' tracks against each other, and settles whose word counts for what.
import type { GuardianSettings } from "../settings.js";
import type { Track } from "../track/track.js";
import type { Tracker } from "../track/tracker.js";
import { beyondNoise } from "./noise.js";
import { Target } from "./target.js";

// How far apart two views of one object may be: so much, and so much more for each metre of range.
/** Even with one channel out by a third in range, or by 3° in bearing. */
const SAME_RANGE_M = { near: 3, perM: 0.37 };
const SAME_RATE_MPS = { near: 5, perM: 0.15 };
const SAME_LATERAL_M = { near: 1.2, perM: 0.06 };
/** With both sound. A camera infers range from an image, and a radar is poor at bearing. */
const SOUND_RANGE_M = { near: 0.6, perM: 0.07 };
const SOUND_LATERAL_M = { near: 0.5, perM: 0.02 };
/** A radar is blamed once it shows this share of the slide. Its drift is slow to build up. */
const RADAR_SLIDE_SHARE = 0.25;

const at = (apart: { near: number; perM: number }, rangeM: number): number =>
  apart.near + apart.perM * rangeM;

export class CrossCheck {
  /** One for each confirmed object. */
  readonly targets: Target[] = [];
  private count = 0;
  private cycle = 0;

  constructor(
    private readonly radar: Tracker,
    private readonly camera: Tracker,
    private readonly settings: GuardianSettings,
  ) {}

  update(cycle: number): void {
    const radars = this.radar.tracks;
    const cameras = this.camera.tracks;
    this.cycle = cycle;
    this.count = 0;
    for (let i = 0; i < cameras.length; i++) {
      const camera = cameras[i];
      const radar = this.partnerOf(camera);
      if (radar !== undefined) this.pair(radar, camera);
      else if (camera.confirmed) this.add(camera, undefined, camera);
    }
    for (let i = 0; i < radars.length; i++) {
      const radar = radars[i];
      if (radar.confirmed && radar.pairedCycle !== cycle) this.add(radar, radar, undefined);
    }
    while (this.targets.length > this.count) this.targets.pop();
  }

  private add(leader: Track, radar?: Track, camera?: Track): Target {
    if (this.count === this.targets.length) this.targets.push(new Target(leader));
    const target = this.targets[this.count++];
    target.radar = radar;
    target.camera = camera;
    target.leader = target.placer = leader;
    target.secondPlacer = undefined;
    target.rangeM = leader.motion.rangeM;
    return target;
  }

  /** The radar's track that fits best, if both have lasted longer than a brief ghost. */
  private partnerOf(camera: Track): Track | undefined {
    const { tracks } = this.radar;
    const { agreedSightings } = this.settings;
    const { motion, lateral } = camera;
    let best: Track | undefined;
    let least = Infinity;
    for (let i = 0; i < tracks.length && camera.sightings >= agreedSightings; i++) {
      const radar = tracks[i];
      const rangeM = (motion.rangeM + radar.motion.rangeM) / 2;
      const inRange = Math.abs(motion.rangeM - radar.motion.rangeM) / at(SAME_RANGE_M, rangeM);
      if (inRange >= 1 || radar.sightings < agreedSightings) continue;
      // A rate that fails its own check says nothing of which object it is.
      const hasRates = !camera.rateCheck.fails && !radar.rateCheck.fails;
      const apartMps = hasRates ? motion.rangeRateMps - radar.motion.rangeRateMps : 0;
      const apartM =
        lateral.known && radar.lateral.known ? lateral.lateralM - radar.lateral.lateralM : 0;
      const inRate = Math.abs(apartMps) / at(SAME_RATE_MPS, rangeM);
      const aside = Math.abs(apartM) / at(SAME_LATERAL_M, rangeM);
      if (inRate >= 1 || aside >= 1 || inRange + inRate + aside >= least) continue;
      best = radar;
      least = inRange + inRate + aside;
    }
    return best;
  }

  /** The radar measures motion best, unless it fails and the camera does not. The camera places objects best. */
  private pair(radar: Track, camera: Track): void {
    radar.pairWith(camera, this.cycle);
    camera.pairWith(radar, this.cycle);
    const radarFails = this.fails(radar, camera, this.radar);
    const cameraFails = this.fails(camera, radar, this.camera);
    const target = this.add(radarFails && !cameraFails ? camera : radar, radar, camera);
    if (!radarFails && !cameraFails && camera.sightings >= this.settings.loneSightings) {
      // Nothing tells which of two ranges is wrong, as when a channel is late, so the nearer is taken.
      const nearerM = target.rangeM - camera.motion.rangeM;
      const noiseM = at(SOUND_RANGE_M, target.rangeM);
      if (nearerM > noiseM) target.rangeM -= beyondNoise(nearerM, noiseM);
      if (Math.abs(nearerM) > 2 * noiseM) this.dispute();
    }
    target.placer = camera.lateral.known ? camera : radar;
    if (!camera.lateral.known || !radar.lateral.known) return;
    const apartM = camera.lateral.lateralM - radar.lateral.lateralM;
    if (Math.abs(apartM) <= at(SOUND_LATERAL_M, radar.motion.rangeM)) target.secondPlacer = radar;
    else target.placer = this.placerOf(radar, camera, apartM);
  }

  /** It has lost the object, contradicts itself, or repeats a steady gap while the other has news. */
  private fails(track: Track, other: Track, { symptoms }: Tracker): boolean {
    const { dropoutCycles, blindZoneM } = this.settings;
    const isFrozen = track.repeats > dropoutCycles && other.repeats === 0;
    if (!isFrozen && !track.rateCheck.fails) return track.silentCycles > dropoutCycles;
    // Close up every sensor's numbers stray, and that is no symptom.
    if (other.motion.rangeM > blindZoneM)
      symptoms.show(isFrozen ? "frozen" : "inconsistent", this.cycle);
    return true;
  }

  /** Which of two channels that disagree to believe. In one that is askew, objects seem to slide sideways as they near. */
  private placerOf(radar: Track, camera: Track, apartM: number): Track {
    const { rangeM, rangeRateMps } = radar.motion;
    const { lateralM, driftMps, driftM2ps2 } = camera.lateral;
    const slideMps = (apartM / rangeM) * rangeRateMps;
    const cameraSlides = Math.abs(driftMps - slideMps) < Math.abs(driftMps);
    const radarSlides = radar.lateral.driftMps / -slideMps > RADAR_SLIDE_SHARE;
    if (slideMps * slideMps > driftM2ps2 && (cameraSlides || radarSlides)) {
      (cameraSlides ? this.camera : this.radar).symptoms.show("misaligned", this.cycle);
      return cameraSlides ? radar : camera;
    }
    // If neither does, they may be two objects, so the one that is more in the way is taken.
    this.dispute();
    return Math.abs(lateralM) < Math.abs(radar.lateral.lateralM) ? camera : radar;
  }

  private dispute(): void {
    this.radar.symptoms.show("disputed", this.cycle);
    this.camera.symptoms.show("disputed", this.cycle);
  }
}
