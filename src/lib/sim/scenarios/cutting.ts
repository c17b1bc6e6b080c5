import { LaneChange } from "../motion/lane-change.js";
import type { ScriptedEncounter } from "../motion/script.js";
import { LANE_WIDTH_M, TARGET_BOX } from "../road/road-object.js";
import { fromKph } from "../units.js";
import { behindLead, STEADY_S } from "./rear-end.js";

/** UN R157 times a cut-in from when the other car's near side is this far inside the lane. */
const INTRUSION_M = 0.3;

/** The TTC at that moment above which UN R157 (5.2.5.2) wants the cut-in avoided. */
export const cutInLimitS = (closingMps: number): number => closingMps / 12 + 0.35;

interface LaneChanger {
  speedKph: number;
  /** 1 for the lane to the left, and -1 for the one to the right. */
  side: number;
  peakLateralMps: number;
}

/** A slower car changes in, and is `ttcS` ahead when it intrudes. */
export function cutIn(cut: LaneChanger & { slowerKph: number; ttcS: number }): ScriptedEncounter {
  const { speedKph, side, peakLateralMps, slowerKph, ttcS } = cut;
  const intrudesAtM = LANE_WIDTH_M / 2 - INTRUSION_M + TARGET_BOX.widthM / 2;
  const phase = Math.acos((2 * intrudesAtM) / LANE_WIDTH_M - 1);
  const changeS = new LaneChange(LANE_WIDTH_M, 0).durationS(peakLateralMps);
  const intrudesS = STEADY_S + (changeS * phase) / Math.PI;
  const gapM = fromKph(slowerKph) * (intrudesS + ttcS);
  return behindLead(fromKph(speedKph), gapM, [[0, fromKph(speedKph - slowerKph)]], {
    name: "cutting in",
    lateralM: side * LANE_WIDTH_M,
    laneChanges: [{ startS: STEADY_S, toLateralM: 0, peakLateralMps }],
  });
}

/** The lead starts to change out when it is `ttcS` from a stopped car. */
export function cutOut(cut: LaneChanger & { headwayS: number; ttcS: number }): ScriptedEncounter {
  const { speedKph, side, peakLateralMps, headwayS, ttcS } = cut;
  const speedMps = fromKph(speedKph);
  const { objects } = behindLead(speedMps, speedMps * headwayS, [[0, speedMps]], {
    laneChanges: [{ startS: STEADY_S, toLateralM: side * LANE_WIDTH_M, peakLateralMps }],
  });
  const gapM = speedMps * (headwayS + STEADY_S + ttcS) + TARGET_BOX.lengthM;
  return {
    egoSpeedMps: speedMps,
    objects: [...objects, { name: "stopped", gapM, speeds: [[0, 0]] }],
  };
}
