import type { Answer, Decision } from "../guardian/types.js";
import { InputError, quoted } from "../input-error.js";

const MAX_REASON_LENGTH = 500;

/** A user's arbiter misbehaved. Whoever is running it adds where, with `locate`. */
export class ArbiterFault extends Error {}

/** Turns an arbiter's fault into a message that says where it happened. Other errors are bugs. */
export function locate(error: unknown, arbiter: string, place: string): unknown {
  if (!(error instanceof ArbiterFault)) return error;
  return new InputError(`${arbiter} failed at ${place}: ${error.message}`);
}

export function describeValue(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (value instanceof Promise) {
    // The fault is the error to show; a rejection must not end the process first.
    value.catch(() => undefined);
    return "a promise (an arbiter cannot be async)";
  }
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function asDecision(value: unknown): Decision {
  if (value === "NoAction" || value === "Warn" || value === "Brake") return value;
  throw new ArbiterFault(`it returned ${describeValue(value)}, not "NoAction", "Warn" or "Brake"`);
}

/** Checks what a user's arbiter answered. A field that is null counts as left out. */
export function asAnswer(value: unknown): Answer {
  if (typeof value !== "object" || value === null || !("decision" in value)) {
    return asDecision(value);
  }
  const fields = value as Record<string, unknown>;
  const decision = asDecision(fields.decision);
  const decelMps2 = fields.decelMps2 ?? undefined;
  const reason = fields.reason ?? undefined;
  if (decelMps2 !== undefined && decision !== "Brake") {
    throw new ArbiterFault(`it gave decelMps2 with ${decision}, but that goes only with Brake`);
  }
  if (decelMps2 !== undefined && !(typeof decelMps2 === "number" && decelMps2 > 0)) {
    throw new ArbiterFault(`its decelMps2 is ${describeValue(decelMps2)}, not a number above 0`);
  }
  // The release passed over any other field of a program's answer, so no reason is refused.
  const text = typeof reason === "string" ? reason.slice(0, MAX_REASON_LENGTH) : undefined;
  return { decision, decelMps2, reason: text };
}
