import { laneChangesOf, type Start, type TimedLaneChange } from "../motion/script.js";
import { distanceAt, type SpeedProfile } from "../motion/speed-profile.js";
import type { ObjectView } from "./view.js";

/** A place and a direction on the ground. */
interface Pose {
  xM: number;
  yM: number;
  headingRad: number;
}

/** The middle of the lane is worked out this often, and slopes are taken over this much. */
const STEP_M = 1;

/** A road that winds, and the car's own way along it, both by the distance that the car has come. */
export class Route {
  private readonly curvatures: SpeedProfile;
  private readonly laneChanges: TimedLaneChange[];
  private readonly middle: Pose[] = [{ xM: 0, yM: 0, headingRad: 0 }];

  /** None is needed by a car that keeps to the middle of one constant bend. */
  static of(start: Start): Route | undefined {
    return (start.curvatures ?? start.weave ?? start.egoLaneChanges) && new Route(start);
  }

  private constructor(private readonly start: Start) {
    this.curvatures = start.curvatures ?? [[0, start.curvaturePerM ?? 0]];
    this.laneChanges = laneChangesOf({ laneChanges: start.egoLaneChanges });
  }

  /** Of the car, from the middle of its first lane. A car that has braked moves across more slowly. */
  lateralM(alongM: number): number {
    const { egoSpeedMps, weave } = this.start;
    if (egoSpeedMps === 0) return 0;
    const timeS = alongM / egoSpeedMps;
    const weaveM = weave ? weave.amplitudeM * Math.sin((2 * Math.PI * timeS) / weave.periodS) : 0;
    const change = this.laneChanges.findLast(({ startS }) => startS < timeS);
    if (!change) return weaveM;
    const { way, startS, endS } = change;
    return weaveM + (timeS < endS ? way.lateralM(timeS - startS, endS - startS) : way.toM);
  }

  /** Of the car's own path. */
  curvaturePerM(alongM: number): number {
    return slopeOf((atM) => this.carAt(atM).headingRad, alongM);
  }

  /** From the lane's coordinates to those of a car that has come `alongM`. */
  turn(views: readonly ObjectView[], alongM: number, speedMps: number): void {
    const car = this.carAt(alongM);
    const yawRateRadps = speedMps * this.curvaturePerM(alongM);
    const groundMps = speedMps * this.stretchAt(alongM, this.lateralM(alongM));
    const carMps = groundMps / Math.cos(car.headingRad - this.headingAt(alongM));
    for (const view of views) {
      const { speedMps: laneMps, lateralM, lateralMps } = view.object;
      const atM = alongM + view.rangeM;
      const { xM, yM, headingRad } = seenFrom(car, this.poseAt(atM, lateralM));
      const forwardMps = laneMps * this.stretchAt(atM, lateralM);
      const awayMps = forwardMps * Math.cos(headingRad) - lateralMps * Math.sin(headingRad);
      view.exposed &&= Math.abs(headingRad) < Math.PI;
      view.rangeM = xM;
      view.lateralM = yM;
      view.closingMps = carMps - awayMps - yawRateRadps * yM;
    }
  }

  /** A point in the middle of the first lane, as a car that has come `alongM` sees it. */
  laneAhead(alongM: number, aheadM: number): [rangeM: number, lateralM: number] {
    const { xM, yM } = seenFrom(this.carAt(alongM), this.poseAt(alongM + aheadM, 0));
    return [xM, yM];
  }

  private carAt(alongM: number): Pose {
    const pose = this.poseAt(alongM, this.lateralM(alongM));
    pose.headingRad += Math.atan(slopeOf((atM) => this.lateralM(atM), alongM));
    return pose;
  }

  /** Heading is to curvature as distance is to speed. */
  private headingAt(alongM: number): number {
    return alongM < 0 ? alongM * this.curvatures[0][1] : distanceAt(this.curvatures, alongM);
  }

  /** Metres of ground for each metre of the lane's middle, this far to its left. */
  private stretchAt(alongM: number, lateralM: number): number {
    return 1 - lateralM * slopeOf((atM) => this.headingAt(atM), alongM);
  }

  private poseAt(alongM: number, lateralM: number): Pose {
    const { middle } = this;
    const steps = Math.max(0, Math.floor(alongM / STEP_M));
    for (let i = middle.length; i <= steps; i++) middle.push(this.onFrom(i - 1, i * STEP_M));
    const pose = this.onFrom(steps, alongM);
    pose.xM -= lateralM * Math.sin(pose.headingRad);
    pose.yM += lateralM * Math.cos(pose.headingRad);
    return pose;
  }

  private onFrom(step: number, toM: number): Pose {
    const from = this.middle[step];
    const [lengthM, headingRad] = [toM - step * STEP_M, this.headingAt(toM)];
    const meanRad = (from.headingRad + headingRad) / 2;
    const xM = from.xM + lengthM * Math.cos(meanRad);
    return { xM, yM: from.yM + lengthM * Math.sin(meanRad), headingRad };
  }
}

const slopeOf = (valueAt: (alongM: number) => number, alongM: number): number =>
  (valueAt(alongM + STEP_M / 2) - valueAt(alongM - STEP_M / 2)) / STEP_M;

function seenFrom(car: Pose, { xM, yM, headingRad }: Pose): Pose {
  const [cos, sin] = [Math.cos(car.headingRad), Math.sin(car.headingRad)];
  return {
    xM: (xM - car.xM) * cos + (yM - car.yM) * sin,
    yM: (yM - car.yM) * cos - (xM - car.xM) * sin,
    headingRad: headingRad - car.headingRad,
  };
}
