// Scripted objects as OpenSCENARIO 1.1, in the subset that is read. Each box is centred on its
// reference point.
import { scriptEndS, type ObjectScript, type ScriptedEncounter } from "../sim/motion/script.js";
import { SpeedFollower } from "../sim/motion/speed-profile.js";
import { CAR_BOX, TARGET_BOX, type Box } from "../sim/road/road-object.js";
import { HARMLESS } from "./read-scenario.js";
import { VENDOR, type RoadPlan } from "./write-road.js";
import { writeXml, type Content } from "./write-xml.js";

export const CAR_NAME = "Ego";

const HEIGHT_M = 1.5;
const PLATE_HEIGHT_M = 0.025;
/** The schema wants a mass. Nothing here reads it. */
const PEDESTRIAN_KG = 70;
/** Where an object stands before it appears and after it leaves: behind everything else. */
const PARKED_M = 20;
/** So that no simulator holds a script back. */
const PERFORMANCE = { maxSpeed: 150, maxAcceleration: 1e5, maxDeceleration: 1e5 };
/** Along the road. Left out, it would be absolute, and so on a bend across the road. */
const Orientation = { type: "relative", h: 0 };
const STEP = { dynamicsShape: "step", dynamicsDimension: "time", value: 0 };
/** The stop trigger ends the run in most simulators, so it leaves time for the car to stop. */
const STOPPING_S = 5;

export interface Header {
  description: string;
  /** In ISO 8601. */
  date: string;
  /** From the scenario's folder. */
  roadPath: string;
}

/** @param overS When all is over for a car that never brakes. */
export function writeScenario(
  encounter: ScriptedEncounter,
  overS: number,
  road: RoadPlan,
  { description, date, roadPath }: Header,
): string {
  const { objects, egoSpeedMps, egoBox = CAR_BOX, untilS = 0 } = encounter;
  const carStart = [teleportTo(road.startM, 0, road), changeSpeed(egoSpeedMps)];
  const entrance = (script: ObjectScript): Content[] => entranceOf(script, egoBox, road);
  const starts = objects.map((script) => ({
    entityRef: script.name,
    PrivateAction: script.appearsS ? parking(road) : entrance(script),
  }));
  const groups = objects.flatMap((script) =>
    groupOf(script.name, cuesOf(script, entrance(script), road)),
  );
  const endS = Math.max(untilS, overS, ...objects.map(scriptEndS)) + STOPPING_S;
  // The schema wants a story with an act and a group, even where nothing happens.
  const idle = {
    name: "nothing",
    maximumExecutionCount: 1,
    Actors: { selectTriggeringEntities: false },
  };
  return writeXml({
    OpenSCENARIO: {
      FileHeader: { revMajor: 1, revMinor: 1, date, description, author: VENDOR },
      CatalogLocations: {},
      RoadNetwork: { LogicFile: { filepath: roadPath } },
      Entities: {
        ScenarioObject: [vehicle(CAR_NAME, egoBox), ...objects.map(entityOf)],
      },
      Storyboard: {
        Init: {
          Actions: { Private: [{ entityRef: CAR_NAME, PrivateAction: carStart }, ...starts] },
        },
        Story: {
          name: "scripts",
          Act: {
            name: "scripts",
            ManeuverGroup: groups.length > 0 ? groups : idle,
            StartTrigger: at(0),
          },
        },
        StopTrigger: at(endS),
      },
    },
  });
}

const boxOf = ({
  widthM = TARGET_BOX.widthM,
  lengthM = TARGET_BOX.lengthM,
}: ObjectScript): Box => ({ widthM, lengthM });

function entityOf(script: ObjectScript): Content {
  const { name, objectClass } = script;
  if (objectClass === "harmless") return plate(name, boxOf(script));
  if (objectClass === "pedestrian") return pedestrian(name, boxOf(script));
  return vehicle(name, boxOf(script), objectClass === "cyclist" ? "bicycle" : "car");
}

const boundingBox = ({ widthM: width, lengthM: length }: Box, height: number): Content => ({
  Center: { x: 0, y: 0, z: height / 2 },
  Dimensions: { width, length, height },
});

const pedestrian = (name: string, box: Box): Content => ({
  name,
  Pedestrian: {
    name,
    pedestrianCategory: "pedestrian",
    mass: PEDESTRIAN_KG,
    BoundingBox: boundingBox(box, HEIGHT_M),
    Properties: {},
  },
});

