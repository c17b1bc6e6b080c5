import type { Decision } from "../guardian/types.js";
import { Car, TICKS_PER_CYCLE, type CarSettings, type Driver } from "./car.js";
import { accelAt, speedAt, type Encounter } from "./encounter.js";
import { LEAD_CONFIDENCE, type Lead } from "./sensors.js";
import { timeToContactS } from "./time-to-contact.js";
import { CYCLES_PER_S } from "./units.js";

const TICKS_PER_S = TICKS_PER_CYCLE * CYCLES_PER_S;

/** The closed loop's ground truth: a car that obeys the arbiter, and a lead on its script. */
export class World {
  readonly car: Car;
  /** The least gap so far, checked every tick. */
  leastGapM = Infinity;

  private readonly truth: Lead = { rangeM: NaN, closingMps: NaN, confidence: LEAD_CONFIDENCE };
  private leadInPath = false;
  private leadSpeedMps = 0;
  private ticks = 0;

  constructor(
    private readonly encounter: Encounter,
    car: CarSettings,
    driver?: Driver,
  ) {
    this.car = new Car(encounter.egoSpeedMps, car, driver);
    this.moveLead(0);
  }

  /** Null while the road is empty. The object is reused from cycle to cycle. */
  get lead(): Lead | null {
    return this.leadInPath ? this.truth : null;
  }

  /** For a car that keeps its present speed, as a released one does. */
  get timeToContactS(): number {
    if (!this.leadInPath) return Infinity;
    const leadDecelMps2 = -accelAt(this.encounter.leadSpeeds, this.ticks / TICKS_PER_S);
    return timeToContactS(this.truth.rangeM, this.car.speedMps, this.leadSpeedMps, leadDecelMps2);
  }

  /** Moves on by one cycle, or as far as contact. */
  advance(decision: Decision): void {
    for (let tick = 0; tick < TICKS_PER_CYCLE && this.leastGapM > 0; tick++) {
      const beforeM = this.car.travelledM;
      this.car.tick(decision);
      this.ticks++;
      this.moveLead(this.car.travelledM - beforeM);
    }
  }

  private moveLead(carMovedM: number): void {
    const { encounter, truth } = this;
    const timeS = this.ticks / TICKS_PER_S;
    const speedMps = speedAt(encounter.leadSpeeds, timeS);
    const leadMovedM = (this.leadSpeedMps + speedMps) / 2 / TICKS_PER_S;
    truth.rangeM = this.leadInPath
      ? Math.max(0, truth.rangeM + leadMovedM - carMovedM)
      : encounter.gapM;
    truth.closingMps = this.car.speedMps - speedMps;
    this.leadSpeedMps = speedMps;
    this.leadInPath =
      timeS >= (encounter.leadAppearsS ?? 0) && timeS < (encounter.leadLeavesS ?? Infinity);
    if (this.leadInPath && truth.rangeM < this.leastGapM) this.leastGapM = truth.rangeM;
  }
}
