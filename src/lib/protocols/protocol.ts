import type { Scope } from "../evaluate/scope.js";
import type { Driver } from "../sim/car.js";
import { brakingLeadEncounter, steadyLeadEncounter, type BrakingLead } from "../sim/rear-end.js";
import type { ClosedLoopScenario } from "../sim/scenario.js";

export interface Protocol {
  name: string;
  title: string;
  scope: Scope;
  cells: Cell[];
  colourOf?: (speedKph: number, impactKph: number) => Colour;
}

export type Colour = "green" | "yellow" | "orange" | "brown" | "red";

/** A test point, in the protocol's own units. */
export interface Cell {
  /** Unique within the protocol. */
  id: string;
  test: string;
  label: string;
  speedKph: number;
  lead: { speedKph: number; startTtcS: number } | Omit<BrakingLead, "speedKph">;
  driver?: Driver;
  /** Contact is allowed, so long as an alert came first. */
  warningOnly?: boolean;
}

/** From `first` to `last`, both included. */
export function steps(first: number, last: number, step: number): number[] {
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
}

export function scenarioOf(protocol: Pick<Protocol, "name">, cell: Cell): ClosedLoopScenario {
  const { speedKph, lead, driver } = cell;
  return {
    loop: "closed",
    name: `${protocol.name}/${cell.id}`,
    title: `${cell.test}: ${cell.label}`,
    encounter:
      "startTtcS" in lead
        ? steadyLeadEncounter(speedKph, lead.speedKph, lead.startTtcS)
        : brakingLeadEncounter({ speedKph, ...lead }),
    driver,
    expect: cell.warningOnly ? "alert" : "no-contact",
  };
}
