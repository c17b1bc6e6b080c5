import { askedDecelMps2, decisionOf } from "../../arbiters/asking.js";
import type { Answer, Decision } from "../../guardian/types.js";
import type { CarSettings } from "../../sim/road/car.js";
import { trueTtcS } from "../../sim/road/time-to-contact.js";
import { OPEN_LOOP_CYCLES } from "../../sim/motion/timeline.js";
import { toCycles, toKph, toSeconds } from "../../sim/units.js";
import type { World } from "../../sim/world.js";
import { isEarlyBrake, MAX_RUN_S, type Avoidability } from "./last-chance.js";
import { MonitorEngine, type Finish } from "./monitor-engine.js";
import { momentOf, THREAT_S, type Moment } from "./monitors.js";
import { AlertTiming, type Timing } from "./alert-timing.js";

/** From the scripts' end or the unbraked contact, whichever is later, until time is up. */
const GRACE_S = 60;
/** UN R152 calls this much braking an emergency. */
const EMERGENCY_MPS2 = 5;

/** What came of the car's response. "Warn" means Warn or stronger; null, that it never came. */
interface Outcome {
  finish: Finish;
  /** The closing speed at contact, or 0. */
  impactKph: number;
  leastGapM: number;
  /** From the first Warn to the first Brake. */
  warnLeadS: number | null;
  /** From the gap starting to open until Brake's last release: infinite if it never let go. */
  releaseDelayS: number | null;
  brakeOnsets: number;
  alertEpisodes: number;
  tooClose: number;
  needlessAlerts: number;
  overSpeed: number;
  lastChanceS: number | null;
  /** From the first Brake to the last chance: negative when it came too late. */
  marginS: number | null;
  avoidable: boolean | null;
  earlyBrake: boolean;
  /** An alert began as Warn when there was no threat. */
  earlyWarn: boolean;
  /** The time spent in Warn itself, before any Brake. A flash of it long before earns little. */
  warnedS: number;
  /** The time spent in alert before the first demand for 5 m/s² or more; with none, before Brake. */
  emergencyLeadS: number | null;
  /** From the gap starting to open until the last alert's end: infinite if it never ended. */
  alertEndDelayS: number | null;
  peakDecelMps2: number;
}

/** How a run went. An open loop has its timing in full, and a closed one has an outcome. */
export type Score = Pick<Timing, "firstWarnTtcS" | "firstBrakeTtcS"> & Partial<Timing & Outcome>;

/** What scoring a closed loop needs to know beforehand. */
export interface ClosedLoop {
  car: CarSettings;
  avoidability: Avoidability;
  expectsQuiet: boolean;
}

/** 30 behind 20 km/h must hit at 10, not at 10.000000000000004, which is in the next colour band. */
const roundForOutput = (kph: number): number => Math.round(kph * 1e9) / 1e9;

/** Holds each cycle's answer against the truth, and says when the run is over. */
export class Scorer {
  readonly monitors: MonitorEngine | undefined;

  private readonly timing = new AlertTiming();
  private cycle = -1;
  private decision: Decision = "NoAction";
  private earlyBrake = false;
  private earlyWarn = false;
  private warnedCycles = 0;
  private emergency = false;
  private cyclesBeforeEmergency = 0;
  private hasClosed = false;
  /** The first cycle with a gap that no longer closes: at all, and after the first Brake. */
  private openedCycle = Infinity;
  private openedUnderBrakeCycle = Infinity;

  constructor(
    private readonly world: World,
    private readonly closed: ClosedLoop | undefined,
  ) {
    this.monitors = closed && new MonitorEngine();
  }

  /** Returns whether the run has finished. */
  record(answer: Answer): boolean {
    const { world, closed, monitors } = this;
    const decision = decisionOf(answer);
    const closingMps = world.lead ? world.closingMps(world.lead) : 0;
    this.cycle++;
    if (!closed || !monitors) {
      this.timing.record(trueTtcS(world.gapM, closingMps), decision);
      return this.cycle === OPEN_LOOP_CYCLES - 1;
    }

