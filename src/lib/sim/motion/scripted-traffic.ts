import { TICK_S } from "../road/car.js";
import {
  laneChangeEndsS,
  scriptEndS,
  type ObjectScript,
  type ScriptedEncounter,
} from "./script.js";
import { SpeedFollower } from "./speed-profile.js";
import { RoadObject, type Traffic } from "../road/road-object.js";

/** One object's way through its script. */
class Actor {
  readonly object: RoadObject;
  private readonly speeds: SpeedFollower;
  private readonly appearsS: number;
  private readonly leavesS: number;
  private readonly changeEndsS: number[];

  constructor(
    private readonly script: ObjectScript,
    private readonly curvaturePerM: number,
  ) {
    this.object = new RoadObject(script);
    this.object.present = false;
    this.object.gapM = script.gapM;
    this.object.lateralM = script.lateralM ?? 0;
    this.speeds = new SpeedFollower(script.speeds);
    this.appearsS = script.appearsS ?? 0;
    this.leavesS = script.leavesS ?? Infinity;
    this.changeEndsS = laneChangeEndsS(script);
    this.moveTo(0, 0);
  }

  moveTo(timeS: number, carMovedM: number): void {
    const { object, speeds } = this;
    const beforeMps = object.speedMps;
    speeds.moveTo(timeS);
    if (this.changeEndsS.length > 0) this.steer(timeS);
    // On the inside of a bend, the same speed covers more of the car's lane.
    const stretch = 1 / (1 - this.curvaturePerM * object.lateralM);
    object.speedMps = speeds.speedMps * stretch;
    object.accelMps2 = speeds.accelMps2 * stretch;
    const movedM = ((beforeMps + object.speedMps) / 2) * TICK_S;
    if (object.present) object.gapM = object.gapM + movedM - carMovedM;
    object.present = timeS >= this.appearsS && timeS < this.leavesS;
  }

  private steer(timeS: number): void {
    const { object, changeEndsS } = this;
    const { lateralM = 0, laneChanges = [] } = this.script;
    object.lateralM = lateralM;
    object.lateralMps = 0;
    for (let i = 0; i < laneChanges.length && timeS > laneChanges[i].startS; i++) {
      const { startS, toLateralM, peakLateralMps } = laneChanges[i];
      if (timeS >= changeEndsS[i]) {
        object.lateralM = toLateralM;
        continue;
      }
      const phase = (Math.PI * (timeS - startS)) / (changeEndsS[i] - startS);
      const distanceM = toLateralM - object.lateralM;
      object.lateralM += (distanceM * (1 - Math.cos(phase))) / 2;
      object.lateralMps = Math.sign(distanceM) * peakLateralMps * Math.sin(phase);
    }
  }
}

/** Objects that keep to their scripts, whatever the car does. */
export class ScriptedTraffic implements Traffic {
  readonly objects: RoadObject[];
  readonly lateral: boolean;
  readonly endS: number;
  private readonly actors: Actor[];

  constructor({ objects: scripts, untilS = 0, curvaturePerM = 0 }: ScriptedEncounter) {
    this.actors = scripts.map((script) => new Actor(script, curvaturePerM));
    this.objects = this.actors.map(({ object }) => object);
    this.lateral =
      curvaturePerM !== 0 ||
      scripts.some(({ lateralM, laneChanges }) => (lateralM ?? laneChanges) !== undefined);
    this.endS = Math.max(untilS, ...scripts.map(scriptEndS));
  }

  moveTo(timeS: number, carMovedM: number): void {
    for (const actor of this.actors) actor.moveTo(timeS, carMovedM);
  }
}
