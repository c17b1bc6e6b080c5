import type { Scope } from "../evaluate/scope.js";
import type { Encounter } from "../sim/encounter.js";
import {
  brakingLeadEncounter,
  steadyLeadEncounter,
  type BrakingLead,
} from "../sim/scenarios/rear-end.js";
import type { Scenario } from "../sim/scenarios/scenario.js";

export interface Protocol {
  name: string;
  title: string;
  scope: Scope;
  cells: Cell[];
  /** Without any, no run may fail. */
  allowances?: Allowance[];
  /** It tests with pedestrians and cyclists. Its cells have road sensors, and differ in test and speed alone. */
  isOfPeople?: boolean;
  colourOf?: (speedKph: number, impactKph: number) => Colour;
}

/** The share of runs that may fail: of one test, or else of them all. */
export interface Allowance {
  id: string;
  title: string;
  share: number;
  test?: string;
}

export type Colour = "green" | "yellow" | "orange" | "brown" | "red";

/** A test point, in the protocol's own units. */
export interface Cell extends Pick<
  Scenario,
  "driver" | "expect" | "maxImpactKph" | "preset" | "needsAllLanes"
> {
  /** Unique within the protocol. */
  id: string;
  test: string;
  label: string;
  speedKph: number;
  /** What the car meets: a steady lead, a braking one, or something else altogether. */
  lead: { speedKph: number; startTtcS: number } | Omit<BrakingLead, "speedKph"> | Encounter;
  /** Where the lead is across the road, in a protocol that varies it. */
  sideways?: { label: string; lateralM: number };
  /** In the range that Euro NCAP 2026 scores apart from the standard one. */
  extended?: boolean;
}

/** From `first` to `last`, both included. */
export function steps(first: number, last: number, step: number): number[] {
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
}

function encounterIn({ speedKph, lead, sideways }: Cell): Encounter {
  if ("egoSpeedMps" in lead) return lead;
  // A centred cell has no lateral position, so that its seeds give the reports they always have.
  const details = sideways?.lateralM ? { lateralM: sideways.lateralM } : undefined;
  return "startTtcS" in lead
    ? steadyLeadEncounter(speedKph, lead.speedKph, lead.startTtcS, details)
    : brakingLeadEncounter({ speedKph, ...lead }, details);
}

export const labelOf = ({ label, sideways }: Cell): string =>
  sideways?.lateralM ? `${label}, ${sideways.label}` : label;

export function scenarioOf(protocol: Pick<Protocol, "name">, cell: Cell): Scenario {
  const { id, test, driver, expect = "no-contact", maxImpactKph, preset, needsAllLanes } = cell;
  return {
    name: `${protocol.name}/${id}`,
    title: `${test}: ${labelOf(cell)}`,
    encounter: encounterIn(cell),
    isCell: true,
    ...{ driver, expect, maxImpactKph, preset, needsAllLanes },
  };
}
