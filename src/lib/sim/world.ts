import type { Decision } from "../guardian/types.js";
import { trafficOf, type Encounter } from "./encounter.js";
import type { Traffic } from "./motion/traffic.js";
import { Car, type CarSettings, type Driver } from "./road/car.js";
import { blocks, isBehind, sideTouched, type CarBox, type CarSide } from "./road/contact.js";
import { projectedContactS } from "./road/projection.js";
import { CAR_BOX, type RoadObject } from "./road/road-object.js";
import { Route } from "./road/route.js";
import { MIN_CLOSING_MPS, trueTtcS } from "./road/time-to-contact.js";
import {
  hideBehindOthers,
  turnWithBend,
  viewOf,
  type ObjectView,
  type Scene,
} from "./road/view.js";
import { TICKS_PER_CYCLE, TICKS_PER_S } from "./units.js";

export interface Contact {
  object: RoadObject;
  side: CarSide;
  closingMps: number;
}

/** The ground truth of a run: a car, and a list of objects around it. */
export class World {
  readonly car: Car;
  readonly carBox: CarBox;
  readonly traffic: Traffic;
  readonly objects: readonly RoadObject[];

  /** The nearest object in the car's path. */
  lead: RoadObject | undefined = undefined;
  /** To the lead: 0 in contact, and infinite when there is none. */
  gapM = Infinity;
  /** Checked every tick. */
  leastGapM = Infinity;

  private readonly bendPerM: number;
  private readonly route: Route | undefined;
  private tick = 0;

  constructor(encounter: Encounter, car: CarSettings, driver?: Driver) {
    this.car = new Car(encounter.egoSpeedMps, car, driver);
    const { widthM, lengthM } = encounter.egoBox ?? CAR_BOX;
    this.carBox = { widthM, lengthM, lateralM: 0 };
    this.bendPerM = encounter.curvaturePerM ?? 0;
    this.route = Route.of(encounter);
    this.traffic = trafficOf(encounter);
    this.objects = this.traffic.objects;
    this.findLead();
  }

  get timeS(): number {
    return this.tick / TICKS_PER_S;
  }

  get yawRateRadps(): number {
    const { speedMps, travelledM } = this.car;
    return speedMps * (this.route?.curvaturePerM(travelledM) ?? this.bendPerM);
  }

  /** Whether lateral positions are part of the encounter, so that any sensors report them. */
  get isLateral(): boolean {
    return this.traffic.lateral || this.route !== undefined;
  }

  get contact(): Contact | undefined {
    const { lead: object } = this;
    if (!object || this.gapM > 0) return undefined;
    const closingMps = this.closingMps(object);
    return { object, closingMps, side: sideTouched(object, closingMps, this.carBox) };
  }

  /** What has happened that a reader of the result should know, in sentences. */
  get remarks(): string[] {
    const hits = this.objects
      .filter((object) => object.hitFromBehind)
      .map(
        ({ name }) =>
          `${name} ran into the car from behind and was taken off the road; that counts as no contact.`,
      );
    return [...(this.traffic.remarks ?? []), ...hits];
  }

  /** Moves on by one cycle in which the car obeys `decision`, or as far as contact. */
  advance(decision: Decision, askedMps2?: number): void {
    const { car, traffic, route } = this;
    car.obey(decision, askedMps2);
    for (let ticks = 0; ticks < TICKS_PER_CYCLE && this.gapM > 0; ticks++) {
      car.tick();
      if (route !== undefined) this.carBox.lateralM = route.lateralM(car.travelledM);
      traffic.moveTo(++this.tick, car);
      this.findLead();
    }
  }

  /** Moves on by one cycle in which the car heeds nothing, not even contact. */
  advanceOpenLoop(): void {
    this.traffic.moveTo((this.tick += TICKS_PER_CYCLE), this.car);
    this.findLead();
  }

  /** Takes a new world to a cycle with no braking, given the gaps that such a run had by then. */
  coastTo(cycle: number, gapsM: readonly number[]): void {
    if (!this.traffic.skipTo || this.route || this.objects.some((object) => !object.hasBeenAhead)) {
      for (let done = 0; done < cycle; done++) this.advance("NoAction");
      return;
    }
    this.tick = cycle * TICKS_PER_CYCLE;
    this.traffic.skipTo(this.tick, gapsM);
    this.findLead();
  }

  /** The objects as seen from the car. The sensors need that once a cycle, not once a tick. */
  look(): Scene {
    const { objects, bendPerM, route } = this;
    const { travelledM, speedMps } = this.car;
    const views = new Array<ObjectView>(objects.length);
    let lead: ObjectView | undefined;
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i];
      const isLead = object === this.lead;
      views[i] = viewOf(object, isLead ? this.gapM : object.gapM, this.closingMps(object));
      if (bendPerM !== 0 && !route) turnWithBend(views[i], bendPerM);
      if (isLead) lead = views[i];
    }
    route?.turn(views, travelledM, speedMps);
    if (views.length > 1) hideBehindOthers(views);
    return { views, lead, laneAhead: route?.laneAhead.bind(route, travelledM) };
  }

  closingMps(object: RoadObject): number {
    return this.car.speedMps - object.speedMps;
  }

  /** Over all that is in the path, since a lead that is leaving may hide a stopped car. */
  leastTtcS(): number {
    let leastS = Infinity;
    for (const object of this.objects) {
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

  /** One that touches the car at the start is left there, so that its scenario is refused. */
  private watchFollower(object: RoadObject): void {
    if (object.gapM > 0) object.hasBeenAhead = true;
    else if (
      this.tick > 0 &&
      this.isInPath(object) &&
      sideTouched(object, this.closingMps(object), this.carBox) === "rear"
    ) {
      object.hitFromBehind = true;
      object.present = false;
    }
  }

  private findLead(): void {
    const { objects } = this;
    let lead: RoadObject | undefined;
    let gapM = Infinity;
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i];
      if (object.hasBeenAhead === false) this.watchFollower(object);
      if (object.gapM >= gapM || !this.isInPath(object)) continue;
      lead = object;
      gapM = object.gapM;
    }
    this.lead = lead;
    this.gapM = gapM > 0 ? gapM : 0;
    if (gapM < this.leastGapM) this.leastGapM = this.gapM;
  }
}
