import type { TrueClass } from "../sim/road/road-object.js";

/** Each curve is logistic in the closing speed at contact, in km/h. */
export const INJURY_CURVES = {
  occupant: {
    outcome: "injury of MAIS 2 or worse to a belted occupant",
    source: "Kusano and Gabler",
    assumption: "Δv is half the closing speed, as between cars of equal mass",
    logOdds: (impactKph: number): number => -6.068 + 0.1 * (impactKph / 2) - 0.6234,
  },
  pedestrian: {
    outcome: "a pedestrian's death",
    source: "Rosén and Sander",
    assumption: "it goes by the closing speed alone, and is used for children too",
    logOdds: (impactKph: number): number => -6.9 + 0.09 * impactKph,
  },
  cyclist: {
    outcome: "injury of MAIS 3 or worse to a cyclist",
    source: "Lubbe and others",
    assumption: "the cyclist is 40 years old",
    logOdds: (impactKph: number): number => -7.467 + 0.079 * impactKph + 0.047 * 40,
  },
};

export type CurveName = keyof typeof INJURY_CURVES;

/** In a contact with anything but a person, it is the car's occupant who is at risk. */
export const curveFor = (touched: TrueClass): CurveName =>
  touched === "pedestrian" || touched === "cyclist" ? touched : "occupant";

/** The chance of the curve's outcome in one contact. */
export const injuryRisk = (curve: CurveName, impactKph: number): number =>
  1 / (1 + Math.exp(-INJURY_CURVES[curve].logOdds(impactKph)));

/** This goes with every figure that comes from these curves. */
export function describeCurves(names: Iterable<CurveName>): string[] {
  const curves = [...new Set(names)].map((name) => {
    const { outcome, source, assumption } = INJURY_CURVES[name];
    return `The ${name} curve is the chance of ${outcome}, after ${source}; ${assumption}.`;
  });
  const general =
    "A run with no contact has no risk, and one that timed out keeps the risk that it has with no system and no driver. The coefficients come from third parties' transcriptions, not from the papers.";
  return curves.length > 0 ? [...curves, general] : [];
}
