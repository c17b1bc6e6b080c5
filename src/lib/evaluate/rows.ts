import type { ClosedLoopScenario } from "../sim/scenario.js";
import { CCRB_CELLS, ccrbName } from "../sim/scenarios.js";
import type { ClosedLoopRun, OpenLoopRun, Run } from "./run.js";

/** One row of the acceptance table. Each of its checks is judged alone, and the worst is shown. */
export interface Row {
  id: string;
  kind: "required" | "guard" | "scenario";
  title: string;
  /** Where the number comes from. */
  origin: string;
  target: Target;
  checks: Check[];
}

export interface Target {
  /** A `share` is a rate of runs, from 0 to 1. The other units are medians over responders. */
  unit: "share" | "cycles" | "s";
  bound: "at least" | "at most";
  value: number;
}

export interface Check {
  scenario: string;
  /** Tells two checks of one scenario apart. */
  label: string;
  /** 1 or 0 for a share. For a median, null is a miss and gives no sample. */
  sample(run: Run): number | null;
}

function checks<Kind extends Run>(
  scenarios: string[],
  measure: (run: Kind) => number | boolean | null,
  aspect?: string,
): Check[] {
  const sample = (run: Run): number | null => {
    const value = measure(run as Kind);
    return typeof value === "boolean" ? Number(value) : value;
  };
  return scenarios.map((scenario) => ({
    scenario,
    label: aspect ? `${scenario}, ${aspect}` : scenario,
    sample,
  }));
}

const open = checks<OpenLoopRun>;
const closed = checks<ClosedLoopRun>;
const atLeast = (value: number, unit: Target["unit"] = "share"): Target => ({
  unit,
  bound: "at least",
  value,
});
const atMost = (value: number, unit: Target["unit"] = "share"): Target => ({
  unit,
  bound: "at most",
  value,
});

const alerted = (run: Run): boolean => run.firstWarnTtcS !== null;

/** A run that times out has not shown that it avoids contact. */
export const avoidedContact = ({ finish }: ClosedLoopRun): boolean =>
  finish === "stopped" || finish === "clear";

const TIMED = ["hard-braking", "cut-in"];
const CCRB = CCRB_CELLS.map(ccrbName);
export const THREAT_SCENARIOS = [...TIMED, ...CCRB];

const REQUIREMENTS = "The requirements.";
const NO_CONTACT = atLeast(0.995);
const FEW = atMost(0.02);

