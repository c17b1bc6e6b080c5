import {
  withParameters,
  type ArbiterFactory,
  type ArbiterParameters,
} from "../arbiters/factory.js";
import { resolveTable } from "../guardian/setting-table.js";
import { parseFaults, type Fault } from "../sim/faults/fault.js";
import { CAR_SETTINGS, type CarSettings } from "../sim/road/car.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { sensorModel, type SensorModel } from "../sim/sensors/model.js";
import {
  PRESET_NAMES,
  PRESETS,
  SENSOR_SETTINGS,
  type Preset,
  type SensorSettings,
} from "../sim/sensors/settings.js";

/** Changes to the defaults. Every part is optional. */
export interface Settings {
  arbiter?: ArbiterParameters;
  sensors?: Partial<SensorSettings>;
  car?: Partial<CarSettings>;
  /** Put into every run, as `parseFault` reads them. */
  faults?: readonly string[];
}

/** An arbiter, with the changes to the sensors and the car that it is tried on. */
export interface Bench extends Omit<Settings, "arbiter"> {
  arbiter: ArbiterFactory;
  /** In place of each scenario's own. */
  preset?: Preset;
}

/** A bench as plain data, from which any thread can build the same one. */
export interface BenchSpec {
  /** A built-in arbiter, a file, or a program's command line. */
  name: string;
  settings: Settings;
  preset?: Preset;
  /** Given when `name` is a program. */
  program?: { allLanes?: boolean; needsEgo?: boolean };
  /** How long a file may take to load, or a program to answer. */
  timeoutS?: number;
  /** The options that give this bench on the command line. */
  flags?: readonly string[];
  origin?: Origin;
}

/** Just what code a command ran. */
export interface Origin {
  version: string;
  /** A hash of guardian's source, which tells apart two commits of one version. */
  codeVersion: string;
  /** The arbiter's own file, or those that a program's command line names. */
  arbiterFiles: { file: string; sha256: string }[];
  /** All of them, defaults included where they are declared. */
  parameters: ArbiterParameters;
}

/** Throws if a setting is unknown or senseless. */
export function benchFor(factory: ArbiterFactory, settings: Settings = {}, preset?: Preset): Bench {
  const { sensors, car, faults } = settings;
  resolveTable(SENSOR_SETTINGS, sensors);
  resolveTable(CAR_SETTINGS, car);
  faultsFor(settings);
  return { arbiter: withParameters(factory, settings.arbiter), preset, sensors, car, faults };
}

export const presetFor = (bench: Pick<Bench, "preset">, scenario: Partial<Scenario> = {}): Preset =>
  bench.preset ?? scenario.preset ?? "basic";

export function sensorsFor(
  bench: Pick<Bench, "preset" | "sensors">,
  scenario: Partial<Scenario> = {},
): SensorModel {
  const preset = presetFor(bench, scenario);
  const changes = { ...PRESETS[preset], ...bench.sensors, ...scenario.sensors };
  return sensorModel(preset, resolveTable(SENSOR_SETTINGS, changes), scenario.blind);
}

const UNCHANGED = new Map(PRESET_NAMES.map((preset) => [preset, sensorsFor({ preset })]));

/** The scenario's own preset as it comes, whatever the bench or the scenario changes or blinds. */
export const unchangedSensors = (scenario: Scenario): SensorModel =>
  UNCHANGED.get(presetFor({}, scenario)) as SensorModel;

export const faultsFor = (
  bench: Pick<Bench, "faults">,
  scenario: Partial<Scenario> = {},
): Fault[] => parseFaults([...(scenario.faults ?? []), ...(bench.faults ?? [])]);

export const carFor = (bench: Pick<Bench, "car">, scenario: Partial<Scenario>): CarSettings =>
  resolveTable(CAR_SETTINGS, { ...bench.car, ...scenario.car });
