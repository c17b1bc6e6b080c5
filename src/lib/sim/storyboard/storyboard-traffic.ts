import type { Car } from "../road/car.js";
import type { Traffic } from "../motion/traffic.js";
import { RoadObject } from "../road/road-object.js";
import { TICKS_PER_S } from "../units.js";
import { Body } from "./body.js";
import { TriggerWatch } from "./conditions.js";
import { PlayingPart } from "./playing-part.js";
import { stretchAt } from "./road.js";
import type { Stage } from "./stage.js";
import type { Storyboard } from "./storyboard.js";

/** After this long with nothing moved, the scripts count as ended, though events may still start. */
const IDLE_S = 60;
/** An event that is due by the clock is waited for, if a run can last that long. */
const MAX_DUE_S = 500;

/** Objects that follow a storyboard, whose triggers may depend on what the car does. */
export class StoryboardTraffic implements Traffic {
  readonly objects: RoadObject[];
  readonly lateral = true;

  private readonly stage: Stage;
  private readonly parts: PlayingPart[] = [];
  private readonly stopWatch: TriggerWatch;
  private stoppedS = Infinity;
  /** The latest time that an event is known to have been due. */
  private dueS = 0;

  constructor({ road, entities, variables, parts, stop }: Storyboard) {
    const bodies = entities.map((entity) => new Body(entity, road));
    this.stage = {
      timeS: 0,
      bodies,
      variables: [...variables],
      progress: [],
      parts: this.parts,
      seenS: new Map(),
      movedS: 0,
    };
    this.objects = entities.slice(1).map((entity) => new RoadObject(entity));
    for (const part of parts) this.parts.push(new PlayingPart(part, this.stage));
    this.stopWatch = new TriggerWatch(stop, this.stage);
    for (const part of this.parts) part.wake();
    this.direct();
    this.placeObjects();
  }

  get endS(): number {
    const { timeS, movedS } = this.stage;
    const endS =
      this.stoppedS <= timeS
        ? Math.max(this.stoppedS, movedS)
        : Math.max(this.dueS, movedS + IDLE_S);
    return endS < timeS ? endS : Infinity;
  }

  get remarks(): string[] {
    return this.stage.bodies.flatMap(({ caps }) => caps);
  }

  moveTo(tick: number, car: Car): void {
    const timeS = tick / TICKS_PER_S;
    const { stage } = this;
    const { bodies } = stage;
    stage.timeS = timeS;
    bodies[0].speedMps = car.speedMps;
    bodies[0].advance(car.stepM);
    for (let i = 1; i < bodies.length; i++) if (bodies[i].tick()) stage.movedS = timeS;
    if (this.stoppedS > timeS) this.direct();
    this.placeObjects();
  }

  private direct(): void {
    const { timeS, movedS } = this.stage;
    for (const part of this.parts) part.tick();
    if (this.stopWatch.fires()) this.stoppedS = timeS;

    // Looked for only in the second in which the scripts would otherwise end.
    if (Math.abs(timeS - Math.max(this.dueS, movedS + IDLE_S)) > 0.5) return;
    const duesS = this.parts.flatMap((part) => part.duesS).filter((dueS) => dueS <= MAX_DUE_S);
    this.dueS = Math.max(this.dueS, ...duesS);
  }

  /** From the road's coordinates to those of the line that the car follows. */
  private placeObjects(): void {
    const { bodies } = this.stage;
    const car = bodies[0];
    const lineM = car.tM + car.shape.centreLeftM;
    const stretch = stretchAt(car.road, lineM);
    const frontM = car.shape.centreAheadM + car.shape.lengthM / 2;
    for (let i = 1; i < bodies.length; i++) {
      const body = bodies[i];
      const object = this.objects[i - 1];
      const { centreAheadM, centreLeftM, lengthM } = body.shape;
      const scale = stretch / body.stretch;
      object.gapM = (body.sM - car.sM) * stretch + centreAheadM - lengthM / 2 - frontM;
      object.lateralM = body.tM + centreLeftM - lineM;
      object.speedMps = body.forwardMps * scale;
      object.accelMps2 = body.accelMps2 * scale;
      object.lateralMps = body.lateralMps;
    }
  }
}
