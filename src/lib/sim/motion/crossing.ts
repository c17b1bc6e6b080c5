import { LANE_WIDTH_M } from "../road/road-object.js";
import { distanceAt, SpeedFollower, type SpeedProfile } from "./speed-profile.js";

/** A way across the road, timed by the clock alone. One who would have to start before 0 s is under way by then. */
export interface Crossing {
  speedMps: number;
  /** The distance in which that speed is reached, evenly, from rest. */
  runUpM: number;
  /** Where it is at that time, if it does not stop. */
  atLateralM: number;
  atS: number;
  stop?: { lateralM: number; overM: number };
}

/** Plays a crossing forwards in time. */
export class CrossingPath {
  /** When it has stopped, or is a lane beyond its mark and the middle of the car's lane. */
  readonly endS: number;
  lateralM = NaN;
  lateralMps = NaN;

  private readonly direction: number;
  private readonly speeds: SpeedProfile;
  private readonly follower: SpeedFollower;

  /** @param fromM Where it waits. */
  constructor(
    private readonly fromM: number,
    { speedMps, runUpM, atLateralM, atS, stop }: Crossing,
  ) {
    this.direction = Math.sign(atLateralM - fromM);
    const passesS = (lateralM: number): number =>
      atS + (this.direction * (lateralM - atLateralM)) / speedMps;
    // An even change of speed takes twice as long as its distance would at full speed.
    const rampAt = (lateralM: number, overM: number, from: number, to: number): SpeedProfile => [
      [passesS(lateralM) - overM / speedMps, from],
      [passesS(lateralM) + overM / speedMps, to],
    ];
    const stopping = stop ? rampAt(stop.lateralM, stop.overM, speedMps, 0) : [];
    this.speeds = [...rampAt(fromM, runUpM, 0, speedMps), ...stopping];
    this.follower = new SpeedFollower(this.speeds);
    this.endS = stopping.at(-1)?.[0] ?? Math.max(atS, passesS(0)) + LANE_WIDTH_M / speedMps;
  }

  moveTo(timeS: number): void {
    this.follower.moveTo(timeS);
    this.lateralM = this.fromM + this.direction * distanceAt(this.speeds, timeS);
    this.lateralMps = this.direction * this.follower.speedMps;
  }
}
