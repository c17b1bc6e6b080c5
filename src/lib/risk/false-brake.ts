// What a false Brake would have cost, had the recorded car obeyed it.
import type { Decision } from "../guardian/types.js";
import { Car, type CarSettings } from "../sim/road/car.js";
import { GRAVITY_MPS2, TICK_S, TICKS_PER_CYCLE, toKph } from "../sim/units.js";

export const HEADWAYS_S = [1, 2];
/** UN R157's careful and competent driver. */
const CAREFUL_DRIVER = { reactionS: 1.15, rampS: 0.6, decelMps2: 0.774 * GRAVITY_MPS2 };

export const FALSE_BRAKE_ASSUMPTION =
  "Each Brake is played through the car model from the recorded speed. The recorded car never slowed, so the arbiter may have held on for longer than it would have, and these are upper estimates. The follower is UN R157's careful driver, at the same speed: 1.15 s after our car starts to slow, they build up to 0.774 g over 0.6 s.";

export interface FollowerOutcome {
  headwayS: number;
  /** 0 with contact. */
  leastGapM: number;
  /** The closing speed at contact. Null with none. */
  impactKph: number | null;
}

export interface BrakeCost {
  speedLostKph: number;
  followers: FollowerOutcome[];
}

/** Plays the demands of one episode through the car, with a follower behind it. */
export class FalseBrake {
  private readonly car: Car;
  private readonly followers: FollowerOutcome[];
  /** At any headway the follower drives alike. */
  private followerMps: number;
  private closedM = 0;
  private sinceSlowingS = 0;

  constructor(
    readonly startMps: number,
    settings: CarSettings,
  ) {
    this.car = new Car(startMps, settings);
    this.followerMps = startMps;
    this.followers = HEADWAYS_S.map((headwayS) => ({
      headwayS,
      leastGapM: headwayS * startMps,
      impactKph: null,
    }));
  }

  get hasStopped(): boolean {
    return this.car.speedMps === 0;
  }

  /** Moves on by one cycle. */
  obey(decision: Decision, askedMps2: number): void {
    this.car.obey(decision, askedMps2);
    for (let tick = 0; tick < TICKS_PER_CYCLE; tick++) this.tick();
  }

  /** Lets go, and plays on until the brake has followed and the speeds match. */
  end(): BrakeCost {
    const { car } = this;
    car.obey("NoAction");
    for (let timeS = 0; timeS <= car.settings.deadTimeS + TICK_S; timeS += TICK_S) this.tick();
    while (car.accelMps2 < 0 || this.followerMps > car.speedMps) this.tick();
    return { speedLostKph: toKph(this.startMps - car.speedMps), followers: this.followers };
  }

  private tick(): void {
    const { car, followerMps: beforeMps, startMps } = this;
    const { reactionS, rampS, decelMps2 } = CAREFUL_DRIVER;
    car.tick();
    if (car.speedMps === startMps) return;
    this.sinceSlowingS += TICK_S;
    const pedal = Math.min(1, Math.max(0, (this.sinceSlowingS - TICK_S / 2 - reactionS) / rampS));
    this.followerMps = Math.max(car.speedMps, beforeMps - pedal * decelMps2 * TICK_S);
    this.closedM += ((beforeMps + this.followerMps) / 2) * TICK_S - car.stepM;
    for (const follower of this.followers) {
      follower.leastGapM = Math.max(0, follower.headwayS * startMps - this.closedM);
      if (follower.leastGapM === 0) follower.impactKph ??= toKph(this.followerMps - car.speedMps);
    }
  }
}
