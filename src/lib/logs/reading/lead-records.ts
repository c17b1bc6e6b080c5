import type { TrackReport } from "../../guardian/types.js";
import { CYCLE_S } from "../../sim/units.js";
import { missOf } from "../trails.js";
import { EGO_SIGNALS, HeldEgo, type Holding } from "./held.js";
import type { LineError, LogRecord } from "./record.js";
import { TIME_SLACK_S, type Stretch } from "./sequencer.js";

/** A lead that is not spoken of for longer than this has gone. */
const LEAD_LASTS_S = 1;
/** No lead moves so far aside from one record to the next. */
const MAX_SIDESTEP_M = 1;

const SECOND_OBJECT =
  "a second object at the same time; simulated sensors need the truth about one lead, on a clock that tells its records apart";

/**
 * Makes the truth about one lead out of signals at their own rates. Each record that it hands on has
 * the car's signals, and says whether there is a lead. Those of other signals or objects are no sign that it has gone.
 */
export class LeadRecords implements Stretch {
  private readonly ego: HeldEgo;
  /** The latest two records that were handed on, as they came. */
  private latest: LogRecord | undefined;
  private beforeLatest: LogRecord | undefined;
  /** Those since the lead's. They count only if it does not come back. */
  private waiting: LogRecord[] = [];

  constructor(
    private readonly next: Stretch,
    private readonly format: Holding,
    private readonly error: LineError,
  ) {
    this.ego = new HeldEgo(format.holdS);
  }

  add(record: LogRecord): void {
    const { latest } = this;
    if (record.reports.length > 1 || (latest && this.clashes(record, latest)))
      throw this.error(SECOND_OBJECT, record.line);
    this.ego.take(record);
    const { egoSpeedMps, egoAccelMps2 } = this.ego.at(record.timeS);
    const isWhole = egoSpeedMps === record.egoSpeedMps && egoAccelMps2 === record.egoAccelMps2;
    const whole = isWhole ? record : { ...record, egoSpeedMps, egoAccelMps2 };
    if (latest && this.mayWait(record, latest)) return void this.waiting.push(whole);
    this.settleWaiting(record);
    this.beforeLatest = latest;
    this.latest = record;
    this.next.add(whole);
  }

  end(isPause: boolean): void {
    this.settleWaiting();
    this.next.end(isPause);
  }

  /** Whether the two tell of different leads at one time. */
  private clashes(record: LogRecord, latest: LogRecord): boolean {
    const sinceS = record.timeS - latest.timeS;
    const [now, then] = [record.reports.at(0), latest.reports.at(0)];
    if (!now) return !!then && sinceS === 0 && !this.saysNothingOf(latest, record);
    if (!then) return sinceS === 0 && !this.saysNothingOf(record, latest);
    if (sinceS >= CYCLE_S - TIME_SLACK_S) return false;
    const takeTurns =
      now.objectId !== then.objectId &&
      now.objectId === this.beforeLatest?.reports[0]?.objectId &&
      !followsOn(then, now, sinceS);
    const differ = now.rangeM !== then.rangeM || now.rangeRateMps !== then.rangeRateMps;
    return takeTurns || isApart(record, latest) || (sinceS === 0 && differ);
  }

  private mayWait(record: LogRecord, latest: LogRecord): boolean {
    const isSoon = record.timeS - latest.timeS <= LEAD_LASTS_S + TIME_SLACK_S;
    return hasLead(latest) && !hasLead(record) && isSoon && this.saysNothingOf(latest, record);
  }

  /** A record with no lead may be about something else. Any message may, since many can make up one list of objects. */
  private saysNothingOf(lead: LogRecord, leadless: LogRecord): boolean {
    const { beside = [] } = leadless;
    if (beside.length > 0) return !beside.some((one) => hasSteppedTo(lead.reports[0], one));
    return this.format.hasMessages || isApart(leadless, lead);
  }

  /** Hands on the waiting records if the lead has gone: it stayed away for long, or its slot was reused and it is not back. */
  private settleWaiting(record?: LogRecord): void {
    const { latest: lead, waiting } = this;
    if (!lead || waiting.length === 0) return;
    const sinceS = (record ?? lead).timeS - lead.timeS;
    const report = record?.reports.at(0);
    const isBack = !!report && followsOn(lead.reports[0], report, sinceS);
    const isGone = !report && sinceS > LEAD_LASTS_S;
    if (isGone || (!isBack && waiting.some((waited) => !isApart(waited, lead))))
      for (const waited of waiting) this.next.add(waited);
    this.waiting = [];
  }
}

const hasLead = ({ reports }: LogRecord): boolean => reports.length > 0;

const followsOn = (then: TrackReport, now: TrackReport, gapS: number): boolean =>
  missOf(then, now, gapS) < 1;

const hasSteppedTo = (lead: TrackReport, { objectId, lateralM = 0 }: TrackReport): boolean =>
  objectId === lead.objectId && Math.abs(lateralM - (lead.lateralM ?? 0)) < MAX_SIDESTEP_M;

/** Whether a record has columns of its own, and none of those that the lead's had. */
function isApart(record: LogRecord, lead: LogRecord): boolean {
  for (const slot of record.slots) if (lead.slots.includes(slot)) return false;
  const signals = EGO_SIGNALS.filter((signal) => record[signal] !== undefined);
  return (
    record.slots.length + signals.length > 0 &&
    signals.every((signal) => lead[signal] === undefined)
  );
}
