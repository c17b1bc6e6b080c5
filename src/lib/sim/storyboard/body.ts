import { TICK_S } from "../units.js";
import { stretchAt, type Road } from "./road.js";
import type { Entity, Performance, Shape } from "./storyboard.js";

/** A change of speed or of lane that takes time. */
export interface Change {
  state: "running" | "ended" | "stopped";
  /** Moves on by a tick. Returns whether it got anywhere, which at a rate of 0 it never does. */
  tick(body: Body): boolean;
}

const LIMITS = {
  speedMps: ["maxSpeed", "m/s"],
  accelMps2: ["maxAcceleration", "m/s²"],
  decelMps2: ["maxDeceleration", "m/s²"],
};

/** An entity as it moves. Its box stays parallel to the road. */
export class Body {
  readonly shape: Shape;
  /** A sentence for each limit of its performance that has held it back. */
  readonly caps: string[];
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
    private readonly entity: Entity,
    readonly road: Road,
  ) {
    this.shape = entity;
    this.caps = [...(entity.caps ?? [])];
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

  capped(limit: keyof Performance, asked: number): number {
    const { name, performance } = this.entity;
    const most = performance?.[limit] ?? Infinity;
    if (asked > most + 1e-9) {
      const [attribute, unit] = LIMITS[limit];
      const cap = `The Performance of ${name} held it to its ${attribute} of ${Number(most.toFixed(2))} ${unit}, below what the scenario asks.`;
      if (!this.caps.includes(cap)) this.caps.push(cap);
    }
    return Math.min(most, asked);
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
