import { benignEncounter, benignTimeline } from "./benign-following.js";
import type { Driver } from "./car.js";
import type { Encounter } from "./encounter.js";
import { OPEN_LOOP_CYCLES, playScript, type LeadScript, type Timeline } from "./scripted-lead.js";
import type { SensorSettings } from "./sensor-settings.js";

/** Scenarios are plain data, so that they can be sent to a worker. */
export type Scenario = OpenLoopScenario | ClosedLoopScenario;

interface ScenarioBase {
  name: string;
  title: string;
  /** Changes to the sensors, for this scenario alone. */
  sensors?: Partial<SensorSettings>;
}

/** Decisions move nothing, and the arbiter is not told the car's own state. */
export interface OpenLoopScenario extends ScenarioBase {
  loop: "open";
  lead: LeadScript | "benign" | "none";
}

/** Brake slows the car, and the arbiter is told the car's own state. */
export interface ClosedLoopScenario extends ScenarioBase {
  loop: "closed";
  encounter: Encounter | "benign";
  driver?: Driver;
  /** What a scenario from outside the acceptance table is judged on: no contact, unless set. */
  expect?: Expectation;
}

export type Expectation = "no-contact" | "no-alert" | "alert";

export type Actor = "car" | "lead" | "driver";

export function actorsOf(scenario: Scenario): Actor[] {
  if (scenario.loop === "open") return scenario.lead === "none" ? ["car"] : ["car", "lead"];
  return scenario.driver ? ["car", "lead", "driver"] : ["car", "lead"];
}

const timelines = new WeakMap<LeadScript, Timeline>();
const EMPTY_ROAD: Timeline = Array.from({ length: OPEN_LOOP_CYCLES }, () => null);

export function timelineOf({ lead }: OpenLoopScenario, seed: number): Timeline {
  if (lead === "none") return EMPTY_ROAD;
  if (lead === "benign") return benignTimeline(seed);
  // A script does not depend on the seed, so every trial shares one playing of it.
  const timeline = timelines.get(lead) ?? playScript(lead);
  timelines.set(lead, timeline);
  return timeline;
}

export function encounterOf({ encounter }: ClosedLoopScenario, seed: number): Encounter {
  return encounter === "benign" ? benignEncounter(seed) : encounter;
}
