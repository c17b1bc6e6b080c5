import { askedDecelMps2, decisionOf } from "../arbiters/asking.js";
import type { Answer, EgoState } from "../guardian/types.js";
import {
  FalseBrake,
  HEADWAYS_S,
  type BrakeCost,
  type FollowerOutcome,
} from "../risk/false-brake.js";
import type { CarSettings } from "../sim/road/car.js";

/** Of one episode. */
export interface Braking {
  /** The most braking that it asked for. Null for Warn, and if any Brake asked for all that the car has. */
  decelMps2: number | null;
  /** Had the car obeyed. Null, and none, for Warn and for a Brake at no known speed. */
  speedLostKph: number | null;
  followers: FollowerOutcome[];
}

export const NO_BRAKING: Braking = { decelMps2: null, speedLostKph: null, followers: [] };

/** Of a log's Brake episodes at a known speed. */
export interface BrakeCosts {
  episodes: number;
  speedLostKph: number;
  mostSpeedLostKph: number;
  /** For each of the headways. */
  contacts: number[];
}

/** Works out what each episode's Brakes would have cost, and adds that up. */
export class BrakeMeter {
  readonly costs: BrakeCosts = {
    episodes: 0,
    speedLostKph: 0,
    mostSpeedLostKph: 0,
    contacts: HEADWAYS_S.map(() => 0),
  };

  private askedMps2 = 0;
  private stop: FalseBrake | undefined;
  private worst: BrakeCost | undefined;

  constructor(private readonly car: CarSettings) {}

  obey(answer: Answer, ego: EgoState | undefined): void {
    const decision = decisionOf(answer);
    if (decision === "Brake") this.askedMps2 = Math.max(this.askedMps2, askedDecelMps2(answer));
    if (decision === "Brake" && ego) {
      // A Brake at a crawl stops the model at once, but the recorded car may go on to gather speed.
      if (this.stop?.hasStopped && ego.speedMps > this.stop.startMps) this.endStop();
      this.stop ??= new FalseBrake(ego.speedMps, this.car);
    }
    this.stop?.obey(decision, askedDecelMps2(answer));
  }

  endEpisode(): Braking {
    this.endStop();
    const { askedMps2, worst, costs } = this;
    this.askedMps2 = 0;
    this.worst = undefined;
    if (worst) {
      costs.episodes++;
      costs.speedLostKph += worst.speedLostKph;
      costs.mostSpeedLostKph = Math.max(costs.mostSpeedLostKph, worst.speedLostKph);
      worst.followers.forEach(
        ({ impactKph }, at) => (costs.contacts[at] += Number(impactKph !== null)),
      );
    }
    return {
      ...NO_BRAKING,
      decelMps2: askedMps2 > 0 && askedMps2 < Infinity ? askedMps2 : null,
      ...worst,
    };
  }

  private endStop(): void {
    const cost = this.stop?.end();
    if (cost && cost.speedLostKph >= (this.worst?.speedLostKph ?? 0)) this.worst = cost;
    this.stop = undefined;
  }
}
