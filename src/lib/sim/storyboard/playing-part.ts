import type { Change } from "./body.js";
import { TriggerWatch } from "./conditions.js";
import { startMove } from "./moves.js";
import type { Progress, Stage } from "./stage.js";
import type { Action, Part, Transition } from "./storyboard.js";

/** One part's way from standby, through running, to complete. Every level follows the same rules. */
export class PlayingPart implements Progress {
  state: Progress["state"] = "dormant";
  readonly transitionsS = { start: -Infinity, end: -Infinity, stop: -Infinity, skip: -Infinity };

  private readonly parts: PlayingPart[] = [];
  private startWatch: TriggerWatch | undefined = undefined;
  private stopWatch: TriggerWatch | undefined = undefined;
  private changes: Change[] = [];
  private runs = 0;

  /** @param siblings All of its parent's parts, itself among them. */
  constructor(
    private readonly part: Part,
    private readonly stage: Stage,
    private readonly siblings: readonly PlayingPart[] = [],
  ) {
    stage.progress[part.id] = this;
    for (const own of part.parts ?? []) this.parts.push(new PlayingPart(own, stage, this.parts));
  }

  /** The times that it, or a part of it, is known to be waiting for in order to start. */
  get duesS(): number[] {
    if (this.state === "running") return this.parts.flatMap(({ duesS }) => duesS);
    return (this.state === "standby" && this.startWatch?.duesS) || [];
  }

  /** Its parent has started. */
  wake(): void {
    const { stop } = this.part;
    this.runs = 0;
    this.stopWatch = stop && new TriggerWatch(stop, this.stage);
    this.standBy();
  }

  tick(): void {
    if (this.state === "complete") return;
    if (this.stopWatch?.fires()) return this.stop();
    if (this.state === "standby" && (this.startWatch?.fires() ?? true)) this.start();
    if (this.state !== "running") return;

    let busy = false;
    for (const part of this.parts) part.tick();
    for (const part of this.parts) busy ||= part.state !== "complete";
    for (const change of this.changes) busy ||= change.state === "running";
    if (!busy) this.finish("end");
  }

  /** An action that is overridden on one actor ends for them all. */
  stopIfOverridden(): void {
    if (this.state !== "running") return;
    for (const part of this.parts) part.stopIfOverridden();
    if (this.changes.some(({ state }) => state === "stopped")) this.stop();
  }

  private finish(transition: "end" | "skip"): void {
    this.pass(transition, "complete");
    if (this.runs < (this.part.maxRuns ?? 1)) this.standBy();
  }

  private standBy(): void {
    const { start } = this.part;
    this.state = "standby";
    this.startWatch = start && new TriggerWatch(start, this.stage);
  }

  private start(): void {
    const { priority = "parallel", action } = this.part;
    // A skip counts as an execution too.
    this.runs++;
    for (const other of priority === "parallel" ? [] : this.siblings) {
      if (other.state !== "running") continue;
      if (priority === "skip") return this.finish("skip");
      other.stop();
    }
    this.pass("start", "running");
    for (const part of this.parts) part.wake();
    if (action) this.perform(action);
  }

  private perform(action: Action): void {
    const { stage } = this;
    if ("variable" in action) {
      stage.variables[action.variable] = action.value;
      return;
    }
    const { move, actors } = action;
    const { bodies } = stage;
    this.changes = actors.flatMap((actor) => startMove(move, bodies[actor], bodies) ?? []);
    stage.movedS = stage.timeS;
    for (const part of stage.parts) part.stopIfOverridden();
  }

  private stop(): void {
    if (this.state === "complete") return;
    for (const part of this.parts) part.stop();
    for (const body of this.stage.bodies) {
      if (body.speedChange && this.changes.includes(body.speedChange)) body.holdSpeed("stopped");
      if (body.laneChange && this.changes.includes(body.laneChange)) body.holdLine("stopped");
    }
    this.pass("stop", "complete");
  }

  private pass(transition: Transition, state: Progress["state"]): void {
    this.transitionsS[transition] = this.stage.timeS;
    this.state = state;
  }
}