    const moment = momentOf(world, decision, closed.expectsQuiet);
    // A decision made in contact is too late to count as an alert.
    if (world.gapM > 0) {
      this.timing.record(world.lead ? world.leastTtcS() : moment.timeToContactS, decision);
      this.noteAlert(moment, askedDecelMps2(answer), closed.car);
    }
    this.noteOpening(closingMps);
    this.decision = decision;
    const lastEventS = Math.max(world.traffic.endS, closed.avoidability.contactS ?? 0);
    monitors.step(moment, world.timeS >= Math.min(MAX_RUN_S, lastEventS + GRACE_S));
    return monitors.finish !== undefined;
  }

  score(): Score {
    const { closed, monitors, timing } = this;
    if (!closed || !monitors?.finish) return timing.score();
    const { firstWarnTtcS, firstBrakeTtcS } = timing.score();
    const { warn, brake } = timing;
    const { finish } = monitors;
    const { lead, leastGapM, car } = this.world;
    const { lastChanceS, avoidable } = closed.avoidability;
    const braked = brake.firstCycle >= 0;
    const leadCycles = this.emergency ? this.cyclesBeforeEmergency : this.warnedCycles;
    const impactMps = finish === "contact" && lead ? Math.abs(this.world.closingMps(lead)) : 0;
    return {
      finish,
      impactKph: roundForOutput(toKph(impactMps)),
      leastGapM,
      firstWarnTtcS,
      firstBrakeTtcS,
      warnLeadS: braked ? toSeconds(brake.firstCycle - warn.firstCycle) : null,
      releaseDelayS: this.delayS(brake.lastCycle, this.openedUnderBrakeCycle, "Brake"),
      brakeOnsets: monitors.count("braking"),
      alertEpisodes: monitors.count("alertEpisode"),
      tooClose: monitors.count("tooClose"),
      needlessAlerts: monitors.count("needlessAlert"),
      overSpeed: monitors.count("overSpeed"),
      lastChanceS,
      marginS:
        lastChanceS === null || !braked
          ? null
          : toSeconds(toCycles(lastChanceS) - brake.firstCycle),
      avoidable,
      earlyBrake: this.earlyBrake,
      earlyWarn: this.earlyWarn,
      warnedS: toSeconds(this.warnedCycles),
      emergencyLeadS: braked ? toSeconds(leadCycles) : null,
      alertEndDelayS: this.delayS(warn.lastCycle, this.openedCycle, "Warn"),
      peakDecelMps2: car.peakDecelMps2,
    };
  }

  private noteAlert(
    { decision, timeToContactS }: Moment,
    askedMps2: number,
    car: CarSettings,
  ): void {
    if (decision === "Warn") {
      if (this.timing.brake.firstCycle < 0) this.warnedCycles++;
      this.earlyWarn ||= this.decision === "NoAction" && timeToContactS > THREAT_S;
    } else if (decision === "Brake") {
      this.earlyBrake ||=
        this.decision !== "Brake" && isEarlyBrake(this.world, timeToContactS, car);
      this.emergency ||= askedMps2 >= EMERGENCY_MPS2;
    }
    if (decision !== "NoAction" && !this.emergency) this.cyclesBeforeEmergency++;
  }

  private noteOpening(closingMps: number): void {
    const { cycle } = this;
    this.hasClosed ||= closingMps > 0;
    if (closingMps > 0) return;
    if (this.hasClosed) this.openedCycle = Math.min(this.openedCycle, cycle);
    if (this.timing.brake.firstCycle < 0) return;
    this.openedUnderBrakeCycle = Math.min(this.openedUnderBrakeCycle, cycle);
  }

  /** How long an alert of this level went on after the gap opened. */
  private delayS(lastCycle: number, openedCycle: number, level: Decision): number | null {
    if (lastCycle < 0) return null;
    const stillOn = this.decision === "Brake" || this.decision === level;
    return stillOn ? Infinity : toSeconds(Math.max(0, lastCycle + 1 - openedCycle));
  }
}
