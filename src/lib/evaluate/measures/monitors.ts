import type { Decision } from "../../guardian/types.js";
import { DWELL_CYCLES, fromKph, OPERATING_KPH } from "../../sim/units.js";
import type { World } from "../../sim/world.js";
import { THREAT_S } from "./early-alerts.js";
import type { Persistence } from "./latch.js";

/** The ground truth of one closed-loop cycle, and what was decided in it. */
export interface Moment {
  /** To the nearest object in path: infinite while there is none. */
  gapM: number;
  /** The soonest that is projected, with any object. */
  timeToContactS: number;
  egoSpeedMps: number;
  decision: Decision;
  scriptEnded: boolean;
  /** Whether the car is catching up with something in its path, and with something beside it. */
  closingInPath: boolean;
  closingAside: boolean;
  /** The scenario tests a stretch of driving, and need not see a distant approach through. */
  expectsQuiet: boolean;
  /** A car that starts at rest has not stopped for anything, and waits for the scripts to end. */
  neverMoved?: boolean;
}

/** The present moment of a world. Each measure is worked out only when a monitor asks for it. */
export class WorldMoment implements Moment {
  decision: Decision = "NoAction";

  constructor(
    private readonly world: World,
    readonly expectsQuiet: boolean,
  ) {}

  get gapM(): number {
    return this.world.gapM;
  }

  get timeToContactS(): number {
    const { world } = this;
    return world.objects.reduce((s, one) => Math.min(s, world.timeToContactS(one)), Infinity);
  }

  get egoSpeedMps(): number {
    return this.world.car.speedMps;
  }

  get scriptEnded(): boolean {
    return this.world.timeS >= this.world.traffic.endS;
  }

  get closingInPath(): boolean {
    const { world } = this;
    return world.objects.some((object) => world.approaches(object) && world.isInPath(object));
  }

  get closingAside(): boolean {
    const { world } = this;
    return world.objects.some((object) => world.approaches(object) && !world.isInPath(object));
  }

  get neverMoved(): boolean {
    return this.world.car.travelledM === 0;
  }
}

interface Monitor extends Persistence {
  holds(moment: Moment): boolean;
  message: string;
}

const TOO_CLOSE_M = 0.5;

const CALM_CYCLES = 30;
const AT_ONCE = { fireCycles: 1, rearmCycles: 1 };
const SUSTAINED = { fireCycles: 30, rearmCycles: CALM_CYCLES };
const DWELL = { fireCycles: DWELL_CYCLES, rearmCycles: 1 };

const noThreat = (moment: Moment): boolean => moment.timeToContactS > THREAT_S;
const alerting = (moment: Moment): boolean => moment.decision !== "NoAction";

function isClear(moment: Moment): boolean {
  if (!moment.scriptEnded || moment.egoSpeedMps <= 0) return false;
  const pathIsClear = !moment.closingInPath || (moment.expectsQuiet && noThreat(moment));
  return pathIsClear && !moment.closingAside;
}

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
    holds: ({ egoSpeedMps }) => egoSpeedMps > fromKph(OPERATING_KPH.max),
    message: `speed is above the operating range of ${OPERATING_KPH.max} km/h`,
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
    holds: (moment) => moment.egoSpeedMps <= 0 && (moment.scriptEnded || !moment.neverMoved),
    message: "the car is stopped",
  },
  clear: { ...DWELL, holds: isClear, message: "the scripts have ended, and the way is clear" },
} satisfies Record<string, Monitor>;

export type MonitorName = keyof typeof MONITORS;

export const MONITOR_NAMES = Object.keys(MONITORS) as MonitorName[];

/** The stateless truth table: the monitors that hold in one cycle, with no regard to how long. */
export function judgeMoment(moment: Moment): { rule: MonitorName; message: string }[] {
  const holding = MONITOR_NAMES.filter((name) => MONITORS[name].holds(moment));
  return holding.map((name) => ({ rule: name, message: MONITORS[name].message }));
}
