import { presetFor, type BenchSpec, type Origin, type Settings } from "../evaluate/bench.js";
import { PREVIEW_LABEL } from "../evaluate/scope.js";
import type { SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import type { SettingTable } from "../guardian/setting-table.js";
import { CAR_SETTINGS } from "../sim/road/car.js";
import { isFamily } from "../sim/scenarios/families.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { PRESET_NAMES, PRESETS, SENSOR_SETTINGS, type Preset } from "../sim/sensors/settings.js";
import { plural } from "./format.js";

/** What every simulated result says about itself. */
export interface Heading extends Partial<Origin> {
  label: string;
  arbiter: string;
  /** The preset, or "basic and road" when its scenarios differ. */
  sensors: string;
  /** Changes to the defaults. */
  settings: Settings;
  /** Null with the default sensors and car. */
  caveat: string | null;
  /** What the scenarios' files have that was left out, if anything. */
  passedOver?: string[];
  /** What the runs remarked on, if anything. */
  remarks?: string[];
  /** The faults that acted in no run, if any. */
  untestedFaults?: string[];
}

/** The values that differ from a table's defaults, or from `over` where that has one. */
export function changesFrom(
  table: SettingTable,
  values: object = {},
  over: object = {},
): Record<string, number> {
  const usual = (name: string): unknown =>
    (over as Record<string, unknown>)[name] ?? (table as Partial<SettingTable>)[name]?.default;
  const entries = Object.entries(values) as [string, number][];
  return Object.fromEntries(
    entries.filter(([name, value]) => value !== undefined && value !== usual(name)),
  );
}

export const describeFaults = ({ faults = [] }: Settings): string[] =>
  faults.length > 0
    ? [`With ${faults.length > 1 ? "the faults" : "the fault"} ${faults.join(", ")}.`]
    : [];

/** What has to be said beside a verdict that was not reached with the preset's sensors and the car. */
export function caveatFor(
  { sensors, car, faults }: Settings,
  presets: readonly Preset[] = ["basic"],
): string | null {
  const changes = [
    ...presets.map((preset) => changesFrom(SENSOR_SETTINGS, sensors, PRESETS[preset])),
    changesFrom(CAR_SETTINGS, car),
  ];
  const listed = new Set(
    changes.flatMap((part) => Object.entries(part).map((pair) => pair.join(" "))),
  );
  const changed =
    listed.size > 0 ? [`Not the default sensors and car: ${[...listed].join(", ")}.`] : [];
  return [...changed, ...describeFaults({ faults })].join(" ") || null;
}

export function headingOf(
  spec: BenchSpec,
  scenarios: readonly Partial<Scenario>[] = [{}],
  tallies: readonly SuiteTally[] = [],
): Heading {
  const { name, settings, preset, origin } = spec;
  const presets = PRESET_NAMES.filter((one) =>
    scenarios.some((each) => presetFor(spec, each) === one),
  );
  const replaced = preset && scenarios.some((each) => presetFor({}, each) !== preset);
  const has = (part: object = {}): boolean =>
    Object.values(part).some((value) => value !== undefined);
  const caveats = [
    replaced && `Not the default sensors: the ${preset} preset.`,
    caveatFor(settings, presets),
    // A family's own sensors are its defaults, and its title tells of them.
    ...scenarios
      .filter((one) => !isFamily(one))
      .flatMap((scenario) => [
        (has(scenario.sensors) || has(scenario.blind)) &&
          `${scenario.name} has sensor settings of its own.`,
        has(scenario.faults) &&
          `${scenario.name} has faults of its own: ${scenario.faults?.join(", ")}.`,
        has(scenario.car) && `${scenario.name} has a car of its own.`,
      ]),
  ];
  const caveat = caveats.filter(Boolean).join(" ") || null;
  const sensors = presets.join(" and ");
  const heading = { label: PREVIEW_LABEL, arbiter: name, sensors, settings, caveat, ...origin };
  const passedOver = [...new Set(scenarios.flatMap((scenario) => scenario.passedOver ?? []))];
  const remarks = [...new Set(tallies.flatMap((one) => [...one.remarks, ...one.faults.remarks]))];
  const untestedFaults = [...new Set(tallies.flatMap(({ faults }) => faults.untested))];
  return {
    ...heading,
    ...(passedOver.length > 0 && { passedOver }),
    ...(remarks.length > 0 && { remarks }),
    ...(untestedFaults.length > 0 && { untestedFaults }),
  };
}

type Caveats = Pick<Heading, "caveat" | "passedOver" | "remarks">;

export const describePassedOver = ({ passedOver }: Caveats): string[] =>
  passedOver ? [`Passed over in the scenario's files: ${passedOver.join(", ")}.`] : [];

export const caveatsIn = (heading: Caveats): string[] => [
  ...(heading.caveat ? [heading.caveat] : []),
  ...describePassedOver(heading),
  ...(heading.remarks ?? []),
];

export const withCaveat = (verdict: string, heading: Caveats): string[] => [
  verdict,
  ...caveatsIn(heading),
];

export const describeSeeds = (seed: number, trials: number, each: string): string =>
  `${plural(trials, "trial")} a ${each} from seed ${seed}`;

/** How a title ends. */
export const describeLabel = ({ sensors, label }: Heading): string =>
  `${sensors} sensors (${label})`;
