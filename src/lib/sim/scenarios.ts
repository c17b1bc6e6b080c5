import {
  brakingLeadEncounter,
  brakingLeadScript,
  steadyLeadEncounter,
  type BrakingLead,
} from "./rear-end.js";
import type { ClosedLoopScenario, OpenLoopScenario, Scenario } from "./scenario.js";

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

const BENIGN_TITLE = "The lead slows mildly and recovers; true TTC bottoms out between 3.5 and 8 s";

const OPEN_LOOP: OpenLoopScenario[] = [
  {
    loop: "open",
    name: "constant-lead",
    title: "A lead 80 m ahead, closing at 2 m/s",
    lead: { rangeM: 80, closingMps: 2, confidence: 0.92 },
  },
  {
    loop: "open",
    name: "hard-braking",
    title: "A lead 50 m ahead brakes at 6 m/s² after 2 s",
    lead: {
      rangeM: 50,
      closingMps: 3,
      confidence: 0.95,
      braking: { startS: 2, accelMps2: 6, capMps: 15 },
    },
  },
  {
    loop: "open",
    name: "cut-in",
    title: "A slower car cuts in 25 m ahead after 1.5 s",
    lead: {
      rangeM: 25,
      closingMps: 8,
      confidence: 0.9,
      entry: { atS: 1.5, confidence: 0.2, confidenceRisePerS: 1.4 },
    },
  },
  { loop: "open", name: "empty-road", title: "Nothing ahead but ghosts", lead: "none" },
  { loop: "open", name: "benign-following", title: BENIGN_TITLE, lead: "benign" },
  ...CCRB_CELLS.map((cell): OpenLoopScenario => ({
    loop: "open",
    name: ccrbName(cell),
    title: ccrbTitle(cell),
    lead: brakingLeadScript(cell),
  })),
];

const CLOSED_LOOP: ClosedLoopScenario[] = [
  ...CCRB_CELLS.map((cell): ClosedLoopScenario => ({
    loop: "closed",
    name: `closed-${ccrbName(cell)}`,
    title: ccrbTitle(cell),
    encounter: brakingLeadEncounter(cell),
  })),
  {
    loop: "closed",
    name: "closed-stopped-80",
    title: "A stopped lead, at 80 km/h",
    encounter: steadyLeadEncounter(80, 0, 4),
  },
  {
    loop: "closed",
    name: "closed-slower-110-50",
    title: "A lead at 50 km/h, at 110 km/h",
    encounter: steadyLeadEncounter(110, 50, 4),
  },
  { loop: "closed", name: "closed-benign-following", title: BENIGN_TITLE, encounter: "benign" },
];

/** The scenarios behind the acceptance table. */
export const SCENARIOS: readonly Scenario[] = [...OPEN_LOOP, ...CLOSED_LOOP];
