import { CYCLE_S } from "../../sim/units.js";
import { EGO_SIGNALS, HeldEgo } from "./held.js";
import type { LineError, LogRecord } from "./record.js";
import { TIME_SLACK_S, type Stretch } from "./sequencer.js";

/** A lead that is not spoken of for longer than this has gone. */
const LEAD_LASTS_S = 1;

export const SECOND_OBJECT =
  "a second object at the same time; simulated sensors need the truth about one lead, on a clock that tells its records apart";

/** Whether a record has columns of its own, and none of those that the lead's had. */
function isApart(record: LogRecord, lead: LogRecord): boolean {
  for (const slot of record.slots) if (lead.slots.includes(slot)) return false;
  const signals = EGO_SIGNALS.filter((signal) => record[signal] !== undefined);
  return (
    record.slots.length + signals.length > 0 &&
    signals.every((signal) => lead[signal] === undefined)
  );
}

/**
 * Makes the truth about one lead out of signals at their own rates. Each record that it hands on has
 * the car's signals, and says whether there is a lead. Other signals' records are no sign that it has gone.
 */
export class LeadRecords implements Stretch {
  private readonly ego: HeldEgo;
  /** The latest record that was handed on, as it came, if it had a lead. */
  private lead: LogRecord | undefined;
  /** Those since. They count only if the lead does not come back. */
  private waiting: LogRecord[] = [];

  constructor(
    private readonly next: Stretch,
    holdS: number,
    private readonly error: LineError,
  ) {
    this.ego = new HeldEgo(holdS);
  }

  add(record: LogRecord): void {
    const { lead } = this;
    const hasLead = record.reports.length > 0;
    this.ego.take(record);
    const { egoSpeedMps, egoAccelMps2 } = this.ego.at(record.timeS);
    const isWhole = egoSpeedMps === record.egoSpeedMps && egoAccelMps2 === record.egoAccelMps2;
    const whole = isWhole ? record : { ...record, egoSpeedMps, egoAccelMps2 };
    if (lead && isApart(record, lead)) {
      const sinceS = record.timeS - lead.timeS;
      if (hasLead && sinceS < CYCLE_S - TIME_SLACK_S) throw this.error(SECOND_OBJECT, record.line);
      if (!hasLead && sinceS <= LEAD_LASTS_S + TIME_SLACK_S) return void this.waiting.push(whole);
      if (!hasLead) for (const waited of this.waiting) this.next.add(waited);
    }
    this.waiting = [];
    this.lead = hasLead ? record : undefined;
    this.next.add(whole);
  }

  end(isPause: boolean): void {
    this.next.end(isPause);
  }
}
