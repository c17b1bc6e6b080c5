import { SCOPE } from "../evaluate/scope.js";
import type { Driver } from "../sim/road/car.js";
import { CAR_BOX, TARGET_BOX } from "../sim/road/road-object.js";
import { CCRB_CELLS, ccrbName } from "../sim/scenarios/acceptance.js";
import { fromKph } from "../sim/units.js";
import { steps, type Cell, type Colour, type Protocol } from "./protocol.js";

export const EURO_NCAP_ROBOT: Driver = { reactionS: 1.2, rampS: 0.2, decelMps2: 4 };

const START_TTC_S = 4;
/** Above this speed CCRs is a warning test, so the robot brakes too. */
const ROBOT_ABOVE_KPH = 50;
const CCRB = "CCRb, braking lead";

function ccrs(speedKph: number): Cell {
  const withRobot = speedKph > ROBOT_ABOVE_KPH;
  return {
    id: `ccrs-${speedKph}`,
    test: "CCRs, stopped lead",
    label: `${speedKph} km/h${withRobot ? ", robot" : ""}`,
    speedKph,
    lead: { speedKph: 0, startTtcS: START_TTC_S },
    driver: withRobot ? EURO_NCAP_ROBOT : undefined,
  };
}

function ccrm(speedKph: number, leadKph: number): Cell {
  return {
    id: `ccrm-${speedKph}-${leadKph}`,
    test: "CCRm, slower lead",
    label: `${speedKph} behind ${leadKph} km/h`,
    speedKph,
    lead: { speedKph: leadKph, startTtcS: START_TTC_S },
  };
}

interface Position {
  /** What the cell's name ends in. */
  suffix: string;
  label: string;
  lateralM: number;
}

/** The share of the car's width that the target covers: positive when it is to the left. */
const OVERLAPS = [-50, -75, 100, 75, 50].map((percent): Position => {
  const beyondHalf = (Math.abs(percent) - 50) / 100;
  const offsetM = percent === 100 ? 0 : TARGET_BOX.widthM / 2 - CAR_BOX.widthM * beyondHalf;
  const lateralM = Math.sign(percent) * offsetM;
  return { suffix: `-overlap${percent}`, label: `overlap ${percent}%`, lateralM };
});

/** Where the target's centre lies across the car's front, from its right edge. */
const IMPACT_LOCATIONS = steps(-25, 125, 25).map((percent): Position => ({
  suffix: `-at${percent}`,
  label: `impact at ${percent}%`,
  lateralM: ((percent - 50) / 100) * CAR_BOX.widthM,
}));

/** Each cell at each position. The centred one has the plain name. */
function across(positions: readonly Position[], cells: readonly Cell[]): Cell[] {
  return cells.flatMap((cell) =>
    positions.map(({ suffix, ...sideways }) => ({
      ...cell,
      id: sideways.lateralM === 0 ? cell.id : cell.id + suffix,
      sideways,
    })),
  );
}

export const EURO_NCAP_2023: Protocol = {
  name: "euro-ncap-2023",
  title: "Euro NCAP AEB Car-to-Car v4.3.1, rear",
  scope: SCOPE["euro-ncap"],
  cells: [
    ...across(OVERLAPS, steps(10, 80, 5).map(ccrs)),
    ...across(
      OVERLAPS,
      steps(30, 80, 5).map((speedKph) => ccrm(speedKph, 20)),
    ),
    ...CCRB_CELLS.map(({ speedKph, gapM, decelMps2 }) => ({
      id: ccrbName({ speedKph, gapM, decelMps2 }),
      test: CCRB,
      label: `${speedKph} km/h, ${gapM} m, ${decelMps2} m/s²`,
      speedKph,
      lead: { gapM, decelMps2 },
    })),
  ],
};

/** Faster tests have more bands. Each is 10 km/h of impact speed wide, upper edge included. */
function colour2026(speedKph: number, impactKph: number): Colour {
  if (impactKph <= 0) return "green";
  const bandCount = Math.max(0, Math.min(3, Math.floor(speedKph / 10) - 2));
  const bands = (["yellow", "orange", "brown"] as const).slice(3 - bandCount);
  return bands.at(Math.ceil(impactKph / 10) - 1) ?? "red";
}

const HEADWAY_S = 1;

/** The target's centre is beyond the car's side, or the lead brakes from above 80 km/h. */
const isExtended = ({ test, speedKph, sideways }: Cell): boolean =>
  Math.abs(sideways?.lateralM ?? 0) > CAR_BOX.widthM / 2 || (test === CCRB && speedKph > 80);

export const EURO_NCAP_2026: Protocol = {
  name: "euro-ncap-2026",
  title: "Euro NCAP Frontal Collisions v1.1, car-to-car rear",
  scope: SCOPE["euro-ncap"],
  colourOf: colour2026,
  cells: across(IMPACT_LOCATIONS, [
    ...steps(10, 80, 10).map(ccrs),
    ...steps(30, 80, 10).map((speedKph) => ccrm(speedKph, 20)),
    ...steps(90, 130, 10).map((speedKph) => ccrm(speedKph, speedKph - 60)),
    ...steps(30, 130, 10).map((speedKph) => ({
      id: `ccrb-${speedKph}`,
      test: CCRB,
      label: `${speedKph} km/h, 1.0 s, 4 m/s²`,
      speedKph,
      lead: { gapM: fromKph(speedKph) * HEADWAY_S, decelMps2: 4 },
    })),
  ]).map((cell) => ({ ...cell, extended: isExtended(cell) })),
};
