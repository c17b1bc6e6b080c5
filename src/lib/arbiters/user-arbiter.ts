import type { Explanation } from "../guardian/explain.js";
import { resolveTable } from "../guardian/setting-table.js";
import type { Answer } from "../guardian/types.js";
import { InputError, messageOf } from "../input-error.js";
import { ArbiterFault, asAnswer, describeValue } from "./answer.js";
import { declaredParameters } from "./declared-parameters.js";
import type { ArbiterFactory, ArbiterParameters, ExplainingArbiter } from "./factory.js";

function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw error instanceof ArbiterFault ? error : new ArbiterFault(`it threw: ${messageOf(error)}`);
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
    create: () => wrap(guarded(() => (make as (values?: object) => unknown)(values))),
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

function wrap(made: unknown): ExplainingArbiter {
  const arbiter = made as ExplainingArbiter | undefined;
  if (typeof arbiter?.step !== "function") {
    throw new ArbiterFault(
      `its default export returned ${describeValue(made)}, which has no step method`,
    );
  }
  return {
    allLanes: arbiter.allLanes === true,
    needsEgo: arbiter.needsEgo === true,
    step(reports, ego, status) {
      const copies = reports.map((report) => ({ ...report }));
      return guarded(() =>
        checked(arbiter.step(copies, ego && { ...ego }, status && { ...status })),
      );
    },
    // An arbiter built on guardian can pass its explanation on. Any other `explain` is its own.
    explain() {
      const told: Partial<Explanation> | undefined = guarded(() => arbiter.explain?.());
      return typeof told?.reason === "string" && told.channels ? (told as Explanation) : undefined;
    },
  };
}
