import { GuardianArbiter } from "../guardian/guardian.js";
import { Scene } from "../guardian/scene.js";
import { resolveGuardianSettings } from "../guardian/settings.js";
import type { Answer, EgoState } from "../guardian/types.js";
import { toCycles } from "../sim/units.js";
import type { ArbiterFactory, ExplainingArbiter } from "./factory.js";

const DEFAULTS = resolveGuardianSettings();

/** Whether any confirmed track meets a condition on its range and closing speed. */
type AnyTrack = (condition: (rangeM: number, closingMps: number) => boolean) => boolean;
type Formula = (anyTrack: AnyTrack, egoSpeedMps: number) => Answer;

/** Feeds a published rule from guardian's tracker, so that only the rule differs. */
function tracked(formula: Formula): ExplainingArbiter {
  const scene = new Scene(DEFAULTS);
  const anyTrack: AnyTrack = (condition) =>
    scene.crossCheck.targets.some(({ rangeM, leader }) =>
      condition(rangeM, -leader.motion.rangeRateMps),
    );
  return {
    step(reports, ego, status) {
      scene.step(reports, ego, status);
      return formula(anyTrack, scene.ego.known ? (ego as EgoState).speedMps : 0);
    },
  };
}

const needingEgo = (arbiter: ExplainingArbiter): ExplainingArbiter =>
  Object.assign(arbiter, { needsEgo: true });

/** guardian without the car's own state, and so with its thresholds fixed. */
function fixedTtc(): ExplainingArbiter {
  const guardian = new GuardianArbiter(DEFAULTS);
  return { step: (reports) => guardian.step(reports), explain: () => guardian.explain() };
}

// The rules keep their published constants in place. R is the range, c the closing speed, and v
// the car's own speed.

const honda: Formula = (anyTrack) => (anyTrack((R, c) => R < 2.2 * c + 6.2) ? "Warn" : "NoAction");

const mathworksFcw: Formula = (anyTrack) =>
  anyTrack((R, c) => c > 0 && R <= 1.2 * c + (c * c) / (2 * 0.4 * 9.8)) ? "Warn" : "NoAction";

/** Each stage's deceleration in m/s², which begins at a TTC of v over it. */
const MATHWORKS_STAGES = [3.8, 5.3, 9.8];

/** A stage, once reached, is held until the car has stopped. */
function mathworksAeb(carIgnoresBrake: boolean): Formula {
  let holdCycles = 0;
  let decelMps2 = 0;
  return (anyTrack, v) => {
    const ttcBelow = (limitS: number): boolean => anyTrack((R, c) => c > 0 && R / c < limitS);
    if (v === 0 || --holdCycles <= 0) decelMps2 = 0;
    const stageMps2 = MATHWORKS_STAGES.findLast((stage) => ttcBelow(v / stage)) ?? 0;
    if (decelMps2 === 0) holdCycles = carIgnoresBrake ? toCycles(v / 9) : Infinity;
    decelMps2 = Math.max(decelMps2, stageMps2);
    if (decelMps2 > 0) return { decision: "Brake", decelMps2 };
    return ttcBelow(1.2 + v / 4) ? "Warn" : "NoAction";
  };
}

function autoware(): Formula {
  let holdCycles = 0;
  return (anyTrack, v) => {
    const unsafe = anyTrack((R, c) => R < v + (v * v) / 6 - ((v - c) * (v - c)) / 2 + 1);
    holdCycles = unsafe ? toCycles(3) : holdCycles - 1;
    return holdCycles > 0 ? "Brake" : "NoAction";
  };
}

/** Published decision rules. Their sources are in docs/arbiters.md. */
export const BASELINES: readonly ArbiterFactory[] = [
  { name: "fixed-ttc", create: fixedTtc },
  { name: "honda", create: () => tracked(honda) },
  { name: "mathworks-fcw", create: () => tracked(mathworksFcw) },
  { name: "mathworks-aeb", create: (mode) => needingEgo(tracked(mathworksAeb(mode === "replay"))) },
  { name: "autoware", create: () => needingEgo(tracked(autoware())) },
];
