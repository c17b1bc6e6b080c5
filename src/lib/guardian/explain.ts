import { SYMPTOMS, type SymptomName } from "./check/symptoms.js";
import type { Assessment, Rule } from "./rule.js";
import type { Scene } from "./scene.js";
import type { Track } from "./track/track.js";
import type { Tracker } from "./track/tracker.js";
import { SENSORS, severity, type Decision, type Sensor } from "./types.js";

export type ChannelHealth = "ok" | "missing" | SymptomName;

export interface TrackSummary {
  /** guardian's own number for the track, not a sensor's id. */
  id: number;
  rangeM: number;
  rangeRateMps: number;
  /** The object's own acceleration when the car's state is given, else relative to the car. */
  accelMps2: number;
  /** From the car's centre line, left positive. Null when no sensor gives it. */
  lateralM: number | null;
  /** The TTC that was compared with the thresholds. */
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
  /** `missing`: it does not see an object that the other does. */
  channels: Record<Sensor, ChannelHealth>;
  /** Each input that is found wrong, and why. */
  distrusted: { input: Sensor | "speed" | "yawRate"; reason: string }[];
  /** Since the arbiter was made. */
  malformedReports: number;
}

const EXCUSES = {
  aside: "the object is not expected in the car's path",
  path: "the car is steering, so its path is too unsure so far ahead",
  unsure: "the radar alone cannot yet place the object in the car's path",
  plate: "the object has never moved and a working camera does not see it, so it may be a plate",
  driver: "the car is already braking enough",
  beside: "the object is still beside the path and may stop, and there is room to wait",
  warning: "Brake is due, and there is room to let the Warn come first",
};

/** One second: far longer than a dropout. */
const MISSING_CYCLES = 20;
/** A smaller one is taken off the yaw rate too, but may be no more than noise. */
const NOTABLE_OFFSET_DEGPS = 0.5;

export function explain(scene: Scene, { decision, deciding }: Rule): Explanation {
  const { settings, radar, camera, cycle } = scene;
  const channels = {
    radar: healthOf(radar, camera, cycle),
    camera: healthOf(camera, radar, cycle),
  };
  /** The rule's gap, as the TTC at which it is reached. */
  const inForceS = (gapM = 0, fixedS: number, closingMps = deciding?.closingMps ?? 0): number =>
    closingMps > 0 && gapM !== fixedS * closingMps ? gapM / closingMps : fixedS;
  const warnTtcS = inForceS(deciding?.warnGapM, settings.warnTtcS);
  const brakeTtcS = inForceS(deciding?.brakeGapM, settings.brakeTtcS);
  return {
    decision,
    reason: reasonFor(scene, decision, deciding, decision === "Brake" ? brakeTtcS : warnTtcS),
    track: deciding ? summarise(deciding) : null,
    warnTtcS,
    brakeTtcS,
    pathCurvaturePerM: scene.path.curvaturePerM,
    channels,
    distrusted: distrustIn(scene, channels),
    malformedReports: scene.malformedReports,
  };
}

function summarise({ target, ttcS }: Assessment): TrackSummary {
  const { id, motion } = target.leader;
  const { known, lateralM } = target.placer.lateral;
  return {
    id,
    rangeM: target.rangeM,
    rangeRateMps: motion.rangeRateMps,
    accelMps2: motion.accelMps2,
    lateralM: known ? lateralM : null,
    ttcS,
    backedBy: SENSORS.filter((sensor) => target[sensor]),
    coasting: target.isCoasting,
  };
}

function reasonFor(
  scene: Scene,
  decision: Decision,
  it: Assessment | undefined,
  limitS: number,
): string {
  const { radar, camera, settings } = scene;
  if (decision !== (it?.decision ?? "NoAction"))
    return "the object was lost close up, so Brake stands";
  if (!it)
    return (radar.tracks[0] ?? camera.tracks[0]) ? "no track is confirmed" : "nothing is tracked";
  const { wanted, excuse, ttcS, target } = it;
  if (target.isCoasting) return `the track is coasting unseen, so ${decision} stands`;
  if (severity(wanted) > severity(decision))
    return "no sensor says in this cycle that it is closing";
  if (wanted !== decision) return `${decision} is held until the threat is over`;
  if (excuse !== undefined && decision !== "Brake") return EXCUSES[excuse];
  if (ttcS === Infinity) return "the track is not closing";
  const [name, fixedS] =
    decision === "Brake" ? ["hard", settings.brakeTtcS] : ["soft", settings.warnTtcS];
  const side = decision === "NoAction" ? "above" : "below";
  const raised = limitS > fixedS ? ", raised to leave room to stop" : "";
  return `TTC ${ttcS.toFixed(2)} s is ${side} the ${name} threshold of ${limitS.toFixed(2)} s${raised}`;
}

function healthOf({ symptoms }: Tracker, other: Tracker, cycle: number): ChannelHealth {
  const isMissed = ({ confirmed, silentCycles, sightings, pairedCycle }: Track): boolean =>
    confirmed && silentCycles === 0 && Math.min(sightings, cycle - pairedCycle) > MISSING_CYCLES;
  const found = (Object.keys(SYMPTOMS) as SymptomName[]).find((one) => symptoms.lasts(one, cycle));
  return found ?? (other.tracks.some(isMissed) ? "missing" : "ok");
}

function distrustIn(
  { ego, gyroCheck }: Scene,
  channels: Explanation["channels"],
): Explanation["distrusted"] {
  const jumps = "it changes faster than a car can";
  const degrees = (gyroCheck.offsetRadps * 180) / Math.PI;
  const offset = `objects at rest show it to be out by ${degrees.toFixed(1)}°/s`;
  const isOffset = ego.hasYawRate && Math.abs(degrees) >= NOTABLE_OFFSET_DEGPS;
  const reasons = [
    ...SENSORS.map((sensor) => [sensor, SYMPTOMS[channels[sensor] as SymptomName]] as const),
    ["speed", ego.speedCheck.distrusts && jumps],
    ["yawRate", ego.yawRateCheck.distrusts ? jumps : isOffset && offset],
  ] as const;
  return reasons.flatMap(([input, reason]) => (reason ? { input, reason } : []));
}
