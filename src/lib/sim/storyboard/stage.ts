import type { Body } from "./body.js";
import type { State, Test, Transition, Value } from "./storyboard.js";

/** How far one part has got. It is dormant until its parent starts. */
export interface Progress {
  state: State | "dormant";
  /** When it last made each transition. */
  transitionsS: Record<Transition, number>;
}

/** What conditions look at, and actions change. */
export interface Stage {
  timeS: number;
  readonly bodies: readonly Body[];
  readonly variables: Value[];
  /** By each part's id. */
  readonly progress: Progress[];
  /** The outermost. */
  readonly parts: { stopIfOverridden(): void }[];
  /** The last transition that each test has seen. It outlasts a trigger, which starts afresh. */
  readonly seenS: Map<Test, number>;
  /** When an action last moved something. */
  movedS: number;
}
