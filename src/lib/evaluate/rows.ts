import { FAMILIES, type Family } from "../sim/scenarios/families.js";
import { FAULT_FAMILIES } from "../sim/scenarios/fault-families.js";
import { PEOPLE_FAMILIES } from "../sim/scenarios/people-families.js";
import { STREET_FAMILIES } from "../sim/scenarios/street-families.js";
import { INPUT_FAMILIES } from "../sim/scenarios/input-families.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { CCRB_CELLS, ccrbName, SCENARIOS } from "../sim/scenarios/acceptance.js";
import { mannerRows } from "./manner-rows.js";
import {
  INPUT_GUARD_ROWS,
  PEOPLE_GUARD_ROWS,
  ROAD_GUARD_ROWS,
  STREET_GUARD_ROWS,
} from "./family-rows.js";
import {
  alerted,
  avoidedContact,
  rowFor,
  warned,
  warnedThenBraked,
} from "./verdicts/expectations.js";
import { atLeast, atMost, checksOf, type Check, type Row, type Suite } from "./verdicts/suite.js";

const TIMED = ["hard-braking", "cut-in"];
const CCRB = CCRB_CELLS.map(ccrbName);
export const THREAT_SCENARIOS = [...TIMED, ...CCRB];
const CLOSED_CCRB = CCRB.map((name) => `closed-${name}`);
const STEADY = ["stopped-80", "slower-110-50", "stopped-30", "stopped-130"].map(
  (name) => `closed-${name}`,
);

const CLOSED_THREATS = [...STEADY, ...CLOSED_CCRB];
const MANNER = mannerRows("closed-", "Closed loop", CLOSED_THREATS);

const REQUIREMENTS = "The requirements.";
const FEW = atMost(0.02);

export const ROWS: readonly Row[] = [
  {
    id: "ends-in-brake",
    kind: "required",
    title: "Hard-braking runs that end in Brake",
    origin: `${REQUIREMENTS} Brake appears in the last 20 cycles.`,
    target: atLeast(0.99),
    checks: checksOf(["hard-braking"], (run) => run.endsInBrake),
  },
  {
    id: "empty-road-alerts",
    kind: "required",
    title: "Empty-road runs with any alert",
    origin: `${REQUIREMENTS} It stops an arbiter that always warns.`,
    target: FEW,
    checks: checksOf(["empty-road"], alerted),
  },
  {
    id: "warn-latency",
    kind: "required",
    title: "Median latency to Warn",
    origin: `${REQUIREMENTS} Counted from true TTC falling below 2.5 s.`,
    target: atMost(3, "cycles"),
    checks: checksOf(TIMED, (run) => run.warnLatencyCycles),
  },
  {
    id: "brake-latency",
    kind: "required",
    title: "Median latency to Brake",
    origin: `${REQUIREMENTS} Counted from true TTC falling below 1.4 s.`,
    target: atMost(3, "cycles"),
    checks: checksOf(TIMED, (run) => run.brakeLatencyCycles),
  },
  {
    id: "ccrb-warning-ttc",
    kind: "required",
    title: "Median true TTC at the first CCRb warning",
    origin: `${REQUIREMENTS} 1.70 s is Euro NCAP's figure for pedestrians and cyclists; it scores CCRb on impact speed.`,
    target: atLeast(1.7, "s"),
    checks: checksOf(CCRB, (run) => run.firstWarnTtcS),
  },
  {
    id: "constant-lead-alerts",
    kind: "guard",
    title: "Constant-lead runs with any alert",
    origin: "Ours. It stops an arbiter that alerts on anything real.",
    target: FEW,
    checks: checksOf(["constant-lead"], alerted),
  },
  {
    id: "benign-alerts",
    kind: "guard",
    title: "Benign-following runs with any alert",
    origin: "Ours. It stops a soft threshold set high to win the CCRb row.",
    target: FEW,
    checks: checksOf(["benign-following"], alerted),
  },
  {
    id: "early-alerts",
    kind: "guard",
    title: "Threat runs with an early alert",
    origin: "Ours. Early is Warn at a true TTC over 5 s, or Brake over 2.5 s.",
    target: FEW,
    checks: checksOf(THREAT_SCENARIOS, (run) => run.earlyAlert),
  },
  {
    id: "timely-brake",
    kind: "guard",
    title: "Threat runs that Brake by a true TTC of 1.0 s",
    origin: "Ours. The last 20 cycles come after contact, so the first row says nothing of timing.",
    target: atLeast(0.99),
    checks: checksOf(THREAT_SCENARIOS, (run) => (run.firstBrakeTtcS ?? 0) >= 1),
  },
  {
    id: "chatter",
    kind: "guard",
    title: "Threat runs that chatter",
    origin: "Ours. NoAction, Warn, Brake is two changes of decision; more is chatter.",
    target: FEW,
    checks: checksOf(THREAT_SCENARIOS, (run) => (run.changes ?? 0) > 2),
  },
  {
    id: "coverage",
    kind: "guard",
    title: "Response coverage behind each latency",
    origin: "Ours. A median over responders would hide the runs that never respond.",
    target: atLeast(0.95),
    checks: [
      ...checksOf(TIMED, (run) => run.warnLatencyCycles !== null, "Warn"),
      ...checksOf(TIMED, (run) => run.brakeLatencyCycles !== null, "Brake"),
    ],
  },
  {
    id: "closed-no-contact",
    kind: "guard",
    title: "Closed loop: runs with no contact",
    origin: "Ours. The four CCRb cells, and four stopped or slower leads, with no driver.",
    target: atLeast(0.995),
    checks: checksOf([...CLOSED_CCRB, ...STEADY], avoidedContact),
  },
  {
    id: "closed-benign-alerts",
    kind: "guard",
    title: "Closed loop: benign runs with any alert",
    origin: "Ours. It stops thresholds that rise too eagerly with the car's own state.",
    target: FEW,
    checks: checksOf(["closed-benign-following"], alerted),
  },
  {
    id: "closed-release",
    kind: "guard",
    title: "Closed loop: one Brake, released in time",
    origin:
      "Ours. At 110 behind 50 km/h: no contact, one onset, released within 1 s of the gap opening.",
    target: atLeast(0.98),
    checks: checksOf(
      ["closed-slower-110-50"],
      (run) => avoidedContact(run) && run.brakeOnsets === 1 && (run.releaseDelayS ?? Infinity) <= 1,
    ),
  },
  {
    id: "closed-empty-road-alerts",
    kind: "guard",
    title: "Closed loop: empty-road runs with any alert",
    origin: "Ours. The open-loop rows never run the code that reads the car's own state.",
    target: FEW,
    checks: checksOf(["closed-empty-road"], alerted),
  },
  {
    id: "closed-warn-first",
    kind: "guard",
    title: "Closed loop: 0.8 s of Warn before Brake",
    origin: "Ours. UN R152's figure, for stopped and slower leads. Only time spent in Warn counts.",
    target: atLeast(0.95),
    checks: checksOf(STEADY, warnedThenBraked),
  },
  MANNER.earlyAlerts,
  {
    id: "closed-brake-onsets",
    kind: "guard",
    title: "Closed loop: runs with more than one Brake",
    origin: "Ours. It stops an arbiter that lets go too soon, and brakes in bursts.",
    target: FEW,
    checks: checksOf(CLOSED_THREATS, (run) => (run.brakeOnsets ?? 0) > 1),
  },
  {
    id: "closed-warn-ends",
    kind: "guard",
    title: "Closed loop: a Warn that ends with the threat",
    origin:
      "Ours. No alert from 2 s after the gap starts to open, whether the lead pulled away or the car braked.",
    target: atLeast(0.98),
    checks: checksOf(
      ["closed-lead-pulls-away", "closed-slower-110-50"],
      (run) => warned(run) && (run.alertEndDelayS ?? Infinity) <= 2,
    ),
  },
  MANNER.chatter,
  MANNER.brakeEnds,
  MANNER.brakeDips,
];

