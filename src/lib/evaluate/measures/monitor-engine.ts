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

/** The monitors over time. A mistake counts once when it begins, however long it lasts. */
export class MonitorEngine {
  readonly evidence: Evidence = { transitions: [], dropped: 0 };
  /** The first finish condition met, or undefined while the run goes on. */
  finish: Finish | undefined = undefined;

  private readonly latches = Object.fromEntries(
    MONITOR_NAMES.map((name) => [name, new Latch(MONITORS[name])]),
  ) as Record<MonitorName, Latch>;
  private cycle = 0;

  step(moment: Moment, timeIsUp = false): void {
    const { latches } = this;
    // Written out, so that each predicate can be inlined. Every monitor needs its line.
    if (latches.contact.step(MONITORS.contact.holds(moment))) this.note("contact");
    if (latches.tooClose.step(MONITORS.tooClose.holds(moment))) this.note("tooClose");
    if (latches.needlessAlert.step(MONITORS.needlessAlert.holds(moment)))
      this.note("needlessAlert");
    if (latches.overSpeed.step(MONITORS.overSpeed.holds(moment))) this.note("overSpeed");
    if (latches.alertEpisode.step(MONITORS.alertEpisode.holds(moment))) this.note("alertEpisode");
    if (latches.braking.step(MONITORS.braking.holds(moment))) this.note("braking");
    if (latches.stopped.step(MONITORS.stopped.holds(moment))) this.note("stopped");
    if (latches.clear.step(MONITORS.clear.holds(moment))) this.note("clear");
    if (timeIsUp) this.finish ??= moment.closingInPath ? "timeout" : "clear";
    this.cycle++;
  }

  count(name: MonitorName): number {
    return this.latches[name].firings;
  }

  private note(name: MonitorName): void {
    if (name === "contact" || name === "stopped" || name === "clear") this.finish ??= name;
    const { evidence, cycle } = this;
    if (evidence.transitions.length === MAX_EVIDENCE) {
      evidence.dropped++;
      return;
    }
    const change = this.latches[name].active ? "began" : "ended";
    evidence.transitions.push({ cycle, rule: name, change, message: MONITORS[name].message });
  }
}