function vehicle(name: string, box: Box, vehicleCategory = "car"): Content {
  const { widthM: width, lengthM: length } = box;
  const axle = { maxSteering: 0.5, wheelDiameter: 0.6, trackWidth: 0.9 * width, positionZ: 0.3 };
  return {
    name,
    Vehicle: {
      name,
      vehicleCategory,
      BoundingBox: boundingBox(box, HEIGHT_M),
      Performance: PERFORMANCE,
      Axles: {
        FrontAxle: { ...axle, positionX: 0.3 * length },
        RearAxle: { ...axle, maxSteering: 0, positionX: 0 },
      },
      Properties: {},
    },
  };
}

/** A sign becomes one too, since all that is known of either is that the car passes unharmed. */
const plate = (name: string, box: Box): Content => ({
  name,
  MiscObject: {
    name,
    miscObjectCategory: "patch",
    mass: 0,
    BoundingBox: boundingBox(box, PLATE_HEIGHT_M),
    Properties: { Property: { name: HARMLESS, value: true } },
  },
});

function teleportTo(s: number, lateralM: number, road: RoadPlan): Content {
  const { laneId, offset } = road.across(lateralM);
  return {
    TeleportAction: { Position: { LanePosition: { roadId: 0, laneId, s, offset, Orientation } } },
  };
}

const changeSpeed = (value: number, overS = 0): Content => ({
  LongitudinalAction: {
    SpeedAction: {
      SpeedActionDynamics: overS > 0 ? { ...STEP, dynamicsShape: "linear", value: overS } : STEP,
      SpeedActionTarget: { AbsoluteTargetSpeed: { value } },
    },
  },
});

const parking = (road: RoadPlan): Content[] => [
  teleportTo(road.along(PARKED_M), 0, road),
  changeSpeed(0),
];

function entranceOf(script: ObjectScript, car: Box, road: RoadPlan): Content[] {
  const { gapM, appearsS = 0, laneChanges = [], speeds } = script;
  const lateralM =
    laneChanges.findLast(({ startS }) => startS < appearsS)?.toLateralM ?? script.lateralM;
  const { dLane, offset } = road.across(lateralM ?? 0);
  const ds = road.along(gapM + (car.lengthM + boxOf(script).lengthM) / 2);
  const follower = new SpeedFollower(speeds);
  follower.moveTo(appearsS);
  return [
    {
      TeleportAction: {
        Position: { RelativeLanePosition: { entityRef: CAR_NAME, dLane, ds, offset, Orientation } },
      },
    },
    changeSpeed(follower.speedMps),
  ];
}

/** What an object starts to do at one time. */
type Cue = [timeS: number, actions: Content[]];

function cuesOf(script: ObjectScript, entrance: Content[], road: RoadPlan): Cue[] {
  const { speeds, laneChanges = [], appearsS = 0, leavesS = Infinity } = script;
  const ramps = speeds.slice(1).flatMap(([toS, toMps], index): Cue[] => {
    const fromS = Math.max(appearsS, speeds[index][0]);
    return toMps === speeds[index][1] || toS < fromS
      ? []
      : [[fromS, [changeSpeed(toMps, toS - fromS)]]];
  });
  const turns = laneChanges.map(({ startS, toLateralM, peakLateralMps: value }): Cue => {
    const { laneId, offset } = road.across(toLateralM);
    const LaneChangeAction = {
      targetLaneOffset: offset,
      LaneChangeActionDynamics: { dynamicsShape: "sinusoidal", dynamicsDimension: "rate", value },
      LaneChangeTarget: { AbsoluteTargetLane: { value: laneId } },
    };
    return [startS, [{ LateralAction: { LaneChangeAction } }]];
  });
  const cues = [...ramps, ...turns].filter(([timeS]) => timeS >= appearsS && timeS < leavesS);
  if (appearsS > 0) cues.unshift([appearsS, entrance]);
  if (leavesS < Infinity) cues.push([leavesS, parking(road)]);
  return cues.sort(([a], [b]) => a - b);
}

function groupOf(name: string, cues: readonly Cue[]): Content[] {
  if (cues.length === 0) return [];
  const events = cues.map(([timeS, actions], cue) => ({
    name: `${name} event ${cue + 1}`,
    priority: "parallel",
    Action: actions.map((PrivateAction, index) => ({
      name: `${name} action ${cue + 1}.${index + 1}`,
      PrivateAction,
    })),
    StartTrigger: at(timeS),
  }));
  const Actors = { selectTriggeringEntities: false, EntityRef: { entityRef: name } };
  return [
    { name, maximumExecutionCount: 1, Actors, Maneuver: { name: `${name} script`, Event: events } },
  ];
}

const at = (value: number): Content => ({
  ConditionGroup: {
    Condition: {
      name: "time",
      delay: 0,
      conditionEdge: "none",
      ByValueCondition: { SimulationTimeCondition: { value, rule: "greaterOrEqual" } },
    },
  },
});
