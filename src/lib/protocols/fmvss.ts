import { SCOPE } from "../evaluate/scope.js";
import type { ObjectScript } from "../sim/motion/script.js";
import type { Driver } from "../sim/road/car.js";
import { TARGET_BOX } from "../sim/road/road-object.js";
import { overPlate } from "../sim/scenarios/draws.js";
import { fromKph, GRAVITY_MPS2 } from "../sim/units.js";
import { steps, type Cell, type Protocol } from "./protocol.js";

const START_TTC_S = 5;
const SLOWER_LEAD_KPH = 20;
const MANUAL_BRAKING: Driver = { reactionS: 1, rampS: 0, decelMps2: 0.4 * GRAVITY_MPS2 };

function stopped(speedKph: number): Cell {
  return {
    id: `stopped-${speedKph}`,
    test: "Stopped lead",
    label: `${speedKph} km/h`,
    speedKph,
    lead: { speedKph: 0, startTtcS: START_TTC_S },
  };
}

function slower(speedKph: number): Cell {
  return {
    id: `slower-${speedKph}`,
    test: "Slower lead",
    label: `${speedKph} behind ${SLOWER_LEAD_KPH} km/h`,
    speedKph,
    lead: { speedKph: SLOWER_LEAD_KPH, startTtcS: START_TTC_S },
  };
}

const DECELERATING: Cell[] = [50, 80].flatMap((speedKph) =>
  [12, 26, 40].flatMap((gapM) =>
    [0.3, 0.4, 0.5].map((g) => ({
      id: `decelerating-${speedKph}-${gapM}m-${g}g`,
      test: "Decelerating lead",
      label: `${speedKph} km/h, ${gapM} m, ${g} g`,
      speedKph,
      lead: { gapM, decelMps2: g * GRAVITY_MPS2 },
    })),
  ),
);

function withManualBraking(cell: Cell): Cell {
  const test = `${cell.test}, manual braking`;
  return { ...cell, id: `${cell.id}-manual`, test, driver: MANUAL_BRAKING };
}

function warningOnly(cell: Cell): Cell {
  const test = `${cell.test}, warning only`;
  return { ...cell, id: `${cell.id}-warning`, test, expect: "warning" };
}

const warningFirst = (cell: Cell): Cell => ({ ...cell, expect: "warning-then-no-contact" });

const FALSE_ACTIVATION_KPH = 80;
const ROOM_BETWEEN_M = 4.5;

function falseActivation(id: string, label: string, lead: Cell["lead"]): Cell {
  return {
    id,
    test: "False activation",
    label: `${FALSE_ACTIVATION_KPH} km/h, ${label}`,
    speedKph: FALSE_ACTIVATION_KPH,
    lead,
    expect: "no-activation",
    preset: "road",
    needsAllLanes: true,
  };
}

const parked = (name: string, side: number): ObjectScript => ({
  name,
  gapM: fromKph(FALSE_ACTIVATION_KPH) * START_TTC_S,
  lateralM: (side * (ROOM_BETWEEN_M + TARGET_BOX.widthM)) / 2,
  speeds: [[0, 0]],
});

export const FMVSS_127: Protocol = {
  name: "fmvss-127",
  title: "FMVSS No. 127, lead vehicle",
  scope: SCOPE.fmvss,
  cells: [
    ...[...steps(10, 80, 10).map(stopped), ...steps(40, 80, 10).map(slower), ...DECELERATING].map(
      warningFirst,
    ),
    ...[...steps(70, 100, 10).map(stopped), ...steps(70, 100, 10).map(slower), ...DECELERATING]
      .map(withManualBraking)
      .map(warningFirst),
    ...[...steps(10, 140, 10), 145].map(stopped).map(warningOnly),
    ...[...steps(30, 140, 10), 145].map(slower).map(warningOnly),
    falseActivation("steel-plate", "over a steel plate", overPlate(FALSE_ACTIVATION_KPH)),
    falseActivation("pass-through", "between two stopped cars", {
      egoSpeedMps: fromKph(FALSE_ACTIVATION_KPH),
      objects: [parked("left", 1), parked("right", -1)],
    }),
  ],
};
