import { askedDecelMps2, decisionOf } from "../../arbiters/asking.js";
import type { Answer, EgoState, SensorStatus, TrackReport } from "../../guardian/types.js";
import { OPEN_LOOP_CYCLES } from "../../sim/motion/timeline.js";
import { EMPTY_SCENE, type Scene } from "../../sim/road/view.js";
import type { SensorModel } from "../../sim/sensors/model.js";
import { Sensors } from "../../sim/sensors/sensors.js";
import { Sight, type Sightings } from "../../sim/sensors/sight.js";
import { toSeconds } from "../../sim/units.js";
import type { World } from "../../sim/world.js";
import type { CycleSource } from "./loop.js";

/** A scenario's truth, seen through seeded sensors. */
abstract class Simulation implements CycleSource {
  readonly isRecorded = false;
  readonly givesLateral: boolean;
  index = -1;
  abstract readonly scene: Scene;
  readonly reports: readonly TrackReport[];
  readonly status: SensorStatus | undefined;
  ego: EgoState | undefined = undefined;

  constructor(
    private readonly name: string,
    private readonly seed: number,
    protected readonly sensors: Sensors,
  ) {
    this.givesLateral = sensors.givesLateral;
    this.reports = sensors.reports;
    this.status = sensors.status;
  }

  get timeS(): number {
    return toSeconds(this.index);
  }

  get firstGhost(): number {
    return this.sensors.realReports;
  }

  get runName(): string {
    return `scenario ${this.name}, seed ${this.seed}`;
  }

  get place(): string {
    return `${this.runName}, cycle ${Math.max(0, this.index)}`;
  }

  abstract next(answer: Answer): boolean;
}

/** The car obeys each answer. It never runs out of cycles. */
export class ClosedLoop extends Simulation {
  scene = EMPTY_SCENE;
  private readonly sight: Sight;

  constructor(
    name: string,
    seed: number,
    model: SensorModel,
    private readonly world: World,
  ) {
    super(name, seed, new Sensors(model, seed, world.isLateral));
    this.sight = new Sight(model);
  }

  next(answer: Answer): boolean {
    const { world, sensors } = this;
    if (++this.index > 0) world.advance(decisionOf(answer), askedDecelMps2(answer));
    const { speedMps, accelMps2 } = world.car;
    this.ego = sensors.givesLateral
      ? { speedMps, accelMps2, yawRateRadps: world.yawRateRadps }
      : { speedMps, accelMps2 };
    this.scene = world.look();
    sensors.observe(this.sight.next(this.scene.views));
    return true;
  }
}

/** All that no seed or answer can change in an open loop, cycle by cycle. */
export interface OpenLoopTruth {
  scenes: readonly Scene[];
  sightings: readonly Sightings[];
}

export function playOpenLoop(world: World, model: SensorModel): OpenLoopTruth {
  const scenes = [world.look()];
  while (scenes.length < OPEN_LOOP_CYCLES) {
    world.advanceOpenLoop();
    scenes.push(world.look());
  }
  const sight = new Sight(model);
  return { scenes, sightings: Array.from(scenes, ({ views }) => sight.next(views)) };
}

/** The car heeds nothing and tells nothing, so the world has been played beforehand. */
export class OpenLoop extends Simulation {
  constructor(
    name: string,
    seed: number,
    model: SensorModel,
    private readonly truth: OpenLoopTruth,
  ) {
    super(name, seed, new Sensors(model, seed));
  }

  get scene(): Scene {
    return this.truth.scenes[this.index];
  }

  next(): boolean {
    const { sightings } = this.truth;
    if (this.index + 1 === sightings.length) return false;
    this.sensors.observe(sightings[++this.index]);
    return true;
  }
}
