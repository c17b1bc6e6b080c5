import { InputError } from "../../input-error.js";
import { LaneChange } from "../motion/lane-change.js";
import { TICK_S } from "../units.js";
import type { Body, Change } from "./body.js";
import { separationOf } from "./distance.js";
import { laneAt, laneIndexAt, stretchAt, type Lane } from "./road.js";
import type {
  ChangeLane,
  ChangeSpeed,
  LaneChoice,
  Move,
  TakeDistance,
  Teleport,
} from "./storyboard.js";

type Written<Kind> = Kind & Pick<Move, "origin">;

/** Starts a move. Returns the change that carries it on, unless it was over at once. */
export function startMove(move: Move, actor: Body, bodies: readonly Body[]): Change | undefined {
  if (move.kind === "speed") return changeSpeed(move, actor, bodies);
  if (move.kind === "lane") return changeLane(move, actor, bodies);
  if (move.kind === "teleport") teleport(move, actor, bodies);
  else takeDistance(move, actor, bodies[move.entity]);
  return undefined;
}

function laneOf(move: Written<{ lane: LaneChoice }>, bodies: readonly Body[]): Lane {
  const { road } = bodies[0];
  const choice = move.lane;
  const lane: Lane | undefined =
    "id" in choice
      ? road.lanes.find(({ id }) => id === choice.id)
      : road.lanes[laneIndexAt(road, bodies[choice.entity].tM) + choice.lanesLeft];
  if (lane) return lane;
  const ids = `${road.lanes[0].id} to ${road.lanes[road.lanes.length - 1].id}`;
  throw new InputError(`${move.origin} asks for a lane that is not there; the road has ${ids}`);
}

function teleport(move: Written<Teleport>, actor: Body, bodies: readonly Body[]): void {
  const { road } = actor;
  const lane = laneOf(move, bodies);
  if (!lane.forward && !move.facesForward) {
    throw new InputError(`${move.origin} is in lane ${lane.id}: oncoming traffic is not supported`);
  }
  const from = "entity" in move.lane ? bodies[move.lane.entity] : { sM: 0, tM: 0 };
  const stretch = move.axes === "lane" ? stretchAt(road, laneAt(road, from.tM).centreM) : 1;
  actor.holdLine("stopped");
  actor.sM = from.sM + move.aheadM / stretch;
  actor.tM = lane.centreM + move.offsetM;
}

const PLACING_TRIES = 100;
const PLACED_WITHIN_M = 1e-6;

/** On a bend the distance is not linear in the place, so this closes in on it. */
function takeDistance(move: Written<TakeDistance>, actor: Body, other: Body): void {
  const ahead = move.side === "either" ? actor.sM >= other.sM : move.side === "ahead";
  const wantedM = move.gapM + move.gapS * Math.abs((ahead ? other : actor).speedMps);
  actor.holdSpeed("stopped");
  actor.sM = other.sM;
  for (let tries = 0; tries < PLACING_TRIES; tries++) {
    const { aheadM, halfLengthsM } = separationOf(actor, other, move);
    const errorM = aheadM + (ahead ? 1 : -1) * (halfLengthsM + wantedM);
    if (Math.abs(errorM) < PLACED_WITHIN_M) return;
    actor.sM += errorM;
  }
  throw new InputError(`${move.origin} asks for a distance that the bend does not allow`);
}

function changeSpeed(move: ChangeSpeed, actor: Body, bodies: readonly Body[]): Change | undefined {
  const { to, pace } = move;
  const relativeMps = to.plusMps + to.times * bodies[to.entity].speedMps;
  const toMps = actor.capped("speedMps", to.times === 0 ? to.plusMps : Math.max(0, relativeMps));
  const byMps = Math.abs(toMps - actor.speedMps);
  const meanMps = Math.abs(toMps + actor.speedMps) / 2;
  actor.holdSpeed("stopped");
  if (byMps < 1e-9 || (pace.by !== "rate" && pace.value === 0)) {
    actor.speedMps = toMps;
    return undefined;
  }
  const rateMps2 =
    pace.by === "rate" ? pace.value : (byMps * (pace.by === "time" ? 1 : meanMps)) / pace.value;
  actor.accelMps2 =
    toMps > actor.speedMps
      ? actor.capped("accelMps2", rateMps2)
      : -actor.capped("decelMps2", rateMps2);
  return (actor.speedChange = new SpeedChange(toMps));
}

class SpeedChange implements Change {
  state: Change["state"] = "running";

  constructor(private readonly toMps: number) {}

  tick(body: Body): boolean {
    const stepMps = body.accelMps2 * TICK_S;
    const arrives = Math.abs(this.toMps - body.speedMps) <= Math.abs(stepMps) + 1e-9;
    body.speedMps = arrives ? this.toMps : body.speedMps + stepMps;
    if (arrives) body.holdSpeed("ended");
    return stepMps !== 0;
  }
}

function changeLane(
  move: Written<ChangeLane>,
  actor: Body,
  bodies: readonly Body[],
): Change | undefined {
  const { by, value } = move.pace;
  const way = new LaneChange(actor.tM, laneOf(move, bodies).centreM + move.offsetM, move.curve);
  const span = by === "rate" ? way.durationS(value) : value;
  actor.holdLine("stopped");
  if (span > 0) actor.laneChange = new Steering(way, span, by === "distance");
  else actor.tM = way.toM;
  return actor.laneChange;
}

/** Takes a body through a lane change, as fast as its own speed allows. */
class Steering implements Change {
  state: Change["state"] = "running";
  private share = 0;

  /** @param span In metres of the road if `byDistance`, and else in seconds. */
  constructor(
    private readonly way: LaneChange,
    private readonly span: number,
    private readonly byDistance: boolean,
  ) {}

  tick(body: Body): boolean {
    const { way, span } = this;
    const speedMps = Math.abs(body.speedMps);
    if (speedMps === 0) {
      body.lateralMps = 0;
      return false;
    }
    const acrossPerShareM = Math.abs(this.leftPerShareM);
    // Its speed is along its path, so it cannot go sideways any faster than that.
    const sharePerS = this.byDistance
      ? speedMps / Math.hypot(span, acrossPerShareM)
      : Math.min(1 / span, speedMps / acrossPerShareM);
    this.share += sharePerS * TICK_S;
    if (this.share < 1 - 1e-9) {
      body.tM = way.lateralM(this.share, 1);
      body.lateralMps = this.leftPerShareM * sharePerS;
    } else {
      body.tM = way.toM;
      body.holdLine("ended");
    }
    return true;
  }

  private get leftPerShareM(): number {
    const { fromM, toM, curve } = this.way;
    return (toM - fromM) * (curve.peak * curve.pace(this.share, 1));
  }
}
