import type { ScriptedEncounter } from "../sim/motion/script.js";
import { toKph } from "../sim/units.js";
import type { ScenarioFile } from "./scenario-file.js";

/** Drops the rounding error that a change of units leaves, and nothing that could change a run. */
const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

/** The keys of a scenario file that describe an encounter of cars on a straight road. */
export function scenarioFileOf(
  encounter: ScriptedEncounter,
): Pick<ScenarioFile, "egoSpeedKph" | "objects" | "untilS"> {
  return {
    egoSpeedKph: tidy(toKph(encounter.egoSpeedMps)),
    objects: encounter.objects.map(({ name, gapM, speeds, lateralM, laneChanges }) => ({
      name,
      gapM: tidy(gapM),
      speeds: speeds.map(([timeS, speedMps]) => ({
        timeS: tidy(timeS),
        speedKph: tidy(toKph(speedMps)),
      })),
      lateralM,
      laneChanges: laneChanges?.slice(),
    })),
    untilS: encounter.untilS,
  };
}
