import { quoted } from "../input-error.js";
import type {
  Action,
  ChangeLane,
  ChangeSpeed,
  Move,
  Pace,
  TakeDistance,
  Teleport,
} from "../sim/storyboard/storyboard.js";
import type { Context } from "./context.js";
import { ANY, NOT_NEGATIVE, type Bounds, type Scope } from "./scope.js";
import type { Tag } from "./xml.js";

export const SPEED_MPS: Bounds = [0, 150];
const OFFSET_M: Bounds = [-100, 100];
const ALIGNED_WITHIN_RAD = 1e-3;

/** A `GlobalAction` or a `PrivateAction`. Undefined for one that is passed over. */
export function readAction(
  outer: Tag,
  actors: readonly number[],
  scope: Scope,
  context: Context,
): Action | undefined {
  const kind = outer.only();
  if (kind.name === "VariableAction") {
    const variable = context.variables.indexIn(kind, scope);
    const value = scope.value(kind.one("SetAction"), "value");
    return { variable, value: scope.typed(context.variableTags[variable], "variableType", value) };
  }
  const tag =
    kind.name === "LongitudinalAction" || kind.name === "LateralAction" ? kind.only() : kind;
  const move = MOVES[tag.name]?.(tag, scope, context);
  if (!move) return undefined;
  if (actors.length === 0) throw tag.refusal("has no actor");
  if (move.kind === "distance" && actors.includes(move.entity)) {
    throw tag.refusal("asks an entity to keep a distance from itself");
  }
  return { move: { ...move, origin: tag.origin } satisfies Move, actors };
}

type Reader = (
  tag: Tag,
  scope: Scope,
  context: Context,
) => Teleport | ChangeSpeed | TakeDistance | ChangeLane;

const MOVES: Partial<Record<string, Reader>> = {
  TeleportAction: readTeleport,
  SpeedAction: readSpeed,
  LongitudinalDistanceAction: readDistance,
  LaneChangeAction: readLaneChange,
};

/** Which of two attributes that exclude each other is given. */
function either<Name extends string>(tag: Tag, first: Name, second: Name): Name {
  if (first in tag.attributes === second in tag.attributes) {
    throw tag.refusal(`must have just one of ${first} and ${second}`);
  }
  return first in tag.attributes ? first : second;
}

function readTeleport(action: Tag, scope: Scope, context: Context): Teleport {
  const tag = action.one("Position").only();
  const common = {
    kind: "teleport",
    offsetM: scope.number(tag, "offset", OFFSET_M, 0),
    facesForward: readOrientation(tag.optional("Orientation"), scope, context),
  } as const;
  if (tag.name === "RelativeLanePosition") {
    const along = either(tag, "ds", "dsLane");
    const lane = {
      entity: context.entities.indexIn(tag, scope),
      lanesLeft: scope.integer(tag, "dLane"),
    };
    return {
      ...common,
      lane,
      aheadM: scope.number(tag, along),
      axes: along === "ds" ? "road" : "lane",
    };
  }
  const { id, lengthM } = context.roadFile;
  const roadId = scope.text(tag, "roadId");
  if (roadId !== id)
    throw tag.refusal(`is on road ${quoted(roadId)}, but the road is ${quoted(id)}`);
  const lane = { id: scope.integer(tag, "laneId") };
  return { ...common, lane, aheadM: scope.number(tag, "s", [0, lengthM]), axes: "road" };
}

/**
 * Refuses any heading but along the road. Returns whether it is absolute: simulators differ on which
 * way a relative heading faces in a lane whose traffic is oncoming.
 */
