/** `[timeS, speedMps]` breakpoints, in time order. Linear between them and level beyond them. */
export type SpeedProfile = readonly (readonly [timeS: number, speedMps: number])[];

/** A car at a steady speed behind one lead. */
export interface Encounter {
  egoSpeedMps: number;
  /** The gap when the lead appears. */
  gapM: number;
  leadSpeeds: SpeedProfile;
  leadAppearsS?: number;
  leadLeavesS?: number;
  /** The script counts as running until at least this time. */
  untilS?: number;
}

/** The distance covered from time 0, exactly. */
export function distanceAt(profile: SpeedProfile, timeS: number): number {
  let distanceM = 0;
  let fromS = 0;
  let fromMps = profile[0][1];
  for (const [toS, toMps] of profile) {
    if (toS > timeS) {
      const thenMps = fromMps + ((toMps - fromMps) * (timeS - fromS)) / (toS - fromS);
      return distanceM + ((fromMps + thenMps) / 2) * (timeS - fromS);
    }
    distanceM += ((fromMps + toMps) / 2) * (toS - fromS);
    fromS = toS;
    fromMps = toMps;
  }
  return distanceM + fromMps * (timeS - fromS);
}

/** When the lead has done all that it is going to do. */
export function scriptEndS(encounter: Encounter): number {
  const { leadSpeeds, leadAppearsS = 0, leadLeavesS, untilS = 0 } = encounter;
  return leadLeavesS ?? Math.max(leadSpeeds[leadSpeeds.length - 1][0], leadAppearsS, untilS);
}

/** The gap at `timeS` for a car that never brakes. Negative once it would have passed through. */
export function unbrakedGapM(encounter: Encounter, timeS: number): number {
  const { egoSpeedMps, gapM, leadSpeeds, leadAppearsS = 0 } = encounter;
  const leadTravelM = distanceAt(leadSpeeds, timeS) - distanceAt(leadSpeeds, leadAppearsS);
  return gapM + leadTravelM - egoSpeedMps * (timeS - leadAppearsS);
}
