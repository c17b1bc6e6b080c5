import { InputError, quoted } from "../input-error.js";
import { Body } from "../sim/storyboard/body.js";
import { startMove } from "../sim/storyboard/moves.js";
import { stretchAt } from "../sim/storyboard/road.js";
import type { Action, Entity, Move } from "../sim/storyboard/storyboard.js";
import type { Context } from "./context.js";
import { readAction, SPEED_MPS } from "./read-action.js";
import { movesTheCar } from "./read-stories.js";
import type { Scope } from "./scope.js";
import type { Tag } from "./xml.js";

interface Step {
  move: Move;
  actor: number;
}

/** Places depend on no speed, and a distance may depend on both. */
const ORDER: Move["kind"][] = ["teleport", "speed", "lane", "distance"];

const takesTime = (move: Move): boolean =>
  "pace" in move && (move.pace.by === "rate" || move.pace.value > 0);

function reliesOn(move: Move): number | undefined {
  if (move.kind === "speed") return move.to.times === 0 ? undefined : move.to.entity;
  if (move.kind === "distance") return move.entity;
  return "entity" in move.lane ? move.lane.entity : undefined;
}

/** Carries out an `Init`. Returns the entities as it leaves them, and the actions that take time. */
export function readInit(
  init: Tag,
  unplaced: readonly Entity[],
  scope: Scope,
  context: Context,
): { entities: Entity[]; started: Action[] } {
  const steps = readSteps(init, scope, context);
  const bodies = unplaced.map((entity) => new Body(entity, context.roadFile.road));
  for (const kind of ORDER) {
    const waiting = steps.filter(({ move }) => move.kind === kind && !takesTime(move));
    for (const { move, actor } of inOrderOfNeed(waiting)) startMove(move, bodies[actor], bodies);
  }
  const entities = unplaced.map((entity, index) => {
    const { sM, tM, speedMps, caps } = bodies[index];
    const placed = steps.some(({ move, actor }) => actor === index && move.kind === "teleport");
    const fault = placed ? faultIn(bodies[index], index, context) : "no TeleportAction";
    if (fault) throw init.refusal(`gives ${quoted(entity.name)} ${fault}`);
    return { ...entity, sM, tM, speedMps, caps };
  });
  const lasting = steps.filter(({ move }) => takesTime(move));
  return { entities, started: lasting.map(({ move, actor }) => ({ move, actors: [actor] })) };
}

function readSteps(init: Tag, scope: Scope, context: Context): Step[] {
  const steps: Step[] = [];
  for (const tag of init.one("Actions").children) {
    const actors = tag.name === "Private" ? [context.entities.indexIn(tag, scope)] : [];
    for (const one of tag.name === "Private" ? tag.children : [tag]) {
      const action = readAction(one, actors, scope, context);
      if (!action) continue;
      if ("variable" in action) {
        context.values[action.variable] = action.value;
        continue;
      }
      const [{ move }, [actor]] = [action, actors];
      if (actor === 0 && takesTime(move)) throw movesTheCar(move.origin);
      if (steps.some((step) => step.actor === actor && step.move.kind === move.kind)) {
        throw new InputError(`${move.origin} is the second for one entity in Init`);
      }
      steps.push({ move, actor });
    }
  }
  return steps;
}

/** Each after the one for the entity that it is relative to. */
function* inOrderOfNeed(steps: readonly Step[]): Generator<Step> {
  const waiting = [...steps];
  const isReady = ({ move, actor }: Step): boolean =>
    (reliesOn(move) === actor && move.kind !== "teleport") ||
    waiting.every((other) => other.actor !== reliesOn(move));
  while (waiting.length > 0) {
    const index = waiting.findIndex(isReady);
    if (index < 0)
      throw new InputError(
        `${waiting[0].move.origin} is relative to an entity that is relative to it`,
      );
    yield* waiting.splice(index, 1);
  }
}

function faultIn(
  { sM, tM, speedMps }: Body,
  index: number,
  { roadFile }: Context,
): string | undefined {
  const { road, lengthM } = roadFile;
  if (sM < 0 || sM > lengthM) return `a place at s = ${sM.toFixed(1)}, off a road of ${lengthM} m`;
  if (stretchAt(road, tM) <= 0) return "a place beyond the centre of the bend";
  if (speedMps < SPEED_MPS[0] || speedMps > SPEED_MPS[1]) {
    return `a speed of ${speedMps.toFixed(1)} m/s; only ${SPEED_MPS.join(" to ")} is supported`;
  }
  if (index === 0 && speedMps === 0) return "no speed, and the car under test has no throttle";
  return undefined;
}