export const ROWS: readonly Row[] = [
  {
    id: "ends-in-brake",
    kind: "required",
    title: "Hard-braking runs that end in Brake",
    origin: `${REQUIREMENTS} Brake appears in the last 20 cycles.`,
    target: atLeast(0.99),
    checks: open(["hard-braking"], (run) => run.endsInBrake),
  },
  {
    id: "empty-road-alerts",
    kind: "required",
    title: "Empty-road runs with any alert",
    origin: `${REQUIREMENTS} It stops an arbiter that always warns.`,
    target: FEW,
    checks: open(["empty-road"], alerted),
  },
  {
    id: "warn-latency",
    kind: "required",
    title: "Median latency to Warn",
    origin: `${REQUIREMENTS} Counted from true TTC falling below 2.5 s.`,
    target: atMost(3, "cycles"),
    checks: open(TIMED, (run) => run.warnLatencyCycles),
  },
  {
    id: "brake-latency",
    kind: "required",
    title: "Median latency to Brake",
    origin: `${REQUIREMENTS} Counted from true TTC falling below 1.4 s.`,
    target: atMost(3, "cycles"),
    checks: open(TIMED, (run) => run.brakeLatencyCycles),
  },
  {
    id: "ccrb-warning-ttc",
    kind: "required",
    title: "Median true TTC at the first CCRb warning",
    origin: `${REQUIREMENTS} 1.70 s is Euro NCAP's figure for pedestrians and cyclists; it scores CCRb on impact speed.`,
    target: atLeast(1.7, "s"),
    checks: open(CCRB, (run) => run.firstWarnTtcS),
  },
  {
    id: "constant-lead-alerts",
    kind: "guard",
    title: "Constant-lead runs with any alert",
    origin: "Ours. It stops an arbiter that alerts on anything real.",
    target: FEW,
    checks: open(["constant-lead"], alerted),
  },
  {
    id: "benign-alerts",
    kind: "guard",
    title: "Benign-following runs with any alert",
    origin: "Ours. It stops a soft threshold set high to win the CCRb row.",
    target: FEW,
    checks: open(["benign-following"], alerted),
  },
  {
    id: "early-alerts",
    kind: "guard",
    title: "Threat runs with an early alert",
    origin: "Ours. Early is Warn at a true TTC over 5 s, or Brake over 2.5 s.",
    target: FEW,
    checks: open(THREAT_SCENARIOS, (run) => run.earlyAlert),
  },
  {
    id: "timely-brake",
    kind: "guard",
    title: "Threat runs that Brake by a true TTC of 1.0 s",
    origin: "Ours. The last 20 cycles come after contact, so the first row says nothing of timing.",
    target: atLeast(0.99),
    checks: open(THREAT_SCENARIOS, (run) => (run.firstBrakeTtcS ?? 0) >= 1),
  },
  {
    id: "chatter",
    kind: "guard",
    title: "Threat runs that chatter",
    origin: "Ours. NoAction, Warn, Brake is two changes of decision; more is chatter.",
    target: FEW,
    checks: open(THREAT_SCENARIOS, (run) => run.changes > 2),
  },
  {
    id: "coverage",
    kind: "guard",
    title: "Response coverage behind each latency",
    origin: "Ours. A median over responders would hide the runs that never respond.",
    target: atLeast(0.95),
    checks: [
      ...open(TIMED, (run) => run.warnLatencyCycles !== null, "Warn"),
      ...open(TIMED, (run) => run.brakeLatencyCycles !== null, "Brake"),
    ],
  },
  {
    id: "closed-no-contact",
    kind: "guard",
    title: "Closed loop: runs with no contact",
    origin: "Ours. The four CCRb cells, and a stopped lead at 80 km/h, with no driver.",
    target: NO_CONTACT,
    checks: closed([...CCRB.map((name) => `closed-${name}`), "closed-stopped-80"], avoidedContact),
  },
  {
    id: "closed-benign-alerts",
    kind: "guard",
    title: "Closed loop: benign runs with any alert",
    origin: "Ours. It stops thresholds that rise too eagerly with the car's own state.",
    target: FEW,
    checks: closed(["closed-benign-following"], alerted),
  },
  {
    id: "closed-release",
    kind: "guard",
    title: "Closed loop: one Brake, released in time",
    origin:
      "Ours. At 110 behind 50 km/h: no contact, one onset, released within 1 s of the gap opening.",
    target: atLeast(0.98),
    checks: closed(
      ["closed-slower-110-50"],
      (run) => avoidedContact(run) && run.brakeOnsets === 1 && (run.releaseDelayS ?? Infinity) <= 1,
    ),
  },
];

export const rowById = (id: string): Row => ROWS.find((row) => row.id === id) as Row;

const EXPECTATIONS = {
  "no-contact": { what: "no contact", target: NO_CONTACT, measure: avoidedContact },
  "no-alert": { what: "any alert", target: FEW, measure: alerted },
  alert: { what: "an alert before contact", target: NO_CONTACT, measure: alerted },
};

/** The row for a closed-loop scenario from outside the table. */
export function rowFor({ name, expect = "no-contact" }: ClosedLoopScenario): Row {
  const { what, target, measure } = EXPECTATIONS[expect];
  return {
    id: `scenario:${name}`,
    kind: "scenario",
    title: `${name}: runs with ${what}`,
    origin: "The scenario's own expectation, at the target of the closed-loop rows.",
    target,
    checks: closed([name], measure),
  };
}

export function meets(value: number | null, { bound, value: limit }: Target): boolean {
  return value !== null && (bound === "at least" ? value >= limit : value <= limit);
}
