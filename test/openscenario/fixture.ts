// Small OpenSCENARIO files, put together from pieces.
import { LooseFiles } from "../../src/lib/openscenario/loose-files.js";
import { OpenScenario } from "../../src/lib/openscenario/open.js";
import { World } from "../../src/lib/sim/world.js";

const attributesOf = (attributes) =>
  Object.entries(attributes)
    .flatMap(([name, value]) => (value === undefined ? [] : ` ${name}="${value}"`))
    .join("");

/** An element on lines of its own. A path of names nests them, with the attributes on the last. */
export function tag(path, attributes = {}, ...children) {
  const [name, ...inner] = path.split("/");
  if (inner.length > 0) return tag(name, {}, tag(inner.join("/"), attributes, ...children));
  return [`<${name}${attributesOf(attributes)}>`, ...children.flat(), `</${name}>`].join("\n");
}

const lane = (id) => tag("lane", { id }, tag("width", { sOffset: 0, a: 4, b: 0, c: 0, d: 0 }));

/** Three lanes of 4 m on the right, and one on the left. */
export const road = ({ curve = tag("line"), more = "", rule = undefined } = {}) =>
  tag(
    "OpenDRIVE/road",
    { id: 7, length: 2000, rule },
    tag("planView/geometry", { s: 0, hdg: 0, length: 2000 }, curve),
    tag(
      "lanes/laneSection",
      { s: 0 },
      tag("left", {}, lane(1)),
      tag("right", {}, [-1, -2, -3].map(lane)),
    ),
    more,
  );

const document = (...children) =>
  tag(
    "OpenSCENARIO",
    {},
    tag("FileHeader", { revMajor: 1, revMinor: 2, description: "A test" }),
    ...children,
  );

/** Its front is 3.5 m ahead of its reference point, and its rear 0.5 m behind. */
export const vehicle = (name, width = 2, ...more) =>
  tag(
    "Vehicle",
    { name },
    tag(
      "BoundingBox",
      {},
      tag("Center", { x: 1.5, y: 0 }),
      tag("Dimensions", { width, length: 4 }),
    ),
    ...more,
  );

export const catalog = (name, ...entries) => document(tag("Catalog", { name }, entries));

export const parameter = (name, value, parameterType = "double", ...constraints) =>
  tag(
    "ParameterDeclaration",
    { name, parameterType, value },
    constraints.map((group) =>
      tag(
        "ConstraintGroup",
        {},
        Object.entries(group).map(([rule, value]) => tag("ValueConstraint", { rule, value })),
      ),
    ),
  );

export const onLane = (laneId, s, ...orientation) =>
  tag("PrivateAction/TeleportAction/Position/LanePosition", { roadId: 7, laneId, s }, orientation);

export const ahead = (ds, more = {}, ...orientation) =>
  tag(
    "PrivateAction/TeleportAction/Position/RelativeLanePosition",
    { entityRef: "Ego", dLane: 0, ds, ...more },
    orientation,
  );

export const dynamics = (dynamicsShape, dynamicsDimension, value) => ({
  dynamicsShape,
  dynamicsDimension,
  value,
});

export const speed = (to, pace = dynamics("step", "time", 0)) =>
  tag(
    "PrivateAction/LongitudinalAction/SpeedAction",
    {},
    tag("SpeedActionDynamics", pace),
    typeof to === "object"
      ? tag("SpeedActionTarget/RelativeTargetSpeed", {
          entityRef: "Ego",
          speedTargetValueType: "delta",
          ...to,
        })
      : tag("SpeedActionTarget/AbsoluteTargetSpeed", { value: to }),
  );

export const ramp = (to, rate) => speed(to, dynamics("linear", "rate", rate));

export const distance = (more) =>
  tag("PrivateAction/LongitudinalAction/LongitudinalDistanceAction", {
    entityRef: "Ego",
    freespace: true,
    continuous: false,
    displacement: "leadingReferencedEntity",
    ...more,
  });

export const laneChange = (value, pace, more = {}) =>
  tag(
    "PrivateAction/LateralAction/LaneChangeAction",
    more,
    tag("LaneChangeActionDynamics", pace),
    tag("LaneChangeTarget/RelativeTargetLane", { entityRef: "Ego", value }),
  );

export const condition = (test, conditionEdge = "none", delay = 0) =>
  tag("Condition", { name: "c", delay, conditionEdge }, test);

export const time = (value, rule = "greaterOrEqual") =>
  tag("ByValueCondition/SimulationTimeCondition", { value, rule });

export const state = (storyboardElementType, storyboardElementRef, state) =>
  tag("ByValueCondition/StoryboardElementStateCondition", {
    storyboardElementType,
    storyboardElementRef,
    state,
  });

export const byEntity = (entityRefs, test, triggeringEntitiesRule = "any") =>
  tag(
    "ByEntityCondition",
    {},
    tag(
      "TriggeringEntities",
      { triggeringEntitiesRule },
      [entityRefs].flat().map((entityRef) => tag("EntityRef", { entityRef })),
    ),
    tag("EntityCondition", {}, test),
  );

export const at = (timeS) => condition(time(timeS));

