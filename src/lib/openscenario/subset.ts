// The part of OpenSCENARIO that is read. Whatever is not listed here is refused, so nothing that
// could change a motion goes unseen. Attributes start in lower case, and elements in upper case.
import { InputError, quoted } from "../input-error.js";
import type { Tag } from "./xml.js";

const DYNAMICS = "dynamicsShape dynamicsDimension value followingMode";
const DISTANCE =
  "entityRef value rule freespace relativeDistanceType coordinateSystem routingAlgorithm";
const BODY = "name mass model3d role ParameterDeclarations BoundingBox Properties";

// prettier-ignore
const READ: Record<string, string> = {
  OpenSCENARIO: `FileHeader ParameterDeclarations VariableDeclarations CatalogLocations RoadNetwork
    Entities Storyboard ParameterValueDistribution`,

  ParameterDeclarations: "ParameterDeclaration",
  ParameterDeclaration: "name parameterType value ConstraintGroup",
  ConstraintGroup: "ValueConstraint",
  ValueConstraint: "rule value",
  VariableDeclarations: "VariableDeclaration",
  VariableDeclaration: "name variableType value",

  CatalogReference: "catalogName entryName ParameterAssignments",
  ParameterAssignments: "ParameterAssignment",
  ParameterAssignment: "parameterRef value",
  RoadNetwork: "LogicFile SceneGraphFile UsedArea",
  LogicFile: "filepath",

  Entities: "ScenarioObject",
  ScenarioObject: "name CatalogReference Vehicle Pedestrian MiscObject ObjectController",
  Vehicle: `${BODY} vehicleCategory Performance Axles TrailerHitch TrailerCoupler`,
  Pedestrian: `${BODY} pedestrianCategory model`,
  MiscObject: `${BODY} miscObjectCategory`,
  BoundingBox: "Center Dimensions",
  Center: "x y z",
  Dimensions: "width length height",
  Performance: "maxSpeed maxAcceleration maxDeceleration",

  Storyboard: "Init Story StopTrigger",
  Init: "Actions",
  Actions: "GlobalAction Private",
  Private: "entityRef PrivateAction",
  Story: "name ParameterDeclarations Act",
  Act: "name ManeuverGroup StartTrigger StopTrigger",
  ManeuverGroup: "name maximumExecutionCount Actors CatalogReference Maneuver",
  Actors: "selectTriggeringEntities EntityRef",
  EntityRef: "entityRef",
  Maneuver: "name ParameterDeclarations Event",
  Event: "name priority maximumExecutionCount Action StartTrigger",
  Action: "name GlobalAction PrivateAction",

  GlobalAction: "EnvironmentAction VariableAction",
  VariableAction: "variableRef SetAction",
  SetAction: "value",
  PrivateAction: `TeleportAction LongitudinalAction LateralAction ControllerAction
    ActivateControllerAction AppearanceAction`,
  ControllerAction: "AssignControllerAction ActivateControllerAction",
  AppearanceAction: "LightStateAction",
  TeleportAction: "Position",
  Position: "LanePosition RelativeLanePosition",
  LanePosition: "roadId laneId s offset Orientation",
  RelativeLanePosition: "entityRef dLane ds dsLane offset Orientation",
  Orientation: "type h p r",
  LongitudinalAction: "SpeedAction LongitudinalDistanceAction",
  SpeedAction: "SpeedActionDynamics SpeedActionTarget",
  SpeedActionDynamics: DYNAMICS,
  SpeedActionTarget: "AbsoluteTargetSpeed RelativeTargetSpeed",
  AbsoluteTargetSpeed: "value",
  RelativeTargetSpeed: "entityRef value speedTargetValueType continuous",
  LongitudinalDistanceAction: "entityRef distance timeGap freespace continuous displacement coordinateSystem",
  LateralAction: "LaneChangeAction",
  LaneChangeAction: "targetLaneOffset LaneChangeActionDynamics LaneChangeTarget",
  LaneChangeActionDynamics: DYNAMICS,
  LaneChangeTarget: "AbsoluteTargetLane RelativeTargetLane",
  AbsoluteTargetLane: "value",
  RelativeTargetLane: "entityRef value",

  StartTrigger: "ConditionGroup",
  StopTrigger: "ConditionGroup",
  ConditionGroup: "Condition",
  Condition: "name delay conditionEdge ByValueCondition ByEntityCondition",
  ByValueCondition: "SimulationTimeCondition StoryboardElementStateCondition ParameterCondition VariableCondition",
  SimulationTimeCondition: "value rule",
  StoryboardElementStateCondition: "storyboardElementType storyboardElementRef state",
  ParameterCondition: "parameterRef value rule",
  VariableCondition: "variableRef value rule",
  ByEntityCondition: "TriggeringEntities EntityCondition",
  TriggeringEntities: "triggeringEntitiesRule EntityRef",
  EntityCondition: `RelativeDistanceCondition TimeHeadwayCondition SpeedCondition
    RelativeSpeedCondition StandStillCondition TraveledDistanceCondition CollisionCondition`,
  RelativeDistanceCondition: DISTANCE,
  TimeHeadwayCondition: `${DISTANCE} alongRoute`,
  SpeedCondition: "value rule",
  RelativeSpeedCondition: "entityRef value rule",
  StandStillCondition: "duration",
  TraveledDistanceCondition: "value",
  CollisionCondition: "EntityRef",

  ParameterValueDistribution: "ScenarioFile Deterministic",
  ScenarioFile: "filepath",
  Deterministic: "DeterministicSingleParameterDistribution DeterministicMultiParameterDistribution",
  DeterministicSingleParameterDistribution: "parameterName DistributionSet DistributionRange",
  DistributionSet: "Element",
  Element: "value",
  DistributionRange: "stepWidth Range",
  Range: "lowerLimit upperLimit",
  DeterministicMultiParameterDistribution: "ValueSetDistribution",
  ValueSetDistribution: "ParameterValueSet",
  ParameterValueSet: "ParameterAssignment",
};

