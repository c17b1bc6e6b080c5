import { askedDecelMps2, decisionOf } from "../../arbiters/asking.js";
import type { Answer, Decision } from "../../guardian/types.js";
import type { Inputs } from "../../sim/faults/injector.js";
import type { CarSide } from "../../sim/road/contact.js";
import type { TrueClass } from "../../sim/road/road-object.js";
import { toCycles, toKph, toSeconds } from "../../sim/units.js";
import type { World } from "../../sim/world.js";
import type { Cycle, Observer } from "../loop/loop.js";
import { isEarly } from "./early-alerts.js";
import { isOver, MAX_RUN_S, NOTHING_TO_AVOID, type Avoidability } from "./last-chance.js";
import { MonitorEngine, type Finish } from "./monitor-engine.js";
import { WorldMoment } from "./monitors.js";
import { Shown, type Cause } from "./shown.js";

/** From the scripts' end or the unbraked contact, whichever is later, until time is up. */
const GRACE_S = 60;
/** UN R152 calls this much braking an emergency. */
const EMERGENCY_MPS2 = 5;
/** A smaller demand does next to nothing, and does not start the margin. */
const TOKEN_MPS2 = 1;

/** What came of the car's response. "Warn" means Warn or stronger; null, that it never came. */
export interface Outcome {
  finish: Finish;
  /** The closing speed at contact, or 0. */
  impactKph: number;
  /** The side of the car that was touched, and the car's own speed then. */
  contactSide: CarSide | null;
  contactEgoKph: number | null;
  contactClass: TrueClass | null;
  /** As `impactKph` and `contactClass`, for a car with no system and no driver. */
  noSystemImpactKph: number;
  noSystemContactClass: TrueClass | null;
  leastGapM: number;
  firstWarnTtcS: number | null;
  firstBrakeTtcS: number | null;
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
  /** From the first Brake of 1 m/s² or more to the last chance: negative when it came too late. */
  marginS: number | null;
  avoidable: boolean | null;
  earlyBrake: boolean;
  /** An alert began as Warn when there was no threat. */
  earlyWarn: boolean;
  /** The time spent in Warn itself, before any Brake. A flash of it long before earns little. */
  warnedS: number;
  /** The time spent in alert before the first demand for 5 m/s² or more. */
  emergencyLeadS: number | null;
  /** From the gap starting to open until the last alert's end: infinite if it never ended. */
  alertEndDelayS: number | null;
  peakDecelMps2: number;
  /** Changes of decision, counted from NoAction. */
  changes: number;
  /** Cycles of Brake that ask for under half of what the Brake before them did. */
  brakeDips: number;
  /** Given for a contact with the object that a car that never brakes would hit. */
  cause: Cause | null;
  hiddenNeighbour: boolean;
  /** The world's, if it has any. */
  remarks?: string[];
}

/** 30 behind 20 km/h must hit at 10, not at 10.000000000000004, which is in the next colour band. */
const roundForOutput = (kph: number): number => Math.round(kph * 1e9) / 1e9;

/** When a run had one level of alert, or a stronger. A cycle of -1 means that it never had. */
class AlertSpan {
  firstCycle = -1;
  lastCycle = -1;
  firstTtcS: number | null = null;
  /** The first cycle with a gap that no longer closes, from when the alert ought to end. */
  openedCycle = Infinity;
}

/** Holds each answer of a closed-loop run against the truth, and says when the run is over. */
export class OutcomeObserver implements Observer {
  readonly monitors = new MonitorEngine();

  private readonly moment: WorldMoment;
  private readonly shown: Shown;
  private readonly warn = new AlertSpan();
  private readonly brake = new AlertSpan();
  private earlyBrake = false;
  private earlyWarn = false;
  private warnedCycles = 0;
  private emergency = false;
  private cyclesBeforeEmergency = 0;
  private hasClosed = false;
  private changes = 0;
  private brakeDips = 0;
  private demandMps2 = 0;
  private firstRealBrakeCycle = -1;

  constructor(
    private readonly world: World,
    private readonly avoidability: () => Avoidability,
    { expectsQuiet, allLanes }: { expectsQuiet: boolean; allLanes: boolean },
  ) {
    this.shown = new Shown(allLanes);
    this.moment = new WorldMoment(world, expectsQuiet);
  }

  get finished(): boolean {
    return this.monitors.finish !== undefined;
  }

  observe(cycle: Cycle, answer: Answer, _: unknown, inputs: Inputs = cycle): void {
    const { index } = cycle;
    const { world, moment } = this;
    const before = moment.decision;
    moment.decision = decisionOf(answer);
    // A decision made in contact is too late to count.
    if (world.gapM > 0) {
      if (moment.decision !== before) this.changes++;
      if (moment.decision !== "NoAction") this.noteAlert(index, answer, before);
    }
    this.shown.note(cycle, inputs);
    this.noteOpening(index);
    this.monitors.step(moment, this.timeIsUp());
  }

