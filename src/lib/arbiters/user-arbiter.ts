import type { Explanation } from "../guardian/explain.js";
import { resolveTable } from "../guardian/setting-table.js";
import type { Answer, EgoState, SensorStatus, TrackReport } from "../guardian/types.js";
import { InputError, messageOf } from "../input-error.js";
import { ArbiterFault, asAnswer, describeValue } from "./answer.js";
import { declaredParameters } from "./declared-parameters.js";
import type { ArbiterFactory, ArbiterParameters, ExplainingArbiter } from "./factory.js";

const faultOf = (error: unknown): ArbiterFault =>
  error instanceof ArbiterFault ? error : new ArbiterFault(`it threw: ${messageOf(error)}`);

function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw faultOf(error);
  }
}

/**
 * Wraps a module's default export. The arbiter gets its own copy of each input, free to keep.
 * @param declared The module's `parameters` export, if it has one.
 */
export function userArbiter(name: string, make: unknown, declared?: unknown): ArbiterFactory {
  if (typeof make !== "function") {
    throw new InputError(`${name} must have a default export of the form () => ({ step })`);
  }
  const parameters = declaredParameters(name, declared);
  const given = (values: ArbiterParameters | undefined): ArbiterFactory => ({
    name,
    parameters,
    tuned: (changes) => given(parameters ? resolveTable(parameters, changes) : changes),
    handed: given,
    create: () => new GuardedArbiter(guarded(() => (make as (values?: object) => unknown)(values))),
  });
  if (parameters) return given(resolveTable(parameters));
  // `(options = {...}) =>` has a length of 0, and keeps its own default.
  return given(make.length > 0 ? Object.freeze({}) : undefined);
}

/** A misspelt `decelMps2` would pass for a full Brake. */
function checked(value: unknown): Answer {
  const answer = asAnswer(value);
  if (typeof answer === "string") return answer;
  const stray = Object.keys(value as object).find((key) => /^(?!decelMps2$)decel/i.test(key));
  if (stray) throw new ArbiterFault(`it gave ${stray}, but the field is decelMps2`);
  return answer;
}

/** Field by field, which takes a third of the time of a spread. */
function copyOf(report: TrackReport): TrackReport {
  const { sensor, objectId, rangeM, rangeRateMps, confidence } = report;
  const copy: TrackReport = { sensor, objectId, rangeM, rangeRateMps, confidence };
  if (report.lateralM !== undefined) copy.lateralM = report.lateralM;
  if (report.widthM !== undefined) copy.widthM = report.widthM;
  if (report.ageS !== undefined) copy.ageS = report.ageS;
  if (report.rangeSdM !== undefined) copy.rangeSdM = report.rangeSdM;
  if (report.rateSdMps !== undefined) copy.rateSdMps = report.rateSdMps;
  if (report.objectClass !== undefined) copy.objectClass = report.objectClass;
  return copy;
}

class GuardedArbiter implements ExplainingArbiter {
  readonly allLanes: boolean;
  readonly needsEgo: boolean;
  private readonly arbiter: ExplainingArbiter;

  constructor(made: unknown) {
    const arbiter = made as ExplainingArbiter | undefined;
    if (typeof arbiter?.step !== "function") {
      throw new ArbiterFault(
        `its default export returned ${describeValue(made)}, which has no step method`,
      );
    }
    this.arbiter = arbiter;
    this.allLanes = arbiter.allLanes === true;
    this.needsEgo = arbiter.needsEgo === true;
  }

  step(reports: readonly TrackReport[], ego?: EgoState, status?: SensorStatus): Answer {
    const copies = new Array<TrackReport>(reports.length);
    for (let i = 0; i < reports.length; i++) copies[i] = copyOf(reports[i]);
    try {
      return checked(this.arbiter.step(copies, ego && { ...ego }, status && { ...status }));
    } catch (error) {
      throw faultOf(error);
    }
  }

  /** An arbiter built on guardian can pass its explanation on. Any other `explain` is its own. */
  explain(): Explanation | undefined {
    const told: Partial<Explanation> | undefined = guarded(() => this.arbiter.explain?.());
    return typeof told?.reason === "string" && told.channels ? (told as Explanation) : undefined;
  }
}