export const rowById = (id: string): Row => ROWS.find((row) => row.id === id) as Row;

/** The acceptance table over these scenarios, with the rows of each that is not the table's. */
export function acceptanceSuite(scenarios: readonly Scenario[] = SCENARIOS): Suite {
  const foreign = scenarios.filter((scenario) => !SCENARIOS.includes(scenario));
  const isForeign = (check: Check): boolean => foreign.some(({ name }) => name === check.scenario);
  // A file may have a built-in scenario's name, and is not to be judged as that one.
  const own = (check: Check): Check => (isForeign(check) ? { ...check, scenario: "" } : check);
  return {
    scenarios,
    rows: [
      ...ROWS.map((row) => ({ ...row, checks: row.checks.map(own) })),
      ...[
        ...ROAD_GUARD_ROWS,
        ...INPUT_GUARD_ROWS,
        ...STREET_GUARD_ROWS,
        ...PEOPLE_GUARD_ROWS,
      ].filter(({ checks }) => checks.some(isForeign)),
      ...foreign.map((scenario) => rowFor(scenario)),
    ],
  };
}

const familySuite = (families: readonly Family[], more: readonly Row[]): Suite => ({
  scenarios: families,
  rows: [...families.map((family) => rowFor(family, family.heading)), ...more],
});

export const ROAD_SUITE = familySuite(FAMILIES, ROAD_GUARD_ROWS);
export const INPUTS_SUITE = familySuite(INPUT_FAMILIES, INPUT_GUARD_ROWS);
export const STREET_SUITE = familySuite(STREET_FAMILIES, STREET_GUARD_ROWS);
export const PEOPLE_SUITE = familySuite(PEOPLE_FAMILIES, PEOPLE_GUARD_ROWS);

const FAULT_ROWS = familySuite(FAULT_FAMILIES, []).rows;
const isPlateLike = ({ id }: Row): boolean => id === "scenario:faults/camera-silent/stopped";

export const FAULTS_SUITE: Suite = {
  scenarios: FAULT_FAMILIES,
  rows: FAULT_ROWS.filter((row) => !isPlateLike(row)),
  unjudged: FAULT_ROWS.filter(isPlateLike).map((row) => ({
    ...row,
    origin: "To the radar, a stopped car that a working camera does not see is a plate.",
  })),
  trials: 200,
};
