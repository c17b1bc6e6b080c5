// What an arbiter was shown of the objects. Seeing less excuses nothing, but it has to be named.
import { withinHalfLane } from "../../arbiters/asking.js";
import type { Inputs } from "../../sim/faults/injector.js";
import type { Cycle } from "../loop/loop.js";
import type { Excuse, Threat } from "./last-chance.js";

/** Why the car hit its threat. report/causes.ts puts each into words. */
export type Cause = Excuse | "unseen" | "withheld" | "late";

/** The first and the last cycle with a report of each object, by its id. */
class Spans {
  private readonly firstCycles: number[] = [];
  private readonly lastCycles: number[] = [];

  extend(objectId: number, cycle: number): void {
    this.firstCycles[objectId] ??= cycle;
    this.lastCycles[objectId] = cycle;
  }

  reach({ objectId, showedCycle, lastChanceCycle }: Threat): boolean {
    const { firstCycles, lastCycles } = this;
    return firstCycles[objectId] <= lastChanceCycle && lastCycles[objectId] >= showedCycle;
  }
}

export class Shown {
  /** A report of an object in another lane was kept from the arbiter. */
  hiddenNeighbour = false;

  private readonly sensed = new Spans();
  private readonly given: Spans;

  constructor(private readonly allLanes: boolean) {
    this.given = allLanes ? this.sensed : new Spans();
  }

  note({ index, scene }: Cycle, { reports, firstGhost }: Inputs): void {
    for (let i = 0; i < firstGhost; i++) {
      const { objectId } = reports[i];
      this.sensed.extend(objectId, index);
      if (this.allLanes) continue;
      if (withinHalfLane(reports[i])) this.given.extend(objectId, index);
      else this.hiddenNeighbour ||= !withinHalfLane(scene.views[objectId - 1].object);
    }
  }

  causeOfHitting(threat: Threat): Cause {
    if (threat.excuse) return threat.excuse;
    if (!this.sensed.reach(threat)) return "unseen";
    return this.given.reach(threat) ? "late" : "withheld";
  }
}
