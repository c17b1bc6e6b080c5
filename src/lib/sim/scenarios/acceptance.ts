import {
  behindLead,
  brakingLeadEncounter,
  brakingLeadScript,
  steadyLeadEncounter,
  type BrakingLead,
} from "./rear-end.js";
import type { Scenario } from "./scenario.js";
import { playScript, type LeadScript } from "../motion/timeline.js";
import { fromKph } from "../units.js";

/** Euro NCAP's car-to-car rear braking cells, in its own units. */
export const CCRB_CELLS: readonly BrakingLead[] = [
  { speedKph: 50, gapM: 12, decelMps2: 2 },
  { speedKph: 50, gapM: 12, decelMps2: 6 },
  { speedKph: 50, gapM: 40, decelMps2: 2 },
  { speedKph: 50, gapM: 40, decelMps2: 6 },
];

export const ccrbName = ({ gapM, decelMps2 }: BrakingLead): string => `ccrb-${gapM}m-${decelMps2}`;

const ccrbTitle = ({ speedKph, gapM, decelMps2 }: BrakingLead): string =>
  `Both at ${speedKph} km/h, ${gapM} m apart; the lead brakes at ${decelMps2} m/s²`;

export const BENIGN_TITLE =
  "The lead slows mildly and recovers; true TTC bottoms out between 3.5 and 8 s";

const scripted = (lead: LeadScript): Scenario["encounter"] => ({
  egoSpeedMps: 0,
  timeline: playScript(lead),
});

const OPEN_LOOP: Scenario[] = [
  {
    name: "constant-lead",
    title: "A lead 80 m ahead, closing at 2 m/s",
    encounter: scripted({ rangeM: 80, closingMps: 2, confidence: 0.92 }),
  },
  {
    name: "hard-braking",
    title: "A lead 50 m ahead brakes at 6 m/s² after 2 s",
    encounter: scripted({
      rangeM: 50,
      closingMps: 3,
      confidence: 0.95,
      braking: { startS: 2, accelMps2: 6, capMps: 15 },
    }),
  },
  {
    name: "cut-in",
    title: "A slower car cuts in 25 m ahead after 1.5 s",
    encounter: scripted({
      rangeM: 25,
      closingMps: 8,
      confidence: 0.9,
      entry: { atS: 1.5, confidence: 0.2, confidenceRisePerS: 1.4 },
    }),
  },
  {
    name: "empty-road",
    title: "Nothing ahead but ghosts",
    encounter: { egoSpeedMps: 0, objects: [] },
  },
  { name: "benign-following", title: BENIGN_TITLE, encounter: "benignTimeline" },
  ...CCRB_CELLS.map((cell) => ({
    name: ccrbName(cell),
    title: ccrbTitle(cell),
    encounter: scripted(brakingLeadScript(cell)),
  })),
];

const stopped = (speedKph: number, startTtcS: number): Scenario => ({
  name: `closed-stopped-${speedKph}`,
  title: `A stopped lead, at ${speedKph} km/h`,
  encounter: steadyLeadEncounter(speedKph, 0, startTtcS),
});

const CLOSED_LOOP: Scenario[] = [
  ...CCRB_CELLS.map((cell) => ({
    name: `closed-${ccrbName(cell)}`,
    title: ccrbTitle(cell),
    encounter: brakingLeadEncounter(cell),
  })),
  stopped(80, 4),
  {
    name: "closed-slower-110-50",
    title: "A lead at 50 km/h, at 110 km/h",
    encounter: steadyLeadEncounter(110, 50, 4),
  },
  { name: "closed-benign-following", title: BENIGN_TITLE, encounter: "benign" },
  stopped(30, 8),
  stopped(130, 8),
  {
    name: "closed-empty-road",
    title: "Nothing ahead but ghosts for 20 s, at 10 to 145 km/h",
    encounter: "emptyRoad",
  },
  {
    name: "closed-lead-pulls-away",
    title: "At 80 behind 50 km/h; at a TTC of 2.1 s the lead speeds up to 100 km/h",
    encounter: behindLead(fromKph(80), fromKph(30) * 5, [
      [2.9, fromKph(50)],
      [2.9 + fromKph(50) / 3, fromKph(100)],
    ]),
  },
];

/** The scenarios behind the acceptance table. */
export const SCENARIOS: readonly Scenario[] = [
  ...OPEN_LOOP.map((scenario) => ({ ...scenario, openLoop: true })),
  ...CLOSED_LOOP,
];
