import { quoted } from "../input-error.js";
import type { Comparison, Direction, Quantity, Test } from "../sim/storyboard/storyboard.js";
import type { Context } from "./context.js";
import { NOT_NEGATIVE, parameterName, type Scope } from "./scope.js";
import type { Tag } from "./xml.js";

const STATES = {
  standbyState: { kind: "state", state: "standby" },
  runningState: { kind: "state", state: "running" },
  completeState: { kind: "state", state: "complete" },
  startTransition: { kind: "transition", transition: "start" },
  endTransition: { kind: "transition", transition: "end" },
  stopTransition: { kind: "transition", transition: "stop" },
  skipTransition: { kind: "transition", transition: "skip" },
} as const;

/** Fills in the part that a condition names, once every part has been read. */
export type Link = (test: { part: number }, tag: Tag, scope: Scope) => void;

/** What a `Condition` tests. */
export function readTest(condition: Tag, scope: Scope, context: Context, link: Link): Test {
  const family = condition.only();
  if (family.name === "ByEntityCondition") return readEntityTest(family, scope, context);
  const tag = family.only();
  switch (tag.name) {
    case "SimulationTimeCondition":
      return { kind: "time", ...scope.comparison(tag) };
    case "VariableCondition": {
      const variable = context.variables.indexIn(tag, scope);
      return { kind: "variable", variable, ...scope.comparison(tag, context.values[variable]) };
    }
    case "ParameterCondition": {
      // No supported action changes a parameter, so the answer is known now.
      const name = parameterName(tag.raw("parameterRef"));
      const value = scope.find(name);
      if (value === undefined) throw tag.refusal(`names ${quoted(name)}, which is not declared`);
      return { kind: "constant", holds: scope.meets(value, tag) };
    }
    default: {
      const test = {
        ...scope.meaning<(typeof STATES)[keyof typeof STATES]>(tag, "state", STATES),
        part: NaN,
      };
      link(test, tag, scope);
      return test;
    }
  }
}

/** The entities that a list of `EntityRef`s names, each once. */
export function entitiesIn(list: Tag, scope: Scope, { entities }: Context): number[] {
  return [...new Set(list.children.map((one) => entities.indexIn(one, scope)))];
}

function readEntityTest(family: Tag, scope: Scope, context: Context): Test {
  const triggering = family.one("TriggeringEntities");
  const entities = entitiesIn(triggering, scope, context);
  if (entities.length === 0) throw triggering.refusal("is empty");
  const all = scope.choice(triggering, "triggeringEntitiesRule", ["any", "all"]) === "all";
  const [quantity, comparison] = readMeasure(family.one("EntityCondition").only(), scope, context);
  return { kind: "entities", entities, all, quantity, ...comparison };
}

const DIRECTIONS: Record<string, Direction> = {
  longitudinal: "longitudinal",
  lateral: "lateral",
  euclidianDistance: "straight",
  cartesianDistance: "straight",
};

function readMeasure(tag: Tag, scope: Scope, { entities }: Context): [Quantity, Comparison] {
  const reaches = (attribute: string): Comparison => ({
    relation: "greaterOrEqual",
    value: scope.number(tag, attribute, NOT_NEGATIVE),
  });
  switch (tag.name) {
    case "SpeedCondition":
      return [{ of: "speed" }, scope.comparison(tag)];
    case "RelativeSpeedCondition":
      return [{ of: "relativeSpeed", other: entities.indexIn(tag, scope) }, scope.comparison(tag)];
    case "StandStillCondition":
      return [{ of: "standstill" }, reaches("duration")];
    case "TraveledDistanceCondition":
      return [{ of: "travel" }, reaches("value")];
    case "CollisionCondition": {
      const other = entities.indexIn(tag.only(), scope);
      return [
        { of: "collision", other },
        { relation: "equalTo", value: true },
      ];
    }
    default: {
      // Version 1.0's way to ask for a distance along the road.
      const alongRoute = scope.boolean(tag, "alongRoute", false);
      const quantity: Quantity = {
        of: tag.name === "TimeHeadwayCondition" ? "headway" : "distance",
        other: entities.indexIn(tag, scope),
        direction: scope.meaning(
          tag,
          "relativeDistanceType",
          DIRECTIONS,
          alongRoute ? "longitudinal" : "euclidianDistance",
        ),
        axes: scope.choice(
          tag,
          "coordinateSystem",
          ["entity", "road", "lane"],
          alongRoute ? "road" : "entity",
        ),
        freespace: scope.boolean(tag, "freespace"),
      };
      return [quantity, scope.comparison(tag)];
    }
  }
}
