import type { Expectation, Scenario } from "../../sim/scenarios/scenario.js";
import { GRAVITY_MPS2 } from "../../sim/units.js";
import type { Run } from "../runs/run.js";
import { atLeast, atMost, checkOf, type Row } from "./suite.js";

/** The warning that UN R152 wants before emergency braking, and that we want before any Brake. */
const WARNING_S = 0.8;
/** The TTC by which Euro NCAP wants a warning of someone ahead. */
const PERSON_WARNING_TTC_S = 1.7;
/** FMVSS 127 calls this much braking an activation. */
const ACTIVATION_MPS2 = 0.25 * GRAVITY_MPS2;

export const alerted = (run: Run): boolean => run.firstWarnTtcS !== null;
export const braked = (run: Run): boolean => run.firstBrakeTtcS !== null;
/** Warn itself, in a cycle before any Brake. */
export const warned = ({ warnedS = 0 }: Run): boolean => warnedS > 0;
const warnedInTime = ({ warnedS = 0 }: Run): boolean => warnedS >= WARNING_S;
export const warnedThenBraked = (run: Run): boolean => braked(run) && warnedInTime(run);

/** A run that times out has not shown that it avoids contact. */
export const avoidedContact = ({ finish }: Run): boolean =>
  finish === "stopped" || finish === "clear";

export const tooLateToBlame = ({ finish, avoidable }: Run): boolean =>
  finish === "contact" && avoidable === false;

/** A contact that the arbiter is blamed for. Its own braking may be what caused it. */
export const avoidableContact = (run: Run): boolean =>
  run.finish === "contact" && !tooLateToBlame(run);

const softImpact = (run: Run, { maxImpactKph = 0 }: Scenario): boolean =>
  avoidedContact(run) || (run.finish === "contact" && (run.impactKph ?? 0) <= maxImpactKph);

interface Definition {
  /** Completes "runs with ...". */
  what: string;
  has: (run: Run, scenario: Scenario) => boolean;
  /** Whether a run ought to have it. */
  wanted: boolean;
}

const EXPECTATIONS: Record<Expectation, Definition> = {
  "no-contact": { what: "no contact", wanted: true, has: avoidedContact },
  "no-avoidable-contact": {
    what: "no avoidable contact",
    wanted: true,
    has: (run) => avoidedContact(run) || tooLateToBlame(run),
  },
  "no-alert": { what: "any alert", wanted: false, has: alerted },
  alert: { what: "an alert before contact", wanted: true, has: alerted },
  // With something in the way by mistake, a run that never brakes must not read as a pass.
  "no-brake": {
    what: "any Brake or contact",
    wanted: false,
    has: (run) => braked(run) || run.finish === "contact",
  },
  "timely-brake": {
    what: "no contact and no early Brake",
    wanted: true,
    has: (run) => avoidedContact(run) && !run.earlyBrake,
  },
  "brake-by-1-s": {
    what: "a Brake by a TTC of 1 s",
    wanted: true,
    has: ({ firstBrakeTtcS }) => (firstBrakeTtcS ?? 0) >= 1,
  },
  "warn-first": {
    what: "0.8 s of Warn before Brake, and no contact",
    wanted: true,
    has: (run) => avoidedContact(run) && warnedInTime(run),
  },
  warning: { what: "a Warn before any Brake or contact", wanted: true, has: warned },
  "warning-then-no-contact": {
    what: "a Warn before any Brake, and no contact",
    wanted: true,
    has: (run) => avoidedContact(run) && warned(run),
  },
  "warning-then-soft-impact": {
    what: "a Warn 0.8 s before a demand of 5 m/s², and no impact over the limit",
    wanted: true,
    has: (run, scenario) =>
      warned(run) && (run.emergencyLeadS ?? 0) >= WARNING_S && softImpact(run, scenario),
  },
  // The rules for people let the warning and the braking begin together, and a Brake is both.
  "warning-by-1.7-s": {
    what: "an alert by a TTC of 1.7 s",
    wanted: true,
    has: ({ firstWarnTtcS }) => (firstWarnTtcS ?? 0) >= PERSON_WARNING_TTC_S,
  },
  "brake-and-no-contact": {
    what: "a Brake, and no contact",
    wanted: true,
    has: (run) => braked(run) && avoidedContact(run),
  },
  "brake-and-soft-impact": {
    what: "a demand of 5 m/s², and no impact over the limit",
    wanted: true,
    has: (run, scenario) => typeof run.emergencyLeadS === "number" && softImpact(run, scenario),
  },
  "no-activation": {
    what: "braking of 0.25 g or more",
    wanted: false,
    has: ({ peakDecelMps2 = 0 }) => peakDecelMps2 >= ACTIVATION_MPS2,
  },
};

/** As in the acceptance table's closed-loop rows. */
const ALLOWED_SHARES = { wanted: 0.005, unwanted: 0.02 };

export function meetsExpectation(run: Run, scenario: Scenario): boolean {
  const { has, wanted } = EXPECTATIONS[scenario.expect ?? "no-contact"];
  return has(run, scenario) === wanted;
}

/** The row for a scenario that brings its own expectation. */
export function rowFor(scenario: Scenario, heading = scenario.name): Row {
  const { name, expect = "no-contact" } = scenario;
  const { what, has, wanted } = EXPECTATIONS[expect];
  const { allowedShare = ALLOWED_SHARES[wanted ? "wanted" : "unwanted"] } = scenario;
  return {
    id: `scenario:${name}`,
    kind: "scenario",
    title: `${heading}: runs with ${what}`,
    origin: `The scenario's own expectation. ${scenario.title}.`,
    // Rounded, since 1 - 0.07 falls just short of 0.93.
    target: wanted ? atLeast(Number((1 - allowedShare).toPrecision(12))) : atMost(allowedShare),
    checks: [{ ...checkOf(scenario, (run) => has(run, scenario)), wantsQuiet: !wanted }],
  };
}

export function earlyBrakeRow(scenarios: readonly Scenario[]): Row {
  return {
    id: "early-brakes",
    kind: "guard",
    title: "Runs with an early Brake, in any one cell",
    origin: "Ours. It stops an arbiter that passes by braking long before it has to.",
    target: atMost(0.05),
    checks: scenarios.map((one) => checkOf(one, (run) => run.earlyBrake)),
  };
}
