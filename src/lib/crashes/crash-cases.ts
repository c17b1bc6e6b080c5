import { unbrakedGapM, type ScriptedEncounter } from "../sim/motion/script.js";
import { distanceAt, type SpeedProfile } from "../sim/motion/speed-profile.js";
import { behindLead } from "../sim/scenarios/rear-end.js";
import { fromKph, OPERATING_KPH } from "../sim/units.js";
import type { CrashProfile } from "./crash-table.js";

const LEAD_IN_S = 3;
const FOLLOWER_EXCESS_KPH = [0, 15, 30, 50];
/** A follower this close, this long before the end, is not a plausible start to the crash. */
const NEAR_M = 2;
const NEAR_BEFORE_END_S = 1;
const CHECK_STEP_S = 0.01;

/** The table has no follower. This goes with every figure that comes from it. */
export const FOLLOWER_ASSUMPTION =
  "The follower is our assumption: it holds the lead's first speed plus 0, 15, 30 or 50 km/h, from the gap at which it would touch the lead just as the profile ends.";

export interface CrashCase {
  name: string;
  weight: number;
  encounter: ScriptedEncounter;
}

/** Each profile with each follower that makes a plausible crash of it. */
export function crashCases(profiles: readonly CrashProfile[]): {
  cases: CrashCase[];
  dropped: number;
} {
  const cases = profiles.flatMap((profile) => {
    const leadSpeeds = leadSpeedsOf(profile);
    const endS = leadSpeeds[leadSpeeds.length - 1][0];
    return FOLLOWER_EXCESS_KPH.flatMap((excessKph) => {
      const egoSpeedMps = leadSpeeds[0][1] + fromKph(excessKph);
      const gapM = egoSpeedMps * endS - distanceAt(leadSpeeds, endS);
      const encounter = behindLead(egoSpeedMps, gapM, leadSpeeds);
      const name = `crash-${profile.id}-plus-${excessKph}`;
      return isPlausible(encounter, endS) ? [{ name, weight: profile.weight, encounter }] : [];
    });
  });
  return { cases, dropped: profiles.length * FOLLOWER_EXCESS_KPH.length - cases.length };
}

function leadSpeedsOf({ finalSpeedMps, phases, holdS }: CrashProfile): SpeedProfile {
  let timeS = LEAD_IN_S;
  let speedMps = phases.reduce((v, phase) => v - phase.accelMps2 * phase.durationS, finalSpeedMps);
  const points: [number, number][] = [[timeS, Math.max(0, speedMps)]];
  for (const { accelMps2, durationS } of [...phases, { accelMps2: 0, durationS: holdS }]) {
    if (durationS === 0) continue;
    const nextMps = speedMps + accelMps2 * durationS;
    const zeroS = timeS - speedMps / accelMps2;
    if (zeroS > timeS && zeroS < timeS + durationS) points.push([zeroS, 0]);
    timeS += durationS;
    speedMps = nextMps;
    points.push([timeS, Math.max(0, speedMps)]);
  }
  return points;
}

function isPlausible(encounter: ScriptedEncounter, endS: number): boolean {
  const { egoSpeedMps } = encounter;
  if (egoSpeedMps < fromKph(OPERATING_KPH.min) || egoSpeedMps > fromKph(OPERATING_KPH.max))
    return false;
  for (let timeS = 0; timeS < endS - CHECK_STEP_S / 2; timeS += CHECK_STEP_S) {
    const gapM = unbrakedGapM(encounter.objects[0], egoSpeedMps, timeS);
    if (gapM <= 0 || (gapM < NEAR_M && timeS < endS - NEAR_BEFORE_END_S)) return false;
  }
  return true;
}
