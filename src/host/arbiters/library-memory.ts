// The structures that a library is given, laid out as in include/guardian.h.
import koffi from "koffi";
import { ArbiterFault, asAnswer } from "../../lib/arbiters/answer.js";
import type { Answer, EgoState, SensorStatus, TrackReport } from "../../lib/guardian/types.js";

/** A report and the car are each so many doubles, and then 32-bit codes. */
const NUMBERS = 14;
const CODES = 4;
const RECORD_BYTES = 8 * NUMBERS + 4 * CODES;
const ANSWER_BYTES = 256;
const REASON_AT = 32;

export const MAX_PARAMETERS = 1000;

const DECISIONS = ["NoAction", "Warn", "Brake"] as const;
const SENSOR_CODES = { radar: 1, camera: 2 };
const CLASS_CODES = { unknown: 0, vehicle: 1, pedestrian: 2, cyclist: 3 };
const STATUS_CODES = { unknown: 0, ok: 1, blind: 2 };

/** An array of reports, or one car. Every number starts as NaN, and every code as 0. */
class Records {
  readonly numbers: Float64Array;
  readonly codes: Int32Array;
  readonly address: bigint;

  constructor(readonly capacity: number) {
    const buffer = new ArrayBuffer(capacity * RECORD_BYTES);
    this.numbers = new Float64Array(buffer);
    this.codes = new Int32Array(buffer);
    this.address = koffi.address(this.numbers);
    for (let at = 0; at < this.numbers.length; at += RECORD_BYTES / 8) {
      this.numbers.fill(NaN, at, at + NUMBERS);
    }
  }
}

export class LibraryMemory {
  reports = new Records(64);
  readonly car = new Records(1);
  private readonly answer = Buffer.alloc(ANSWER_BYTES);
  private readonly answerNumbers = new Float64Array(this.answer.buffer);
  readonly answerAddress = koffi.address(this.answer);
  private readonly parameters = new Float64Array(MAX_PARAMETERS);

  /** Returns their address, which a library may keep for its run. */
  holdParameters(values: readonly number[]): bigint {
    this.parameters.set(values);
    return koffi.address(this.parameters);
  }

  write(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): void {
    if (reports.length > this.reports.capacity) this.reports = new Records(2 * reports.length);
    for (let i = 0; i < reports.length; i++) this.writeReport(reports[i], i);
    const { numbers, codes } = this.car;
    numbers[0] = ego?.speedMps ?? NaN;
    numbers[1] = ego?.accelMps2 ?? NaN;
    numbers[2] = ego?.yawRateRadps ?? NaN;
    codes[2 * NUMBERS] = STATUS_CODES[status?.radar ?? "unknown"];
    codes[2 * NUMBERS + 1] = STATUS_CODES[status?.camera ?? "unknown"];
    this.answerNumbers[0] = Infinity;
    this.answer[REASON_AT] = 0;
  }

  /** @param code What guardian_step returned. */
  read(code: number): Answer {
    const { answer } = this;
    const decision = DECISIONS[code] as (typeof DECISIONS)[number] | undefined;
    if (decision === undefined) {
      throw new ArbiterFault(
        `it returned ${code}, not GUARDIAN_NO_ACTION, GUARDIAN_WARN or GUARDIAN_BRAKE`,
      );
    }
    const askedMps2 = decision === "Brake" ? this.answerNumbers[0] : Infinity;
    if (askedMps2 === Infinity && answer[REASON_AT] === 0) return decision;
    const end = answer.indexOf(0, REASON_AT);
    const reason = answer.toString("utf8", REASON_AT, end < 0 ? ANSWER_BYTES : end);
    const decelMps2 = askedMps2 === Infinity ? undefined : askedMps2;
    return asAnswer({ decision, decelMps2, reason: reason || undefined });
  }

  private writeReport(report: TrackReport, index: number): void {
    const { numbers, codes } = this.reports;
    const at = (index * RECORD_BYTES) / 8;
    numbers[at] = report.rangeM;
    numbers[at + 1] = report.rangeRateMps;
    numbers[at + 2] = report.confidence;
    numbers[at + 3] = report.lateralM ?? NaN;
    numbers[at + 4] = report.widthM ?? NaN;
    numbers[at + 5] = report.ageS ?? NaN;
    numbers[at + 6] = report.rangeSdM ?? NaN;
    numbers[at + 7] = report.rateSdMps ?? NaN;
    codes[2 * (at + NUMBERS)] = SENSOR_CODES[report.sensor];
    codes[2 * (at + NUMBERS) + 1] = report.objectId;
    codes[2 * (at + NUMBERS) + 2] = CLASS_CODES[report.objectClass ?? "unknown"];
  }
}