/** These could matter to another simulator, so a result says that they were passed over. */
const PASSED_OVER = new Map([
  ["EnvironmentAction", "environment actions"],
  ["ObjectController", "controllers"],
  ["AssignControllerAction", "controllers"],
  ["ActivateControllerAction", "controllers"],
  ["LightStateAction", "lights"],
  ["TrailerHitch", "unused trailer couplings"],
  ["TrailerCoupler", "unused trailer couplings"],
]);

/** An element that is allowed, but has no entry of its own, holds nothing that moves anything. */
const ALLOWED = new Map(
  Object.entries(READ).map(([name, parts]) => [name, new Set(parts.split(/\s+/))]),
);

const MAX_FAULTS_SHOWN = 5;

/** Refuses what is outside the subset, each kind at its first line. Returns what is passed over. */
export function checkSubset(root: Tag): string[] {
  const passedOver = new Set<string>();
  const faults = new Map<string, string>();
  const fault = (kind: string, message: string): void => {
    if (!faults.has(kind) && faults.size < MAX_FAULTS_SHOWN) faults.set(kind, message);
  };
  const visit = (tag: Tag): void => {
    const passed = PASSED_OVER.get(tag.name);
    if (passed) passedOver.add(passed);
    const allowed = ALLOWED.get(tag.name);
    if (!allowed) return;
    for (const name of Object.keys(tag.attributes)) {
      if (allowed.has(name) && !isElementName(name)) continue;
      fault(name, `${tag.origin} has the attribute ${quoted(name)}, which is not supported`);
    }
    for (const child of tag.children) {
      if (allowed.has(child.name) && isElementName(child.name)) visit(child);
      else fault(child.name, `${child.origin}${wrappedIn(child)} is not supported in ${tag.name}`);
    }
  };
  visit(root);
  if (faults.size > 0) throw new InputError([...faults.values()].join("; "));
  return [...passedOver];
}

const isElementName = (name: string): boolean => /^[A-Z]/.test(name);

/** A `RoutingAction` is better known by the `FollowTrajectoryAction` inside it. */
function wrappedIn({ children }: Tag): string {
  const inner = children.find(({ name }) => /^\w{1,40}Action$/.test(name));
  return inner ? ` (${inner.name}, line ${inner.line})` : "";
}
