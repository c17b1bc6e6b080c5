/** The shape of a lane change, after `done` of a `whole` that is in any unit. */
interface Curve {
  /** The share of the way across. */
  progress(done: number, whole: number): number;
  /** The lateral speed, as a share of its peak. */
  pace(done: number, whole: number): number;
  /** The peak lateral speed over the mean. */
  peak: number;
}

const CURVES = {
  sinusoidal: {
    progress: (done, whole) => (1 - Math.cos((Math.PI * done) / whole)) / 2,
    pace: (done, whole) => Math.sin((Math.PI * done) / whole),
    peak: Math.PI / 2,
  },
  cubic: {
    progress: (done, whole) => (done / whole) ** 2 * (3 - (2 * done) / whole),
    pace: (done, whole) => 4 * (done / whole) * (1 - done / whole),
    peak: 1.5,
  },
  linear: { progress: (done, whole) => done / whole, pace: () => 1, peak: 1 },
} satisfies Record<string, Curve>;

export type CurveName = keyof typeof CURVES;

/** The way from one lateral place to another. A script or a storyboard says how far along it is. */
export class LaneChange {
  readonly curve: Curve;

  constructor(
    readonly fromM: number,
    readonly toM: number,
    curve: CurveName = "sinusoidal",
  ) {
    this.curve = CURVES[curve];
  }

  durationS(peakLateralMps: number): number {
    return (this.curve.peak * Math.abs(this.toM - this.fromM)) / peakLateralMps;
  }

  lateralM(done: number, whole: number): number {
    return this.fromM + (this.toM - this.fromM) * this.curve.progress(done, whole);
  }
}
