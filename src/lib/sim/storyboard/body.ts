import { TICK_S } from "../units.js";
import { stretchAt, type Road } from "./road.js";
import type { Entity, Performance, Shape } from "./storyboard.js";

/** A change of speed or of lane that takes time. */
export interface Change {
  state: "running" | "ended" | "stopped";
  /** Moves on by a tick. Returns whether it got anywhere, which at a rate of 0 it never does. */
  tick(body: Body): boolean;
}

const UNLIMITED: Performance = { speedMps: Infinity, accelMps2: Infinity, decelMps2: Infinity };

/** An entity as it moves. Its box stays parallel to the road. */
export class Body {
  readonly shape: Shape;
  readonly performance: Performance;
  sM = 0;
  tM = 0;
  /** Along its own path. */
  speedMps = 0;
  accelMps2 = 0;
  lateralMps = 0;
  travelledM = 0;
  /** How long it has been at rest, or NaN while it moves. */
  standstillS = NaN;

  speedChange: Change | undefined = undefined;
  laneChange: Change | undefined = undefined;

  constructor(
    entity: Entity,
    readonly road: Road,
  ) {
    this.shape = entity;
    this.performance = entity.performance ?? UNLIMITED;
    this.sM = entity.sM;
    this.tM = entity.tM;
    this.speedMps = entity.speedMps;
    if (entity.speedMps === 0) this.standstillS = 0;
  }

  /** What a lane change leaves of its speed. */
  get forwardMps(): number {
    const { speedMps, lateralMps } = this;
    if (lateralMps === 0) return speedMps;
    return Math.sign(speedMps) * Math.sqrt(Math.max(0, speedMps ** 2 - lateralMps ** 2));
  }

  get stretch(): number {
    return stretchAt(this.road, this.tM);
  }

  /** Moves on by a tick. Returns whether a change was under way. */
  tick(): boolean {
    const beforeMps = this.forwardMps;
    const changedSpeed = this.speedChange?.tick(this) ?? false;
    const changedLane = this.laneChange?.tick(this) ?? false;
    this.advance(((beforeMps + this.forwardMps) / 2) * TICK_S);
    return changedSpeed || changedLane;
  }

  /** Covers one tick's ground. */
  advance(forwardM: number): void {
    this.sM += forwardM / this.stretch;
    this.travelledM += Math.abs(forwardM);
    if (this.speedMps !== 0) this.standstillS = NaN;
    else this.standstillS = Number.isNaN(this.standstillS) ? 0 : this.standstillS + TICK_S;
  }

  holdSpeed(why: "ended" | "stopped"): void {
    if (this.speedChange) this.speedChange.state = why;
    this.speedChange = undefined;
    this.accelMps2 = 0;
  }

  holdLine(why: "ended" | "stopped"): void {
    if (this.laneChange) this.laneChange.state = why;
    this.laneChange = undefined;
    this.lateralMps = 0;
  }
}
