import { InputError, quoted } from "../input-error.js";
import type { Action, Condition, Part, Storyboard, Trigger } from "../sim/storyboard/storyboard.js";
import type { Context } from "./context.js";
import { readAction } from "./read-action.js";
import { entitiesIn, readTest, type Link } from "./read-test.js";
import { NOT_NEGATIVE, type Scope } from "./scope.js";
import type { Tag } from "./xml.js";

/** Every part and condition is looked at in every tick, and a catalog can multiply them. */
const MAX_PARTS_AND_CONDITIONS = 2000;

const KINDS = ["story", "act", "maneuverGroup", "maneuver", "event", "action"] as const;
const EDGES = ["none", "rising", "falling", "risingOrFalling"] as const;
const PRIORITIES = {
  override: "override",
  overwrite: "override",
  skip: "skip",
  parallel: "parallel",
} as const;

/** Where an element stands: its parameters, the names above it, and whom it moves. */
interface Place {
  scope: Scope;
  path: string;
  actors: readonly number[];
}

/**
 * The stories of a `Storyboard`, and its stop trigger.
 * @param started What its `Init` began and did not finish.
 */
export function readStories(
  storyboard: Tag,
  started: readonly Action[],
  scope: Scope,
  context: Context,
): Pick<Storyboard, "parts" | "stop"> {
  /** By id. */
  const named: { kind: string; path: string }[] = started.map(() => ({ kind: "", path: "" }));
  const links: Parameters<Link>[] = [];
  let size = 0;

  function count(tag: Tag): void {
    if (++size <= MAX_PARTS_AND_CONDITIONS) return;
    throw tag.refusal(`takes the storyboard past ${MAX_PARTS_AND_CONDITIONS} parts and conditions`);
  }

  function readPart(written: Tag, outer: Place): Part {
    count(written);
    const { tag, scope } = context.catalogs.resolve(written, outer.scope, ["Maneuver"]);
    const path = `${outer.path}::${scope.text(tag, "name")}`;
    const id = named.push({ kind: tag.name.toLowerCase(), path }) - 1;
    if (tag.name === "Action") return { id, action: readMove(tag.only(), outer.actors, scope) };

    const actors =
      tag.name === "ManeuverGroup" ? readActors(tag.one("Actors"), scope) : outer.actors;
    const [start, stop] = [tag.optional("StartTrigger"), tag.optional("StopTrigger")];
    if (start?.children.length === 0)
      throw start.refusal("is empty; leave it out to start at once");
    return {
      id,
      start: start && readTrigger(start, scope),
      stop: stop && readTrigger(stop, scope),
      maxRuns: scope.integer(tag, "maximumExecutionCount", [1, 2 ** 32], 1),
      priority: scope.meaning(tag, "priority", PRIORITIES, "parallel"),
      parts: tag.children
        .filter(
          ({ name }) =>
            name === "CatalogReference" ||
            KINDS.some((kind) => kind.toLowerCase() === name.toLowerCase()),
        )
        .map((child) => readPart(child, { scope, path, actors })),
    };
  }

  function readActors(tag: Tag, scope: Scope): number[] {
    scope.requireFalse(tag, "selectTriggeringEntities");
    return entitiesIn(tag, scope, context);
  }

  function readMove(tag: Tag, actors: readonly number[], scope: Scope): Action | undefined {
    const action = readAction(tag, actors, scope, context);
    if (action && "move" in action && actors.includes(0)) throw movesTheCar(action.move.origin);
    return action;
  }

  function readTrigger(trigger: Tag, scope: Scope): Trigger {
    return trigger.children.map((group) => {
      if (group.children.length === 0) throw group.refusal("is empty");
      return group.children.map((tag): Condition => {
        count(tag);
        return {
          test: readTest(tag, scope, context, (...link) => void links.push(link)),
          edge: scope.choice(tag, "conditionEdge", EDGES),
          delayS: scope.number(tag, "delay", NOT_NEGATIVE, 0),
        };
      });
    });
  }

  function partNamedBy(tag: Tag, scope: Scope): number {
    const kind = scope.choice(tag, "storyboardElementType", KINDS);
    const name = scope.text(tag, "storyboardElementRef");
    const ids = named.flatMap((one, id) =>
      one.kind === kind.toLowerCase() && one.path.endsWith(`::${name}`) ? id : [],
    );
    if (ids.length === 1) return ids[0];
    const fault = ids.length === 0 ? "there is none" : "there are several; write PARENT::NAME";
    throw tag.refusal(`names the ${kind} ${quoted(name)}, but ${fault}`);
  }

  const stories = storyboard
    .all("Story")
    .map((tag) => readPart(tag, { scope, path: "", actors: [] }));
  const stopTag = storyboard.optional("StopTrigger");
  const stop = stopTag ? readTrigger(stopTag, scope) : [];
  for (const [test, tag, within] of links) test.part = partNamedBy(tag, within);
  return { parts: [...started.map((action, id) => ({ id, action })), ...stories], stop };
}

export const movesTheCar = (origin: string): InputError =>
  new InputError(
    `${origin} would move the car under test, which after its start only its arbiter may do`,
  );