function readOrientation(tag: Tag | undefined, scope: Scope, { roadFile }: Context): boolean {
  if (!tag) return false;
  const type = scope.choice(tag, "type", ["relative", "absolute"], "relative");
  const isAligned = (angle: string, withRad = 0): boolean =>
    Math.abs(Math.sin((scope.number(tag, angle, ANY, 0) - withRad) / 2)) < ALIGNED_WITHIN_RAD / 2;
  const absolute = type === "absolute";
  if (absolute && roadFile.road.curvaturePerM !== 0)
    throw tag.refusal("is absolute, which on a bend is not supported");
  if (isAligned("h", absolute ? roadFile.headingRad : 0) && isAligned("p") && isAligned("r"))
    return absolute;
  throw tag.refusal("is not along the road: crossing and oncoming traffic are not supported");
}

function readPace(dynamics: Tag, shape: string, scope: Scope): Pace {
  scope.choice(dynamics, "followingMode", ["position"], "position");
  if (shape === "step") return { by: "time", value: 0 };
  const by = scope.choice(dynamics, "dynamicsDimension", ["rate", "time", "distance"]);
  // The target gives a rate its direction, whatever sign it is written with.
  return {
    by,
    value: Math.abs(scope.number(dynamics, "value", by === "rate" ? ANY : NOT_NEGATIVE)),
  };
}

function readSpeed(tag: Tag, scope: Scope, { entities }: Context): ChangeSpeed {
  const dynamics = tag.one("SpeedActionDynamics");
  const pace = readPace(
    dynamics,
    scope.choice(dynamics, "dynamicsShape", ["step", "linear"]),
    scope,
  );
  const target = tag.one("SpeedActionTarget").only();
  if (target.name === "AbsoluteTargetSpeed") {
    const plusMps = scope.number(target, "value", SPEED_MPS);
    return { kind: "speed", pace, to: { entity: 0, times: 0, plusMps } };
  }
  scope.requireFalse(target, "continuous");
  const entity = entities.indexIn(target, scope);
  const to =
    scope.choice(target, "speedTargetValueType", ["delta", "factor"]) === "delta"
      ? { entity, times: 1, plusMps: scope.number(target, "value", [-SPEED_MPS[1], SPEED_MPS[1]]) }
      : { entity, times: scope.number(target, "value", [0, 100]), plusMps: 0 };
  return { kind: "speed", pace, to };
}

const SIDES = {
  leadingReferencedEntity: "ahead",
  trailingReferencedEntity: "behind",
  any: "either",
} as const;

function readDistance(tag: Tag, scope: Scope, context: Context): TakeDistance {
  scope.requireFalse(tag, "continuous");
  either(tag, "distance", "timeGap");
  return {
    kind: "distance",
    entity: context.entities.indexIn(tag, scope),
    side: scope.meaning(
      tag,
      "displacement",
      SIDES,
      context.firstVersion ? "any" : "trailingReferencedEntity",
    ),
    gapM: scope.number(tag, "distance", NOT_NEGATIVE, 0),
    gapS: scope.number(tag, "timeGap", NOT_NEGATIVE, 0),
    freespace: scope.boolean(tag, "freespace"),
    axes: scope.choice(tag, "coordinateSystem", ["entity", "road", "lane"], "entity"),
  };
}

function readLaneChange(tag: Tag, scope: Scope, { entities }: Context): ChangeLane {
  const dynamics = tag.one("LaneChangeActionDynamics");
  const shape = scope.choice(dynamics, "dynamicsShape", ["sinusoidal", "cubic", "linear", "step"]);
  const pace = readPace(dynamics, shape, scope);
  if (pace.by === "rate" && pace.value === 0) throw dynamics.refusal("has a rate of 0");
  const target = tag.one("LaneChangeTarget").only();
  const value = scope.integer(target, "value");
  return {
    kind: "lane",
    lane:
      target.name === "AbsoluteTargetLane"
        ? { id: value }
        : { entity: entities.indexIn(target, scope), lanesLeft: value },
    offsetM: scope.number(tag, "targetLaneOffset", OFFSET_M, 0),
    curve: shape === "step" ? "linear" : shape,
    pace,
  };
}
