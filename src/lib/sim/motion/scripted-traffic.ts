import type { Car } from "../road/car.js";
import { RoadObject } from "../road/road-object.js";
import { TICK_S, TICKS_PER_S } from "../units.js";
import type { CrossingPath } from "./crossing.js";
import {
  crossingPathOf,
  laneChangesOf,
  scriptEndS,
  type ObjectScript,
  type ScriptedEncounter,
  type TimedLaneChange,
} from "./script.js";
import { SpeedFollower } from "./speed-profile.js";
import type { Traffic } from "./traffic.js";

/** One object's way through its script. */
class ScriptPlayer {
  readonly object: RoadObject;
  private readonly speeds: SpeedFollower;
  /** Those that are not yet over. */
  private readonly laneChanges: TimedLaneChange[];
  private readonly crossing: CrossingPath | undefined;
  private readonly appearsS: number;
  private readonly leavesS: number;
  /** Until this tick the script changes nothing, and need not be read. */
  private steadyUntilTick = 0;

  constructor(
    script: ObjectScript,
    private readonly curvaturePerM: number,
  ) {
    this.crossing = crossingPathOf(script);
    this.object = new RoadObject(script, this.crossing !== undefined);
    this.object.gapM = script.gapM;
    this.object.lateralM = script.lateralM ?? 0;
    this.speeds = new SpeedFollower(script.speeds);
    this.laneChanges = laneChangesOf(script);
    this.appearsS = script.appearsS ?? 0;
    this.leavesS = script.leavesS ?? Infinity;
    this.read(0);
  }

  moveTo(tick: number, car: Car): void {
    const { object } = this;
    const { present, speedMps: beforeMps } = object;
    if (tick >= this.steadyUntilTick) this.read(tick);
    if (present === false) return;
    object.gapM = object.gapM + ((beforeMps + object.speedMps) / 2) * TICK_S - car.stepM;
  }

  /** Sets all of the object's state but its gap, which depends on the car too. */
  read(tick: number): void {
    const { object, speeds, laneChanges, crossing, appearsS, leavesS, curvaturePerM } = this;
    const timeS = tick / TICKS_PER_S;
    speeds.moveTo(timeS);
    if (laneChanges.length > 0) this.steer(tick);
    else if (crossing) {
      crossing.moveTo(timeS);
      object.lateralM = crossing.lateralM;
      object.lateralMps = crossing.lateralMps;
    }
    // On the inside of a bend, the same speed covers more of the car's lane.
    const stretch = curvaturePerM === 0 ? 1 : 1 / (1 - curvaturePerM * object.lateralM);
    object.speedMps = speeds.speedMps * stretch;
    object.accelMps2 = speeds.accelMps2 * stretch;
    object.present = timeS >= appearsS && timeS < leavesS && !object.hitFromBehind;
    if (speeds.accelMps2 !== 0 || object.lateralMps !== 0 || crossing) return;

    const comesOrGoesS = timeS < appearsS ? appearsS : object.present ? leavesS : Infinity;
    const changesS = Math.min(speeds.nextS, laneChanges.at(0)?.startS ?? Infinity, comesOrGoesS);
    this.steadyUntilTick = Math.floor(changesS * TICKS_PER_S);
  }

  private steer(tick: number): void {
    const { object, laneChanges } = this;
    const timeS = tick / TICKS_PER_S;
    while (laneChanges.length > 0 && timeS > laneChanges[0].startS) {
      const { way, startS, endS, peakLateralMps } = laneChanges[0];
      if (timeS < endS) {
        const pace = way.curve.pace(timeS - startS, endS - startS);
        object.lateralM = way.lateralM(timeS - startS, endS - startS);
        object.lateralMps = Math.sign(way.toM - way.fromM) * peakLateralMps * pace;
        return;
      }
      object.lateralM = way.toM;
      object.lateralMps = 0;
      laneChanges.shift();
    }
  }
}

/** Objects that keep to their scripts, whatever the car does. */
export class ScriptedTraffic implements Traffic {
  readonly objects: RoadObject[] = [];
  readonly lateral: boolean;
  readonly endS: number;
  private readonly players: ScriptPlayer[] = [];

  constructor({
    objects: scripts,
    untilS = 0,
    curvaturePerM = 0,
    egoLaneChanges,
  }: ScriptedEncounter) {
    this.lateral = curvaturePerM !== 0;
    this.endS = Math.max(untilS, laneChangesOf({ laneChanges: egoLaneChanges }).at(-1)?.endS ?? 0);
    for (const script of scripts) {
      const player = new ScriptPlayer(script, curvaturePerM);
      this.players.push(player);
      this.objects.push(player.object);
      this.lateral ||= (script.lateralM ?? script.laneChanges ?? script.crossing) !== undefined;
      this.endS = Math.max(this.endS, scriptEndS(script));
    }
  }

  moveTo(tick: number, car: Car): void {
    const { players } = this;
    for (let i = 0; i < players.length; i++) players[i].moveTo(tick, car);
  }

  skipTo(tick: number, gapsM: readonly number[]): void {
    this.players.forEach((player, index) => {
      player.read(tick);
      player.object.gapM = gapsM[index];
    });
  }
}
