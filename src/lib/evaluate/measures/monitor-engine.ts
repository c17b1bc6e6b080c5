import { Latch } from "./latch.js";
import { MONITOR_NAMES, MONITORS, type Moment, type MonitorName } from "./monitors.js";

export const MAX_EVIDENCE = 4096;

export type Finish = "contact" | "stopped" | "clear" | "timeout";

export interface Transition {
  cycle: number;
  rule: MonitorName;
  change: "began" | "ended";
  message: string;
}

/** Every transition of a run, up to a bound, and a count of those beyond it. */
export interface Evidence {
  transitions: Transition[];
  dropped: number;
}

const RULES = Object.values(MONITORS);

/** The monitors over time. A mistake counts once when it begins, however long it lasts. */
export class MonitorEngine {
  readonly evidence: Evidence = { transitions: [], dropped: 0 };
  /** The first finish condition met, or undefined while the run goes on. */
  finish: Finish | undefined = undefined;

  private readonly latches = RULES.map((monitor) => new Latch(monitor));
  private cycle = 0;

  step(moment: Moment, timeIsUp = false): void {
    const { latches } = this;
    for (let i = 0; i < latches.length; i++) {
      if (latches[i].step(RULES[i].holds(moment))) this.note(MONITOR_NAMES[i], latches[i].active);
    }
    if (timeIsUp) this.finish ??= moment.closingInPath ? "timeout" : "clear";
    this.cycle++;
  }

  count(name: MonitorName): number {
    return this.latches[MONITOR_NAMES.indexOf(name)].firings;
  }

  private note(name: MonitorName, active: boolean): void {
    if (name === "contact" || name === "stopped" || name === "clear") this.finish ??= name;
    const { evidence, cycle } = this;
    if (evidence.transitions.length === MAX_EVIDENCE) {
      evidence.dropped++;
      return;
    }
    const change = active ? "began" : "ended";
    evidence.transitions.push({ cycle, rule: name, change, message: MONITORS[name].message });
  }
}
