import { trafficOf, type Encounter } from "../encounter.js";
import { Random } from "../random.js";
import type { CarSettings, Driver } from "../road/car.js";
import type { Blindings } from "../sensors/model.js";
import type { Preset, SensorSettings } from "../sensors/settings.js";
import { DRAWS } from "./draws.js";

/** What a scenario from outside the acceptance table is judged on. expectations.ts defines each. */
export type Expectation =
  | "no-contact"
  | "no-avoidable-contact"
  | "no-alert"
  | "alert"
  | "no-brake"
  | "timely-brake"
  | "brake-by-1-s"
  | "warn-first"
  | "warning"
  | "warning-then-no-contact"
  | "warning-then-soft-impact"
  | "warning-by-1.7-s"
  | "brake-and-no-contact"
  | "brake-and-soft-impact"
  | "no-activation";

/** An encounter, how it is seen, and what is expected. Plain data, so that it can go to a worker. */
export interface Scenario {
  name: string;
  title: string;
  /** Fixed, or drawn afresh from each seed. */
  encounter: Encounter | keyof typeof DRAWS;
  /** The car ignores Brake, and tells the arbiter nothing of itself. */
  openLoop?: boolean;
  driver?: Driver;
  /** Used unless the bench names one. The default is `basic`. */
  preset?: Preset;
  /** These changes go over the bench's, for this scenario alone. */
  sensors?: Partial<SensorSettings>;
  car?: Partial<CarSettings>;
  /** Unlike a fault, this takes the channel out of the sensor model, as released seeds expect. */
  blind?: Blindings;
  /** As `parseFault` reads them. The bench's are added. */
  faults?: readonly string[];
  /** It is not applicable to an arbiter that takes every report to be in path. */
  needsAllLanes?: boolean;
  /** The default is no contact. */
  expect?: Expectation;
  maxImpactKph?: number;
  /** A protocol's cell, in which an early Brake counts against a row of ours. */
  isCell?: boolean;
  /** The share of runs that may go wrong, in place of the expectation's own. */
  allowedShare?: number;
  /** Run as well as the seeds asked for: rare ones that are known to have failed. */
  alsoSeeds?: readonly number[];
  /** Its seeds come after those of this many other scenarios, so that their noise differs. */
  seedBlock?: number;
  /** The options that give it on the command line, where its name alone does not. */
  words?: readonly string[];
  /** What its file has that moves nothing here, and was left out. */
  passedOver?: readonly string[];
}

export function encounterOf({ encounter }: Scenario, seed: number): Encounter {
  return typeof encounter === "string" ? DRAWS[encounter](new Random(seed, "traffic")) : encounter;
}

/** The car, each object by name, and the driver if there is one. */
export function actorsOf(scenario: Scenario): string[] {
  const objects = trafficOf(encounterOf(scenario, 1)).objects.map(({ name }) => name);
  return ["car", ...objects, ...(scenario.driver ? ["driver"] : [])];
}
