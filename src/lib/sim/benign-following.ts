import type { Encounter } from "./encounter.js";
import { LeadMotion } from "./lead-motion.js";
import { Random } from "./random.js";
import { OPEN_LOOP_CYCLES, type Timeline } from "./scripted-lead.js";
import { LEAD_CONFIDENCE } from "./sensors.js";
import { CYCLE_S, fromKph, toCycles, toSeconds } from "./units.js";

const STEADY_S = 2;
const MIN_SPEED_MPS = fromKph(40);

/**
 * A lead that slows mildly and recovers at the same rate. It slows for less time than the least
 * TTC, so TTC bottoms out just as it starts to recover, and the gap is chosen to make that so.
 */
export function benignEncounter(seed: number): Encounter {
  const random = new Random(seed, "traffic");
  const leastTtcS = random.between(3.5, 8);
  const decelMps2 = random.between(1, 2);
  const slowingS = toSeconds(random.integer(toCycles(2), toCycles(3)));
  const headwayS = random.between(1.6, 2.4);

  const dropMps = decelMps2 * slowingS;
  const gapM = dropMps * (leastTtcS + slowingS / 2);
  const egoSpeedMps = Math.max(MIN_SPEED_MPS, gapM / headwayS);
  return {
    egoSpeedMps,
    gapM,
    leadSpeeds: [
      [STEADY_S, egoSpeedMps],
      [STEADY_S + slowingS, egoSpeedMps - dropMps],
      [STEADY_S + 2 * slowingS, egoSpeedMps],
    ],
  };
}

/** The same traffic, for a car that never reacts. */
export function benignTimeline(seed: number): Timeline {
  const { egoSpeedMps, gapM, leadSpeeds } = benignEncounter(seed);
  const motion = new LeadMotion(leadSpeeds);
  const timeline = [{ rangeM: gapM, closingMps: 0, confidence: LEAD_CONFIDENCE }];
  for (let cycle = 1; cycle < OPEN_LOOP_CYCLES; cycle++) {
    motion.moveTo(toSeconds(cycle));
    const before = timeline[cycle - 1];
    const closingMps = egoSpeedMps - motion.speedMps;
    const rangeM = before.rangeM - ((before.closingMps + closingMps) / 2) * CYCLE_S;
    timeline.push({ rangeM, closingMps, confidence: LEAD_CONFIDENCE });
  }
  return timeline;
}
