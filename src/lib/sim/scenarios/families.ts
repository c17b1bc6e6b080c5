import { behindLead, brakingLeadEncounter, STEADY_S } from "./rear-end.js";
import type { Expectation, Scenario } from "./scenario.js";
import { fromKph } from "../units.js";

export interface Family extends Scenario {
  /** What the family is called in a table. */
  heading: string;
}

export const isFamily = (scenario: Partial<Scenario>): boolean => "heading" in scenario;

export const familiesOf =
  (suite: string) =>
  (
    heading: string,
    title: string,
    encounter: Scenario["encounter"],
    expect: Expectation,
    allowedShare: number,
    more?: Partial<Scenario>,
  ): Family => {
    const name = `${suite}/${heading.toLowerCase().replace(/\W+/g, "-")}`;
    return { name, heading, title, encounter, preset: "road", expect, allowedShare, ...more };
  };

const family = familiesOf("road");

const TAP_MPS = fromKph(110);
export const ANNOUNCED = { fromS: 0, announced: true };

/** Ordinary encounters on a road, each with the share of its runs that may go wrong. */
// prettier-ignore
export const FAMILIES: readonly Family[] = [
  family("Overlap", "At 10 to 100 km/h, a stopped or slow car up to 1.36 m off centre",
    "overlap", "no-contact", 0.005),
  family("Braking lead", "Both at 30 to 130 km/h, 1 s apart and up to 1.36 m off centre; the lead brakes at 4 m/s²",
    "brakingLead", "no-contact", 0.005),
  family("Close and hard", "Both at 50 km/h, 12 m apart; the lead brakes at 6 m/s²",
    brakingLeadEncounter({ speedKph: 50, gapM: 12, decelMps2: 6 }), "no-contact", 0.005),
  family("Panic stop", "Both at 130 km/h, 31.4 m apart; the lead brakes at 9 m/s²",
    brakingLeadEncounter({ speedKph: 130, gapM: 31.4, decelMps2: 9 }), "no-contact", 0.1),
  family("Cut-in", "At 40 to 120 km/h, a car 10 to 35 km/h slower changes in, up to 1 s clear of UN R157's limit",
    "cutIn", "no-contact", 0.02),
  family("Cut-out", "At 30 to 70 km/h, the lead changes out 2 to 3 s before a stopped car",
    "cutOut", "no-contact", 0.01),
  family("Warn first", "Both at 50 to 100 km/h, 1 to 2 s apart; the lead brakes at 2 to 4 m/s²",
    "warnFirst", "warn-first", 0.05),
  family("Passing close", "At 20 to 100 km/h, past a stopped car 2.3 to 3.2 m to the side",
    "passingClose", "no-brake", 0.005),
  family("Next lane brakes", "Both at 40 to 130 km/h; a car 25 m ahead in the next lane stops at 6 m/s²",
    "nextLaneBrakes", "no-brake", 0.005),
  family("Plate", "At 50 to 100 km/h, over a steel plate",
    "plate", "no-brake", 0.005),
  family("Brake tap", "Both at 110 km/h, 28 m apart; the lead sheds 20.3 km/h in 1.14 s and regains it",
    behindLead(TAP_MPS, 28, [
      [STEADY_S, TAP_MPS], [STEADY_S + 1.14, TAP_MPS - fromKph(20.3)], [STEADY_S + 1.14 + 3.75, TAP_MPS],
    ]), "no-brake", 0.2),
  family("Bend, own lane", "At 30 to 80 km/h on a bend of 250 to 1,000 m, a stopped car in the lane",
    "bendOwnLane", "no-contact", 0.01),
  family("Bend, next lane", "At 30 to 80 km/h on a bend of 250 to 1,000 m, a stopped car in the next lane",
    "bendNextLane", "no-brake", 0.01),
  family("Wide lead", "At 20 to 70 km/h, a stopped truck 2.55 m wide, whose centre is 1.6 to 1.85 m aside",
    "wideLead", "no-contact", 0.01),
  family("Narrow neighbour", "At 20 to 70 km/h, past a stopped motorcycle 1.7 to 2 m aside",
    "narrowNeighbour", "no-brake", 0.01),
  family("Crowded", "At 20 to 60 km/h, a stopped car among 12 parked ones, which are reported first",
    "crowded", "no-contact", 0.005),
  family("Radar blind", "At 30 to 80 km/h, a stopped car; the radar says that it is blind",
    "nearlyCentred", "no-contact", 0.05, { blind: { radar: ANNOUNCED } }),
  family("Camera blind", "At 30 to 80 km/h, a stopped car; the camera says that it is blind",
    "nearlyCentred", "no-contact", 0.05, { blind: { camera: ANNOUNCED } }),
];

/** In the table's order. The names leave out the suite's, as in "cut-in". */
export const familiesNamed = (families: readonly Family[], ...names: string[]): Family[] =>
  families.filter(({ name }) => names.includes(name.split("/")[1]));

export const roadFamilies = (...names: string[]): Family[] => familiesNamed(FAMILIES, ...names);
