import type { Crossing } from "../sim/motion/crossing.js";
import type { ObjectScript, ScriptedEncounter } from "../sim/motion/script.js";
import { PEOPLE, type Person } from "../sim/road/road-object.js";
import { toKph } from "../sim/units.js";
import type { ScenarioFile } from "./scenario-file.js";

type FileObject = NonNullable<ScenarioFile["objects"]>[number];

const PERSONS = Object.keys(PEOPLE) as Person[];

/** Drops the rounding error that a change of units leaves, and nothing that could change a run. */
const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

const crossingIn = ({ speedMps, atLateralM, ...rest }: Crossing): FileObject["crossing"] => ({
  speedKph: tidy(toKph(speedMps)),
  atLateralM: tidy(atLateralM),
  ...rest,
});

function objectIn(script: ObjectScript): FileObject {
  const { name, gapM, speeds, lateralM, laneChanges, crossing, widthM, lengthM } = script;
  const person = PERSONS.find(
    (one) => PEOPLE[one].objectClass === script.objectClass && PEOPLE[one].lengthM === lengthM,
  );
  const body = person ? { kind: person } : { widthM, lengthM };
  return {
    name,
    ...body,
    gapM: tidy(gapM),
    speeds: speeds.map(([timeS, speedMps]) => ({
      timeS: tidy(timeS),
      speedKph: tidy(toKph(speedMps)),
    })),
    lateralM: lateralM && tidy(lateralM),
    laneChanges: laneChanges?.slice(),
    crossing: crossing && crossingIn(crossing),
  };
}

/** The keys of a scenario file that describe one of the search's encounters. */
export const scenarioFileOf = (
  encounter: ScriptedEncounter,
): Pick<ScenarioFile, "egoSpeedKph" | "objects" | "untilS"> => ({
  egoSpeedKph: tidy(toKph(encounter.egoSpeedMps)),
  objects: encounter.objects.map(objectIn),
  untilS: encounter.untilS,
});
