import { SCOPE } from "../evaluate/scope.js";
import { steps, type Cell, type Protocol } from "./protocol.js";

const START_TTC_S = 4;
const MOVING_LEAD_KPH = 20;

/** By closing speed, for an M1 car's mass in running order. Up to 42 km/h there may be none. */
const MAX_IMPACT_KPH: Record<number, number | undefined> = { 45: 15, 50: 25, 55: 30, 60: 35 };

function cell(speedKph: number, leadKph: number): Cell {
  return {
    id: `${leadKph === 0 ? "stopped" : "moving"}-${speedKph}`,
    test: leadKph === 0 ? "Stopped lead" : "Moving lead",
    label: leadKph === 0 ? `${speedKph} km/h` : `${speedKph} behind ${leadKph} km/h`,
    speedKph,
    lead: { speedKph: leadKph, startTtcS: START_TTC_S },
    expect: "warning-then-soft-impact",
    maxImpactKph: MAX_IMPACT_KPH[speedKph - leadKph] ?? 0,
  };
}

export const UN_R152: Protocol = {
  name: "un-r152",
  title: "UN R152, car to car, M1 (from a third party's transcription)",
  scope: SCOPE["un-r152"],
  allowances: [{ id: "failed-runs", title: "Runs that fail", share: 0.1 }],
  cells: [
    ...[...steps(10, 40, 5), 42, ...steps(45, 60, 5)].map((speedKph) => cell(speedKph, 0)),
    ...steps(30, 60, 5).map((speedKph) => cell(speedKph, MOVING_LEAD_KPH)),
  ],
};
