import { didYouMean } from "../did-you-mean.js";
import { quoted } from "../input-error.js";
import type { StoryboardEncounter } from "../sim/encounter.js";
import type { TrueClass } from "../sim/road/road-object.js";
import { stretchAt } from "../sim/storyboard/road.js";
import type { Entity } from "../sim/storyboard/storyboard.js";
import { Names, type Context } from "./context.js";
import { Catalogs, type Library, type Scoped } from "./library.js";
import { readInit } from "./read-init.js";
import { readStories } from "./read-stories.js";
import { listOf, NOT_NEGATIVE, type Bounds, type Scope } from "./scope.js";
import type { Tag } from "./xml.js";

/** The car, and as many objects as a scenario file may have. */
const MAX_ENTITIES = 33;
const MAX_VARIABLES = 1000;
const SIZE_M: Bounds = [0.001, 100];
const CENTRE_M: Bounds = [-100, 100];
/** The `Property` of a plate or a sign, for which the standard has no word. */
export const HARMLESS = "guardian.harmless";
const BODIES = ["Vehicle", "Pedestrian", "MiscObject"];

/**
 * One case of a scenario, whose root has been checked against the subset.
 * @param ego The name of the entity that is the car under test.
 */
export function readScenario(
  scenario: Scoped,
  ego: string,
  library: Library,
): { encounter: StoryboardEncounter; passedOver: string[] } {
  const { tag: root, scope } = scenario;
  const variableTags = root.listed("VariableDeclarations");
  const context: Context = {
    firstVersion: scope.integer(root.one("FileHeader"), "revMinor") === 0,
    roadFile: library.road(root.one("RoadNetwork").one("LogicFile"), scope),
    catalogs: new Catalogs(library, scenario),
    entities: new Names("entityRef", MAX_ENTITIES),
    variables: new Names("variableRef", MAX_VARIABLES),
    variableTags,
    values: variableTags.map((tag) => scope.typed(tag, "variableType", scope.value(tag, "value"))),
  };
  for (const tag of variableTags) context.variables.declare(tag, tag.raw("name"));

  const unplaced = carFirst(root.one("Entities"), ego, scope).map((tag) =>
    readEntity(tag, scope, context),
  );
  const storyboard = root.one("Storyboard");
  const { entities, started } = readInit(storyboard.one("Init"), unplaced, scope, context);
  const stories = readStories(storyboard, started, scope, context);
  const { roadFile, catalogs, values: variables } = context;
  const { road } = roadFile;
  const [{ speedMps, widthM, lengthM, tM, centreLeftM }] = entities;
  return {
    encounter: {
      egoSpeedMps: speedMps,
      egoBox: { widthM, lengthM },
      curvaturePerM: road.curvaturePerM / stretchAt(road, tM + centreLeftM),
      storyboard: { road, entities, variables, ...stories },
    },
    passedOver: [
      ...new Set([...library.check(root), ...catalogs.passedOver, ...roadFile.passedOver]),
    ],
  };
}

function carFirst(entities: Tag, ego: string, scope: Scope): Tag[] {
  const nameOf = (tag: Tag): string => scope.text(tag, "name");
  const car = entities.children.find((tag) => nameOf(tag) === ego);
  if (car) return [car, ...entities.children.filter((tag) => tag !== car)];
  const names = entities.children.map(nameOf);
  throw entities.refusal(
    `has none called ${quoted(ego)}; name the car under test with --ego, from ${listOf(names)}${didYouMean(ego, names)}`,
  );
}

function readEntity(object: Tag, outer: Scope, { catalogs, entities }: Context): Entity {
  const name = outer.text(object, "name");
  entities.declare(object, name);
  const written = object.only(object.children.filter((one) => one.name !== "ObjectController"));
  const { tag, scope } = catalogs.resolve(written, outer, BODIES);
  const box = tag.one("BoundingBox");
  const [centre, size] = [box.one("Center"), box.one("Dimensions")];
  const limits = tag.optional("Performance");
  return {
    name,
    widthM: scope.number(size, "width", SIZE_M),
    lengthM: scope.number(size, "length", SIZE_M),
    centreAheadM: scope.number(centre, "x", CENTRE_M),
    centreLeftM: scope.number(centre, "y", CENTRE_M),
    objectClass: classOf(tag, scope),
    performance: limits && {
      speedMps: scope.number(limits, "maxSpeed", NOT_NEGATIVE),
      accelMps2: scope.number(limits, "maxAcceleration", NOT_NEGATIVE),
      decelMps2: scope.number(limits, "maxDeceleration", NOT_NEGATIVE),
    },
    sM: 0,
    tM: 0,
    speedMps: 0,
  };
}

function classOf(body: Tag, scope: Scope): TrueClass {
  const isHarmless = body
    .listed("Properties")
    .some((one) => one.attributes.name === HARMLESS && scope.boolean(one, "value"));
  const says = (attribute: string, category: string): boolean =>
    attribute in body.attributes && scope.text(body, attribute) === category;
  if (isHarmless) return "harmless";
  if (body.name === "Vehicle") return says("vehicleCategory", "bicycle") ? "cyclist" : "vehicle";
  return body.name === "Pedestrian" && !says("pedestrianCategory", "animal")
    ? "pedestrian"
    : "other";
}
