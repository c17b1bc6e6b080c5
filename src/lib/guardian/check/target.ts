import type { Track } from "../track/track.js";

/** One object, as a rule is shown it. It is reused. */
export class Target {
  radar: Track | undefined = undefined;
  camera: Track | undefined = undefined;
  /** The leader's, unless the other channel has it plainly nearer. */
  rangeM = NaN;
  /** The other channel's track, if it agrees with the placer. */
  secondPlacer: Track | undefined = undefined;

  /** The track that gives its motion, and the one that gives its lateral position. */
  constructor(
    public leader: Track,
    public placer = leader,
  ) {}

  get isCoasting(): boolean {
    return this.radar?.silentCycles !== 0 && this.camera?.silentCycles !== 0;
  }

  /** Two channels show a new object's drift sooner than one. Each counts by the other's variance. */
  get driftMps(): number {
    const { driftMps, driftM2ps2 } = this.placer.lateral;
    if (!this.secondPlacer) return driftMps;
    const other = this.secondPlacer.lateral;
    return driftMps + ((other.driftMps - driftMps) * driftM2ps2) / (driftM2ps2 + other.driftM2ps2);
  }
}
