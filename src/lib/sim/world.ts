import type { Decision } from "../guardian/types.js";
import { Car, TICK_S, TICKS_PER_CYCLE, type CarSettings, type Driver } from "./car.js";
import type { Encounter } from "./encounter.js";
import { LeadMotion } from "./lead-motion.js";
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
  private readonly leadMotion: LeadMotion;
  private readonly appearsS: number;
  private readonly leavesS: number;
  private ticks = 0;

  constructor(encounter: Encounter, car: CarSettings, driver?: Driver) {
    this.car = new Car(encounter.egoSpeedMps, car, driver);
    this.leadMotion = new LeadMotion(encounter.leadSpeeds);
    this.appearsS = encounter.leadAppearsS ?? 0;
    this.leavesS = encounter.leadLeavesS ?? Infinity;
    this.truth.rangeM = encounter.gapM;
    this.moveLead(0);
  }

  /** Null while the road is empty. The object is reused from cycle to cycle. */
  get lead(): Lead | null {
    return this.leadInPath ? this.truth : null;
  }

  /** For a car that keeps its present speed, as a released one does. */
  get timeToContactS(): number {
    if (!this.leadInPath) return Infinity;
    const { speedMps, accelMps2 } = this.leadMotion;
    return timeToContactS(this.truth.rangeM, this.car.speedMps, speedMps, -accelMps2);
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
    const { leadMotion, truth } = this;
    const timeS = this.ticks / TICKS_PER_S;
    const beforeMps = leadMotion.speedMps;
    leadMotion.moveTo(timeS);
    const leadMovedM = ((beforeMps + leadMotion.speedMps) / 2) * TICK_S;
    if (this.leadInPath) truth.rangeM = Math.max(0, truth.rangeM + leadMovedM - carMovedM);
    truth.closingMps = this.car.speedMps - leadMotion.speedMps;
    this.leadInPath = timeS >= this.appearsS && timeS < this.leavesS;
    if (this.leadInPath && truth.rangeM < this.leastGapM) this.leastGapM = truth.rangeM;
  }
}
