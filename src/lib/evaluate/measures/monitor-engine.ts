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

class Latch {
  active = false;
  firings = 0;
  private streakCycles = 0;
  private readonly monitor: (typeof MONITORS)[MonitorName];

  constructor(readonly name: MonitorName) {
    this.monitor = MONITORS[name];
  }

  /** Returns whether this moment flipped it. */
  step(moment: Moment): boolean {
    const { monitor } = this;
    this.streakCycles = monitor.holds(moment) === this.active ? 0 : this.streakCycles + 1;
    if (this.streakCycles < (this.active ? monitor.rearmCycles : monitor.fireCycles)) return false;
    this.active = !this.active;
    this.streakCycles = 0;
    if (this.active) this.firings++;
    return true;
  }
}

/** The monitors over time. A mistake counts once when it begins, however long it lasts. */
export class MonitorEngine {
  readonly evidence: Evidence = { transitions: [], dropped: 0 };
  /** The first finish condition met, or undefined while the run goes on. */
  finish: Finish | undefined = undefined;

  private readonly latches = MONITOR_NAMES.map((name) => new Latch(name));
  private cycle = 0;

  step(moment: Moment, timeIsUp = false): void {
    for (const latch of this.latches) if (latch.step(moment)) this.note(latch);
    if (timeIsUp) this.finish ??= moment.closingInPath ? "timeout" : "clear";
    this.cycle++;
  }

  count(name: MonitorName): number {
    return this.latches[MONITOR_NAMES.indexOf(name)].firings;
  }

  private note({ name, active }: Latch): void {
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
