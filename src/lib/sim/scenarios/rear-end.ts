import type { ObjectScript, ScriptedEncounter } from "../motion/script.js";
import type { SpeedProfile } from "../motion/speed-profile.js";
import type { LeadScript } from "../motion/timeline.js";
import { LEAD_CONFIDENCE } from "../road/road-object.js";
import { fromKph } from "../units.js";

/** A lead that brakes to a stop from the car's own speed, in a protocol's units. */
export interface BrakingLead {
  speedKph: number;
  gapM: number;
  decelMps2: number;
}

const OPEN_LOOP_STEADY_S = 2;
/** Steady driving before a lead does anything, in closed loop. */
export const STEADY_S = 3;

/** The TTC from which a stopped or slower object is approached. */
export const AHEAD_S = 5;

/** What else there is to say of the lead, such as where it is across the road. */
type LeadDetails = Partial<ObjectScript>;

export function behindLead(
  egoSpeedMps: number,
  gapM: number,
  speeds: SpeedProfile,
  details?: LeadDetails,
): ScriptedEncounter {
  return { egoSpeedMps, objects: [{ name: "lead", gapM, speeds, ...details }] };
}

/** Closing speed is capped at the car's own speed: by then the lead has stopped. */
export function brakingLeadScript({ speedKph, gapM, decelMps2 }: BrakingLead): LeadScript {
  return {
    rangeM: gapM,
    closingMps: 0,
    confidence: LEAD_CONFIDENCE,
    braking: { startS: OPEN_LOOP_STEADY_S, accelMps2: decelMps2, capMps: fromKph(speedKph) },
  };
}

export function brakingLeadEncounter(
  { speedKph, gapM, decelMps2 }: BrakingLead,
  details?: LeadDetails,
): ScriptedEncounter {
  const speedMps = fromKph(speedKph);
  const speeds = [
    [STEADY_S, speedMps],
    [STEADY_S + speedMps / decelMps2, 0],
  ] as const;
  return behindLead(speedMps, gapM, speeds, details);
}

/** A stopped or slower lead, `startTtcS` ahead. */
export function steadyLeadEncounter(
  egoKph: number,
  leadKph: number,
  startTtcS: number,
  details?: LeadDetails,
): ScriptedEncounter {
  const gapM = fromKph(egoKph - leadKph) * startTtcS;
  return behindLead(fromKph(egoKph), gapM, [[0, fromKph(leadKph)]], details);
}

/** How long a stretch of uneventful driving lasts. */
export const QUIET_S = 20;

export function emptyRoad(speedKph: number): ScriptedEncounter {
  return { egoSpeedMps: fromKph(speedKph), objects: [], untilS: QUIET_S };
}
