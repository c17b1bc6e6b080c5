import type { GuardianSettings } from "./settings.js";
import type { Track } from "./track.js";
import type { Tracker } from "./tracker.js";
import { SENSORS, severity, type Decision, type Sensor } from "./types.js";

/** `frozen`: it repeats one reading. `missing`: it does not see an object that the other does. */
export type ChannelHealth = "ok" | "frozen" | "missing";

export interface TrackSummary {
  /** guardian's own number for the track, not a sensor's id. */
  id: number;
  rangeM: number;
  rangeRateMps: number;
  /** The object's own acceleration when the car's state is given, else relative to the car. */
  accelMps2: number;
  /** From the car's centre line, left positive. Null when no sensor gives it. */
  lateralM: number | null;
  /** The TTC that was compared with the thresholds, when the track was last seen. */
  ttcS: number;
  backedBy: Sensor[];
  coasting: boolean;
}

/** The latest decision, told from the values that made it. */
export interface Explanation {
  decision: Decision;
  reason: string;
  /** The confirmed track that decided, or null when there is none. */
  track: TrackSummary | null;
  /** The thresholds in force for that track. */
  warnTtcS: number;
  brakeTtcS: number;
  /** Of the path that the car is predicted to follow, left positive. */
  pathCurvaturePerM: number;
  channels: Record<Sensor, ChannelHealth>;
  /** Since the arbiter was made. */
  malformedReports: number;
}

const EXCUSES = {
  aside: "the object is not expected in the car's path",
  unsure: "the radar alone cannot yet place the object in the car's path",
  plate: "the object has never moved and a working camera does not see it, so it may be a plate",
  driver: "the car is already braking enough",
};

/** One second: far longer than a dropout. */
const MISSING_AFTER_CYCLES = 20;

export function explain(
  tracker: Tracker,
  leading: Track | undefined,
  settings: GuardianSettings,
): Explanation {
  const thresholds = thresholdsFor(leading, settings);
  const noTrack = tracker.tracks.length > 0 ? "no track is confirmed" : "nothing is tracked";
  return {
    decision: leading?.alert.decision ?? "NoAction",
    reason: leading ? reasonFor(leading, thresholds, settings) : noTrack,
    track: leading ? summarise(leading) : null,
    ...thresholds,
    pathCurvaturePerM: tracker.ego.curvaturePerM,
    channels: { radar: healthOf("radar", tracker), camera: healthOf("camera", tracker) },
    malformedReports: tracker.malformedReports,
  };
}

type Thresholds = Pick<Explanation, "warnTtcS" | "brakeTtcS">;

/** The rule's gaps, as the TTCs at which they are reached. */
function thresholdsFor(track: Track | undefined, { warnTtcS, brakeTtcS }: Thresholds): Thresholds {
  if (track === undefined) return { warnTtcS, brakeTtcS };
  const { warnGapM, brakeGapM, closingMps } = track.alert;
  const inForce = (gapM: number, fixedS: number): number =>
    closingMps > 0 && gapM !== fixedS * closingMps ? gapM / closingMps : fixedS;
  return { warnTtcS: inForce(warnGapM, warnTtcS), brakeTtcS: inForce(brakeGapM, brakeTtcS) };
}

function summarise(track: Track): TrackSummary {
  const { rangeM, rangeRateMps, accelMps2 } = track.motion;
  return {
    id: track.id,
    rangeM,
    rangeRateMps,
    accelMps2,
    lateralM: track.lateral.known ? track.lateral.lateralM : null,
    ttcS: track.alert.ttcS,
    backedBy: SENSORS.filter((sensor) => track[sensor].count > 0),
    coasting: track.silentCycles > 0,
  };
}

function reasonFor(track: Track, thresholds: Thresholds, fixed: Thresholds): string {
  const { decision, wanted, excuse, ttcS } = track.alert;
  if (track.silentCycles > 0) return `the track is coasting unseen, so ${decision} stands`;
  if (severity(wanted) > severity(decision))
    return "no sensor says in this cycle that it is closing";
  if (wanted !== decision) return `${decision} is held until the threat is over`;
  if (excuse !== undefined && decision !== "Brake") return EXCUSES[excuse];
  if (ttcS === Infinity) return "the track is not closing";

  const [name, limitS, fixedS] =
    decision === "Brake"
      ? ["hard", thresholds.brakeTtcS, fixed.brakeTtcS]
      : ["soft", thresholds.warnTtcS, fixed.warnTtcS];
  const side = decision === "NoAction" ? "above" : "below";
  const raised = limitS > fixedS ? ", raised to leave room to stop" : "";
  return `TTC ${ttcS.toFixed(2)} s is ${side} the ${name} threshold of ${limitS.toFixed(2)} s${raised}`;
}

function healthOf(sensor: Sensor, tracker: Tracker): ChannelHealth {
  if (tracker[sensor].looksFrozen) return "frozen";
  const misses = (track: Track): boolean =>
    track.confirmed &&
    track.silentCycles === 0 &&
    Math.min(track.ageCycles, track[sensor].silentCycles) > MISSING_AFTER_CYCLES;
  return tracker.tracks.some(misses) ? "missing" : "ok";
}
