import type { Decision } from "../guardian/types.js";
import { Car, TICKS_PER_CYCLE, type CarSettings, type Driver } from "./road/car.js";
import { CAR_BOX, type Box, type Encounter } from "./motion/script.js";
import { blocks, isBehind, projectedContactS } from "./road/projection.js";
import { ScriptedTraffic } from "./motion/scripted-traffic.js";
import { StoryboardTraffic } from "./storyboard/storyboard-traffic.js";
import { hides, type Target } from "./road/view.js";
import { MIN_CLOSING_MPS, trueTtcS } from "./road/time-to-contact.js";
import { TimelineTraffic } from "./motion/timeline.js";
import type { RoadObject, Traffic } from "./road/road-object.js";
import { CYCLES_PER_S } from "./units.js";

export const TICKS_PER_S = TICKS_PER_CYCLE * CYCLES_PER_S;

export function trafficOf(encounter: Encounter): Traffic {
  if ("timeline" in encounter) return new TimelineTraffic(encounter.timeline);
  if ("storyboard" in encounter) return new StoryboardTraffic(encounter.storyboard);
  return new ScriptedTraffic(encounter);
}

/** The ground truth of a run: a car, and a list of objects around it. */
export class World {
  readonly car: Car;
  readonly carBox: Box;
  readonly curvaturePerM: number;
  readonly traffic: Traffic;
  readonly targets: readonly Target[];

  /** The nearest object in the car's path. */
  lead: RoadObject | undefined = undefined;
  /** To the lead: 0 in contact, and infinite when there is none. */
  gapM = Infinity;
  /** Checked every tick. */
  leastGapM = Infinity;

  private ticks = 0;

  constructor(encounter: Encounter, car: CarSettings, driver?: Driver) {
    this.car = new Car(encounter.egoSpeedMps, car, driver);
    this.carBox = encounter.egoBox ?? CAR_BOX;
    this.curvaturePerM = encounter.curvaturePerM ?? 0;
    this.traffic = trafficOf(encounter);
    this.targets = this.traffic.objects.map(({ target }) => target);
    this.findLead();
  }

  get timeS(): number {
    return this.ticks / TICKS_PER_S;
  }

  /** Moves on by one cycle in which the car obeys `decision`, or as far as contact. */
  advance(decision: Decision, askedMps2?: number): void {
    const { car } = this;
    for (let tick = 0; tick < TICKS_PER_CYCLE && this.gapM > 0; tick++) {
      const beforeM = car.travelledM;
      car.tick(decision, askedMps2);
      this.moveTraffic(1, car.travelledM - beforeM);
    }
  }

  /** Moves on by one cycle in which the car heeds nothing, not even contact. */
  advanceOpenLoop(): void {
    this.moveTraffic(TICKS_PER_CYCLE, 0);
  }

  /** Brings `targets` up to date. The sensors need that once a cycle, not once a tick. */
  look(): void {
    const { objects } = this.traffic;
    for (const object of objects) this.place(object);
    if (objects.length > 1) hideBehindOthers(objects);
  }

  closingMps(object: RoadObject): number {
    return this.car.speedMps - object.speedMps;
  }

  /** Over all that is in the path, since a lead that is leaving may hide a stopped car. */
  leastTtcS(): number {
    let leastS = Infinity;
    for (const object of this.traffic.objects) {
      if (!this.isInPath(object)) continue;
      leastS = Math.min(leastS, trueTtcS(Math.max(0, object.gapM), this.closingMps(object)));
    }
    return leastS;
  }

  /** Projected, for a car that keeps its present speed, as a released one does. */
  timeToContactS(object: RoadObject): number {
    return object.present ? projectedContactS(object, this.car.speedMps, this.carBox) : Infinity;
  }

  /** Whether the car is still catching up with the object, in whatever lane. */
  approaches(object: RoadObject): boolean {
    const ahead = object.present && !isBehind(object, object.gapM, this.carBox);
    return ahead && this.closingMps(object) > MIN_CLOSING_MPS;
  }

  isInPath(object: RoadObject): boolean {
    const { carBox } = this;
    return blocks(object, object.lateralM, carBox) && !isBehind(object, object.gapM, carBox);
  }

  private moveTraffic(ticks: number, carMovedM: number): void {
    this.ticks += ticks;
    this.traffic.moveTo(this.timeS, carMovedM, this.car);
    this.findLead();
  }

  private findLead(): void {
    let lead: RoadObject | undefined;
    for (const object of this.traffic.objects) {
      if (this.isInPath(object) && (!lead || object.gapM < lead.gapM)) lead = object;
    }
    this.lead = lead;
    this.gapM = lead ? Math.max(0, lead.gapM) : Infinity;
    if (this.gapM < this.leastGapM) this.leastGapM = this.gapM;
  }

  private place(object: RoadObject): void {
    const { target } = object;
    target.exposed = object.present;
    target.rangeM = object === this.lead ? this.gapM : object.gapM;
    target.lateralM = object.lateralM;
    target.closingMps = this.closingMps(object);
    if (this.curvaturePerM !== 0) turnWithBend(object, this.curvaturePerM);
  }
}

/** From the road's coordinates to the car's, which on a bend turn with it. */
function turnWithBend({ target, lateralM, lateralMps }: RoadObject, curvaturePerM: number): void {
  const angleRad = curvaturePerM * target.rangeM;
  const [sin, cos] = [Math.sin(angleRad), Math.cos(angleRad)];
  const radiusM = 1 / curvaturePerM - lateralM;
  target.exposed &&= Math.abs(angleRad) < Math.PI;
  target.rangeM = radiusM * sin;
  target.lateralM = 1 / curvaturePerM - radiusM * cos;
  target.closingMps = target.closingMps * curvaturePerM * radiusM * cos + lateralMps * sin;
}

function hideBehindOthers(objects: readonly RoadObject[]): void {
  for (const { target } of objects) {
    target.exposed &&= !objects.some((near) => near.present && hides(near.target, target));
  }
}
