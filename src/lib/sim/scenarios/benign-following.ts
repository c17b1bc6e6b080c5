import type { TimelineEncounter } from "../encounter.js";
import type { ScriptedEncounter } from "../motion/script.js";
import { SpeedFollower } from "../motion/speed-profile.js";
import { OPEN_LOOP_CYCLES } from "../motion/timeline.js";
import type { Random } from "../random.js";
import { LEAD_CONFIDENCE } from "../road/road-object.js";
import { CYCLE_S, fromKph, toCycles, toSeconds } from "../units.js";
import { behindLead } from "./rear-end.js";

const STEADY_S = 2;
const MIN_SPEED_MPS = fromKph(40);

/**
 * A lead that slows mildly and recovers at the same rate. It slows for less time than the least
 * TTC, so TTC bottoms out just as it starts to recover, and the gap is chosen to make that so.
 */
export function benignEncounter(random: Random): ScriptedEncounter {
  const leastTtcS = random.between(3.5, 8);
  const decelMps2 = random.between(1, 2);
  const slowingS = toSeconds(random.integer(toCycles(2), toCycles(3)));
  const headwayS = random.between(1.6, 2.4);

  const dropMps = decelMps2 * slowingS;
  const gapM = dropMps * (leastTtcS + slowingS / 2);
  const egoSpeedMps = Math.max(MIN_SPEED_MPS, gapM / headwayS);
  return behindLead(egoSpeedMps, gapM, [
    [STEADY_S, egoSpeedMps],
    [STEADY_S + slowingS, egoSpeedMps - dropMps],
    [STEADY_S + 2 * slowingS, egoSpeedMps],
  ]);
}

/** The same traffic, for a car that never reacts. */
export function benignTimeline(random: Random): TimelineEncounter {
  const { egoSpeedMps, objects } = benignEncounter(random);
  const lead = new SpeedFollower(objects[0].speeds);
  const timeline = [{ rangeM: objects[0].gapM, closingMps: 0, confidence: LEAD_CONFIDENCE }];
  for (let cycle = 1; cycle < OPEN_LOOP_CYCLES; cycle++) {
    lead.moveTo(toSeconds(cycle));
    const before = timeline[cycle - 1];
    const closingMps = egoSpeedMps - lead.speedMps;
    const rangeM = before.rangeM - ((before.closingMps + closingMps) / 2) * CYCLE_S;
    timeline.push({ rangeM, closingMps, confidence: LEAD_CONFIDENCE });
  }
  return { egoSpeedMps: 0, timeline };
}