  /** Of a run that has finished. */
  score(): Outcome {
    const { monitors, warn, brake, shown, firstRealBrakeCycle } = this;
    const { contact, leastGapM, car, objects, remarks } = this.world;
    // A car that never braked and touched nothing has shown that there was nothing to avoid.
    const coasted = car.peakDecelMps2 === 0 && car.speedMps > 0 && !contact && isOver(this.world);
    const { lastChanceS, avoidable, threat } = coasted ? NOTHING_TO_AVOID : this.avoidability();
    const hitThreat = threat && contact?.object === objects[threat.objectId - 1];
    const braked = brake.firstCycle >= 0;
    return {
      finish: monitors.finish as Finish,
      impactKph: roundForOutput(toKph(Math.abs(contact?.closingMps ?? 0))),
      contactSide: contact?.side ?? null,
      contactEgoKph: contact ? roundForOutput(toKph(car.speedMps)) : null,
      contactClass: contact?.object.objectClass ?? null,
      noSystemImpactKph: roundForOutput(toKph(Math.abs(threat?.closingMps ?? 0))),
      noSystemContactClass: threat ? objects[threat.objectId - 1].objectClass : null,
      leastGapM,
      firstWarnTtcS: warn.firstTtcS,
      firstBrakeTtcS: brake.firstTtcS,
      warnLeadS: braked ? toSeconds(brake.firstCycle - warn.firstCycle) : null,
      releaseDelayS: this.delayS(brake, "Brake"),
      brakeOnsets: monitors.count("braking"),
      alertEpisodes: monitors.count("alertEpisode"),
      tooClose: monitors.count("tooClose"),
      needlessAlerts: monitors.count("needlessAlert"),
      overSpeed: monitors.count("overSpeed"),
      lastChanceS,
      marginS:
        lastChanceS === null || firstRealBrakeCycle < 0
          ? null
          : toSeconds(toCycles(lastChanceS) - firstRealBrakeCycle),
      avoidable,
      earlyBrake: this.earlyBrake,
      earlyWarn: this.earlyWarn,
      warnedS: toSeconds(this.warnedCycles),
      emergencyLeadS: this.emergency ? toSeconds(this.cyclesBeforeEmergency) : null,
      alertEndDelayS: this.delayS(warn, "Warn"),
      peakDecelMps2: car.peakDecelMps2,
      changes: this.changes,
      brakeDips: this.brakeDips,
      cause: hitThreat ? shown.causeOfHitting(threat) : null,
      hiddenNeighbour: shown.hiddenNeighbour,
      ...(remarks.length > 0 && { remarks }),
    };
  }

  private timeIsUp(): boolean {
    const { timeS, traffic } = this.world;
    if (timeS >= MAX_RUN_S) return true;
    return (
      timeS >= traffic.endS + GRACE_S && timeS >= (this.avoidability().contactS ?? 0) + GRACE_S
    );
  }

  private noteAlert(cycle: number, answer: Answer, before: Decision): void {
    const { world, moment } = this;
    this.extend(this.warn, cycle);
    if (moment.decision === "Warn") {
      if (this.brake.firstCycle < 0) this.warnedCycles++;
      this.earlyWarn ||= before === "NoAction" && isEarly("Warn", moment.timeToContactS);
    } else {
      this.extend(this.brake, cycle);
      this.earlyBrake ||= before !== "Brake" && isEarly("Brake", moment.timeToContactS, world);
      this.noteDemand(cycle, askedDecelMps2(answer));
    }
    if (!this.emergency) this.cyclesBeforeEmergency++;
  }

  private noteDemand(cycle: number, askedMps2: number): void {
    this.emergency ||= askedMps2 >= EMERGENCY_MPS2;
    if (this.firstRealBrakeCycle < 0 && askedMps2 >= TOKEN_MPS2) this.firstRealBrakeCycle = cycle;
    const demandMps2 = Math.min(askedMps2, this.world.car.settings.decelMps2);
    if (demandMps2 < this.demandMps2 / 2) this.brakeDips++;
    this.demandMps2 = demandMps2;
  }

  private extend(span: AlertSpan, cycle: number): void {
    span.lastCycle = cycle;
    if (span.firstCycle >= 0) return;
    span.firstCycle = cycle;
    span.firstTtcS = this.world.lead ? this.world.leastTtcS() : this.moment.timeToContactS;
  }

  /** A Warn ought to end once a gap that has closed opens, and a Brake once it opens under braking. */
  private noteOpening(cycle: number): void {
    const { world, warn, brake } = this;
    if (world.lead && world.closingMps(world.lead) > 0) {
      this.hasClosed = true;
      return;
    }
    if (this.hasClosed && cycle < warn.openedCycle) warn.openedCycle = cycle;
    if (brake.firstCycle >= 0 && cycle < brake.openedCycle) brake.openedCycle = cycle;
  }

  /** How long an alert of this level went on after the gap opened. */
  private delayS({ lastCycle, openedCycle }: AlertSpan, level: Decision): number | null {
    if (lastCycle < 0) return null;
    const stillOn = this.moment.decision === "Brake" || this.moment.decision === level;
    return stillOn ? Infinity : toSeconds(Math.max(0, lastCycle + 1 - openedCycle));
  }
}
