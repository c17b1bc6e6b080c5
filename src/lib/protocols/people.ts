// The three protocols' tests with pedestrians and cyclists.
import { SCOPE } from "../evaluate/scope.js";
import type { Encounter } from "../sim/encounter.js";
import type { Person } from "../sim/road/road-object.js";
import {
  ARRIVAL_S,
  CHILD,
  crosses,
  emerges,
  goesAlong,
  impactLateralM,
  LEFT,
  RIGHT,
  RUNNER,
  WALKER,
  WALKING_KPH,
  type Crosser,
} from "../sim/scenarios/people.js";
import { fromKph } from "../sim/units.js";
import { steps, type Cell, type Protocol } from "./protocol.js";

const START_TTC_S = 4;

type EncounterAt = (speedKph: number) => Encounter;

/** A test's cells, each named by its speed after `id`. */
const cellsOf = (id: string, test: string, speedsKph: number[], encounterAt: EncounterAt): Cell[] =>
  speedsKph.map((speedKph) => ({
    id: `${id}-${speedKph}`,
    test,
    label: `${speedKph} km/h`,
    speedKph,
    lead: encounterAt(speedKph),
    preset: "road",
  }));

const range = (firstKph: number, lastKph: number): number[] => steps(firstKph, lastKph, 5);

const across =
  (crosser: Crosser, meets = crosses): EncounterAt =>
  (speedKph) =>
    meets(speedKph, crosser);

const along =
  (person: Person, alongKph: number, impactShare: number, dark = false): EncounterAt =>
  (speedKph) => {
    const lateralM = impactLateralM(RIGHT, impactShare);
    return goesAlong(speedKph, { person, alongKph, lateralM, dark }, START_TTC_S);
  };

/** At full speed from the start. */
const rider = (crossingKph: number, side: number, hiddenBeyondM: number): Crosser => ({
  ...{ person: "cyclist", crossingKph, side, hiddenBeyondM },
  fromM: fromKph(crossingKph) * ARRIVAL_S,
  runUpM: 0,
});

const NEAR_SIDE_RIDER = rider(15, RIGHT, 17);
const FMVSS_WALKER = { ...WALKER, side: RIGHT, runUpM: 1.5 };

// prettier-ignore
export const FMVSS_127_PEDESTRIAN: Protocol = {
  name: "fmvss-127-pedestrian",
  title: "FMVSS No. 127, pedestrians (from a text conversion of the rule of May 2024)",
  scope: SCOPE["fmvss-pedestrian"],
  isOfPeople: true,
  cells: [
    cellsOf("right-25", "From the right, 25%", range(10, 60), across({ ...FMVSS_WALKER, impactShare: 0.25 })),
    cellsOf("right-50", "From the right, 50%", range(10, 60), across(FMVSS_WALKER)),
    cellsOf("right-50-dark", "From the right, 50%, dark", range(10, 60), across({ ...FMVSS_WALKER, dark: true })),
    cellsOf("left", "Running from the left", range(10, 60), across({ ...RUNNER, side: LEFT })),
    cellsOf("child", "Child behind parked cars", range(10, 50), across({ ...FMVSS_WALKER, person: "child" }, emerges)),
    cellsOf("standing", "Standing", range(10, 55), along("adult", 0, 0.25)),
    cellsOf("standing-dark", "Standing, dark", range(10, 55), along("adult", 0, 0.25, true)),
    cellsOf("along", "Along the path", range(10, 65), along("adult", WALKING_KPH, 0.25)),
    cellsOf("along-dark", "Along the path, dark", range(10, 65), along("adult", WALKING_KPH, 0.25, true)),
  ].flat().map((cell) => ({ ...cell, expect: "brake-and-no-contact" })),
};

const warningTest = (cell: Cell): Cell => ({ ...cell, expect: "warning-by-1.7-s" });

// prettier-ignore
export const EURO_NCAP_2023_VRU: Protocol = {
  name: "euro-ncap-2023-vru",
  title: "Euro NCAP 2023, pedestrians and cyclists (from Vector's scenario files)",
  scope: SCOPE["euro-ncap-vru"],
  isOfPeople: true,
  cells: [
    cellsOf("cpfa", "CPFA, adult runs from the left", range(10, 60), across({ ...RUNNER, side: LEFT })),
    cellsOf("cpna-25", "CPNA, adult from the right, 25%", range(10, 60), across({ ...WALKER, side: RIGHT, impactShare: 0.25 })),
    cellsOf("cpna-75", "CPNA, adult from the right, 75%", range(10, 60), across({ ...WALKER, side: RIGHT, impactShare: 0.75 })),
    cellsOf("cpnco", "CPNCO, child behind parked cars", range(10, 60), across({ ...CHILD, side: RIGHT }, emerges)),
    cellsOf("cpla", "CPLA, adult ahead", range(20, 60), along("adult", WALKING_KPH, 0.5)),
    cellsOf("cpla-fcw", "CPLA, warning only", range(50, 80), along("adult", WALKING_KPH, 0.25)).map(warningTest),
    cellsOf("cbna", "CBNA, cyclist from the right", range(10, 60), across(NEAR_SIDE_RIDER)),
    cellsOf("cbfa", "CBFA, cyclist from the left", range(10, 60), across(rider(20, LEFT, 22))),
    cellsOf("cbla", "CBLA, cyclist ahead", range(25, 60), along("cyclist", 15, 0.5)),
    cellsOf("cbla-fcw", "CBLA, warning only", range(50, 80), along("cyclist", 20, 0.25)).map(warningTest),
  ].flat(),
};

/** A cell for each speed up to 40 km/h, where there may be no impact, and for each that has a limit here. */
function r152Cells(
  id: string,
  test: string,
  crosser: Crosser,
  maxImpactKph: Record<number, number>,
): Cell[] {
  const speedsKph = [...range(20, 40), ...Object.keys(maxImpactKph).map(Number)];
  return cellsOf(id, test, speedsKph, across(crosser)).map((cell) => ({
    ...cell,
    expect: "brake-and-soft-impact",
    maxImpactKph: maxImpactKph[cell.speedKph] ?? 0,
  }));
}

const R152_TESTS = { child: "Child from the right", cyclist: "Cyclist from the right" };

// prettier-ignore
export const UN_R152_VRU: Protocol = {
  name: "un-r152-vru",
  title: "UN R152, pedestrians and bicycles, M1 (from a third party's transcription)",
  scope: SCOPE["un-r152-vru"],
  isOfPeople: true,
  allowances: [
    { id: "failed-pedestrian-runs", title: "Pedestrian runs that fail", share: 0.1, test: R152_TESTS.child },
    { id: "failed-bicycle-runs", title: "Bicycle runs that fail", share: 0.2, test: R152_TESTS.cyclist },
  ],
  cells: [
    ...r152Cells("child", R152_TESTS.child, { ...CHILD, side: RIGHT }, { 42: 0, 45: 15, 50: 25, 55: 30, 60: 35 }),
    ...r152Cells("cyclist", R152_TESTS.cyclist, NEAR_SIDE_RIDER, { 45: 25, 50: 30, 55: 35, 60: 40 }),
  ],
};
