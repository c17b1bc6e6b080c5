import type { Encounter } from "./encounter.js";
import type { LeadScript } from "./scripted-lead.js";
import { LEAD_CONFIDENCE } from "./sensors.js";
import { fromKph } from "./units.js";

/** A lead that brakes to a stop from the car's own speed, in a protocol's units. */
export interface BrakingLead {
  speedKph: number;
  gapM: number;
  decelMps2: number;
}

const OPEN_LOOP_STEADY_S = 2;
const CLOSED_LOOP_STEADY_S = 3;

/** Closing speed is capped at the car's own speed: by then the lead has stopped. */
export function brakingLeadScript({ speedKph, gapM, decelMps2 }: BrakingLead): LeadScript {
  return {
    rangeM: gapM,
    closingMps: 0,
    confidence: LEAD_CONFIDENCE,
    braking: { startS: OPEN_LOOP_STEADY_S, accelMps2: decelMps2, capMps: fromKph(speedKph) },
  };
}

export function brakingLeadEncounter({ speedKph, gapM, decelMps2 }: BrakingLead): Encounter {
  const speedMps = fromKph(speedKph);
  return {
    egoSpeedMps: speedMps,
    gapM,
    leadSpeeds: [
      [CLOSED_LOOP_STEADY_S, speedMps],
      [CLOSED_LOOP_STEADY_S + speedMps / decelMps2, 0],
    ],
  };
}

/** A stopped or slower lead, `startTtcS` ahead. */
export function steadyLeadEncounter(egoKph: number, leadKph: number, startTtcS: number): Encounter {
  return {
    egoSpeedMps: fromKph(egoKph),
    gapM: fromKph(egoKph - leadKph) * startTtcS,
    leadSpeeds: [[0, fromKph(leadKph)]],
  };
}
