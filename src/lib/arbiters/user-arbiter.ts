import type { Explanation } from "../guardian/explain.js";
import type { Decision } from "../guardian/types.js";
import { InputError, messageOf, quoted } from "../input-error.js";
import type { ArbiterFactory, ExplainingArbiter } from "./factory.js";

/** A user's arbiter misbehaved. Whoever is running it adds where, with `locate`. */
export class ArbiterFault extends Error {}

/** Turns an arbiter's fault into a message that says where it happened. Other errors are bugs. */
export function locate(error: unknown, arbiter: string, place: string): unknown {
  if (!(error instanceof ArbiterFault)) return error;
  return new InputError(`${arbiter} failed at ${place}: ${error.message}`);
}

export function asDecision(answer: unknown): Decision {
  if (answer === "NoAction" || answer === "Warn" || answer === "Brake") return answer;
  throw new ArbiterFault(`it returned ${describe(answer)}, not "NoAction", "Warn" or "Brake"`);
}

function describe(answer: unknown): string {
  if (typeof answer === "string") return quoted(answer);
  if (answer instanceof Promise) {
    // The error below is the one to show; a rejection must not end the process first.
    answer.catch(() => undefined);
    return "a promise (an arbiter cannot be async)";
  }
  return typeof answer === "object" && answer !== null ? "an object" : String(answer);
}

function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw new ArbiterFault(`it threw: ${messageOf(error)}`);
  }
}

/** Wraps a module's default export. The arbiter gets its own copy of each input, free to keep. */
export function userArbiter(name: string, factory: unknown): ArbiterFactory {
  if (typeof factory !== "function") {
    throw new InputError(`${name} must have a default export of the form () => ({ step })`);
  }
  return { name, create: () => wrap(guarded(factory as () => unknown)) };
}

function wrap(made: unknown): ExplainingArbiter {
  const arbiter = made as ExplainingArbiter | undefined;
  if (typeof arbiter?.step !== "function") {
    throw new ArbiterFault(
      `its default export returned ${describe(made)}, which has no step method`,
    );
  }
  return {
    step(reports, ego) {
      const copies = reports.map((report) => ({ ...report }));
      return asDecision(guarded(() => arbiter.step(copies, ego && { ...ego })));
    },
    // An arbiter built on guardian can pass its explanation on. Any other `explain` is its own.
    explain() {
      const told: Partial<Explanation> | undefined = guarded(() => arbiter.explain?.());
      return typeof told?.reason === "string" && told.channels ? (told as Explanation) : undefined;
    },
  };
}
