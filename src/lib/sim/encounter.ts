import type { ScriptedEncounter, Start } from "./motion/script.js";
import { ScriptedTraffic } from "./motion/scripted-traffic.js";
import { TimelineTraffic, type Timeline } from "./motion/timeline.js";
import type { Traffic } from "./motion/traffic.js";
import { StoryboardTraffic } from "./storyboard/storyboard-traffic.js";
import type { Storyboard } from "./storyboard/storyboard.js";

/** One lead, given cycle by cycle as seen from the car, whose own speed is then left at 0. */
export interface TimelineEncounter extends Start {
  timeline: Timeline;
}

/** Objects whose moves wait for conditions, which may depend on the car. */
export interface StoryboardEncounter extends Start {
  storyboard: Storyboard;
}

/** Everything on the road in one run, as plain data. */
export type Encounter = ScriptedEncounter | TimelineEncounter | StoryboardEncounter;

export function trafficOf(encounter: Encounter): Traffic {
  if ("timeline" in encounter) return new TimelineTraffic(encounter.timeline);
  if ("storyboard" in encounter) return new StoryboardTraffic(encounter.storyboard);
  return new ScriptedTraffic(encounter);
}