export const event = (name, action, when = undefined, more = {}) =>
  tag(
    "Event",
    { name, priority: "parallel", ...more },
    tag("Action", { name: `${name} action` }, action),
    when ? tag("StartTrigger/ConditionGroup", {}, when) : [],
  );

/** By default, the car at 20 m/s in the middle lane, 100 m behind the bumper of a lead at 20 m/s. */
export function scenario({
  parameters = [],
  variables = [],
  ego = [onLane(-2, 50), speed(20)],
  lead = [ahead(104), speed(20)],
  leadBody = vehicle("lead"),
  carBody = vehicle("car"),
  other = undefined,
  groups = [],
  events = [],
  maneuvers = [tag("Maneuver", { name: "m" }, events)],
  actor = "Lead",
  act = [],
  init = [],
  stop = [],
} = {}) {
  const folder = (kind) => tag(`${kind}Catalog/Directory`, { path: "catalogs" });
  const actors = tag(
    "Actors",
    { selectTriggeringEntities: false },
    [actor].flat().map((entityRef) => tag("EntityRef", { entityRef })),
  );
  return document(
    tag("ParameterDeclarations", {}, parameters),
    tag("VariableDeclarations", {}, variables),
    tag("CatalogLocations", {}, folder("Vehicle"), folder("Maneuver")),
    tag("RoadNetwork/LogicFile", { filepath: "roads/road.xodr" }),
    tag(
      "Entities",
      {},
      tag("ScenarioObject", { name: "Lead" }, leadBody),
      tag("ScenarioObject", { name: "Ego" }, carBody),
      other ? tag("ScenarioObject", { name: "Other" }, vehicle("other")) : [],
    ),
    tag(
      "Storyboard",
      {},
      tag(
        "Init/Actions",
        {},
        init,
        tag("Private", { entityRef: "Lead" }, lead),
        tag("Private", { entityRef: "Ego" }, ego),
        other ? tag("Private", { entityRef: "Other" }, other) : [],
      ),
      tag(
        "Story",
        { name: "s" },
        tag(
          "Act",
          { name: "a" },
          tag("ManeuverGroup", { name: "g", maximumExecutionCount: 1 }, actors, maneuvers),
          groups,
          act,
        ),
      ),
      tag(
        "StopTrigger",
        {},
        stop.map((one) => tag("ConditionGroup", {}, one)),
      ),
    ),
  );
}

export const reference = (catalogName, entryName, assignments = {}) =>
  tag(
    "CatalogReference",
    { catalogName, entryName },
    tag("ParameterAssignments", {}, assigned(assignments)),
  );

const assigned = (values) =>
  Object.entries(values).map(([parameterRef, value]) =>
    tag("ParameterAssignment", { parameterRef, value }),
  );

const single = (parameterName, values) =>
  tag("DeterministicSingleParameterDistribution", { parameterName }, values);

export const among = (name, ...values) =>
  single(
    name,
    tag(
      "DistributionSet",
      {},
      values.map((value) => tag("Element", { value })),
    ),
  );

export const range = (name, lowerLimit, upperLimit, stepWidth) =>
  single(name, tag("DistributionRange", { stepWidth }, tag("Range", { lowerLimit, upperLimit })));

export const together = (...sets) =>
  tag(
    "DeterministicMultiParameterDistribution/ValueSetDistribution",
    {},
    sets.map((set) => tag("ParameterValueSet", {}, assigned(set))),
  );

export const variation = (filepath, ...axes) =>
  document(
    tag(
      "ParameterValueDistribution",
      {},
      tag("ScenarioFile", { filepath }),
      tag("Deterministic", {}, axes),
    ),
  );

/** A stopped car from a catalog, `gap` metres ahead of a car at `speed` m/s. */
export const APPROACH = {
  "approach.xosc": scenario({
    parameters: [
      parameter("speed", 20, "double", { greaterThan: 0, lessOrEqual: 30 }),
      parameter("gap", 100),
    ],
    init: [tag("GlobalAction/EnvironmentAction")],
    ego: [onLane(-2, 50), speed("$speed")],
    lead: [ahead("${$gap + 4}")],
    leadBody: reference("cars", "van"),
  }),
  "catalogs/cars.xosc": catalog("cars", vehicle("van", 2.2)),
  "roads/road.xodr": road(),
};

export function open(text, { files = {}, ...choices } = {}) {
  const texts = new Map(Object.entries({ ...APPROACH, "test.xosc": text, ...files }));
  return new OpenScenario("test.xosc", new LooseFiles(texts), choices);
}

/** Gives the world at any later time, for a car that Brakes from `brakeS`. */
export function play(pieces, { brakeS = Infinity, ...options } = {}) {
  const { encounter } = structuredClone(open(scenario(pieces), options).scenario());
  const world = new World(encounter, { deadTimeS: 0, jerkMps3: 1000, decelMps2: 5 });
  return (timeS) => {
    while (world.timeS < timeS - 1e-9 && world.gapM > 0)
      world.advance(world.timeS >= brakeS ? "Brake" : "NoAction");
    return { ...world.traffic.objects[0], world };
  };
}
