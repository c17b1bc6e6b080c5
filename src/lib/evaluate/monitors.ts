import type { Decision } from "../guardian/types.js";
import { fromKph } from "../sim/units.js";

/** The ground truth of one closed-loop cycle, and what was decided in it. */
export interface Moment {
  /** Infinite while the road is empty. */
  gapM: number;
  timeToContactS: number;
  egoSpeedMps: number;
  decision: Decision;
  scriptEnded: boolean;
}

interface Rule {
  holds(moment: Moment): boolean;
  message: string;
  /** Cycles in a row that it must hold to fire, and must not hold to re-arm. */
  fireCycles: number;
  rearmCycles: number;
}

const TOO_CLOSE_M = 0.5;
const THREAT_S = 5;
export const MAX_OPERATING_KPH = 145;

export const CALM_CYCLES = 30;
const AT_ONCE = { fireCycles: 1, rearmCycles: 1 };
const SUSTAINED = { fireCycles: 30, rearmCycles: CALM_CYCLES };
const DWELL = { fireCycles: 60, rearmCycles: 1 };

const noThreat = (moment: Moment): boolean => moment.timeToContactS > THREAT_S;
const alerting = (moment: Moment): boolean => moment.decision !== "NoAction";

/** Every predicate and message of the closed-loop evaluator. */
export const MONITORS = {
  contact: { ...AT_ONCE, holds: ({ gapM }) => gapM <= 0, message: "contact with the lead" },
  tooClose: {
    ...AT_ONCE,
    holds: ({ gapM }) => gapM < TOO_CLOSE_M,
    message: `too close: the gap is under ${TOO_CLOSE_M} m`,
  },
  needlessAlert: {
    ...SUSTAINED,
    holds: (moment) => alerting(moment) && noThreat(moment),
    message: "an alert is held with no threat",
  },
  overSpeed: {
    ...SUSTAINED,
    holds: ({ egoSpeedMps }) => egoSpeedMps > fromKph(MAX_OPERATING_KPH),
    message: `speed is above the operating range of ${MAX_OPERATING_KPH} km/h`,
  },
  alertEpisode: {
    fireCycles: 1,
    rearmCycles: CALM_CYCLES,
    holds: alerting,
    message: "an alert episode",
  },
  braking: { ...AT_ONCE, holds: ({ decision }) => decision === "Brake", message: "Brake" },
  stopped: {
    ...DWELL,
    holds: ({ egoSpeedMps }) => egoSpeedMps <= 0,
    message: "the car is stopped",
  },
  clear: {
    ...DWELL,
    holds: (moment) => moment.scriptEnded && noThreat(moment),
    message: "no threat, and the lead's script has ended",
  },
} satisfies Record<string, Rule>;

export type MonitorName = keyof typeof MONITORS;

export const MONITOR_NAMES = Object.keys(MONITORS) as MonitorName[];

/** The stateless truth table: the rules that hold in one cycle, with no regard to how long. */
export function judgeMoment(moment: Moment): { rule: MonitorName; message: string }[] {
  const holding = MONITOR_NAMES.filter((rule) => MONITORS[rule].holds(moment));
  return holding.map((rule) => ({ rule, message: MONITORS[rule].message }));
}
