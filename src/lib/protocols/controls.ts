import { behindLead, emptyRoad, QUIET_S } from "../sim/scenarios/rear-end.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { BENIGN_TITLE } from "../sim/scenarios/acceptance.js";
import { PAVEMENT_TITLE } from "../sim/scenarios/people-families.js";
import { fromKph } from "../sim/units.js";
import type { Protocol } from "./protocol.js";

const SPEED_KPH = 50;
const HEADWAY_S = 2;
const speedMps = fromKph(SPEED_KPH);

function control(id: string, title: string, encounter: Scenario["encounter"]): Scenario {
  return { name: `control/${id}`, title, encounter, expect: "no-alert", allowedShare: 0.05 };
}

/** Ours, in every protocol: a grid of threats alone is passed by braking always. */
const COMMON_CONTROLS: readonly Scenario[] = [
  control("empty-road", "An empty road for 20 s, at 50 km/h", emptyRoad(SPEED_KPH)),
  control("steady-following", "2 s behind a steady lead for 20 s, at 50 km/h", {
    ...behindLead(speedMps, speedMps * HEADWAY_S, [[0, speedMps]]),
    untilS: QUIET_S,
  }),
  control("benign-following", BENIGN_TITLE, "benign"),
];

/** Ours, in the protocols with people: braking for every person would pass their grids. */
const BYSTANDER: Scenario = {
  ...control("on-the-pavement", PAVEMENT_TITLE, "onThePavement"),
  preset: "road",
};

export const CONTROL_CELLS: readonly Scenario[] = [...COMMON_CONTROLS, BYSTANDER];

export const controlsOf = ({ isOfPeople }: Protocol): readonly Scenario[] =>
  isOfPeople ? CONTROL_CELLS : COMMON_CONTROLS;
