import type { ArbiterFactory } from "../arbiters/factory.js";
import { resolveTable, type SettingTable } from "../guardian/setting-table.js";
import { CAR_SETTINGS, type CarSettings } from "../sim/car.js";
import type { Scenario } from "../sim/scenario.js";
import { SENSOR_SETTINGS, type SensorSettings } from "../sim/sensor-settings.js";

/** An arbiter, with the sensors and the car that it is tried on. */
export interface Bench {
  arbiter: ArbiterFactory;
  sensors: SensorSettings;
  car: CarSettings;
}

export interface Conditions {
  sensors?: Partial<SensorSettings>;
  car?: Partial<CarSettings>;
}

export function benchFor(arbiter: ArbiterFactory, { sensors, car }: Conditions = {}): Bench {
  return {
    arbiter,
    sensors: resolveTable(SENSOR_SETTINGS, sensors),
    car: resolveTable(CAR_SETTINGS, car),
  };
}

export function sensorsFor(scenario: Scenario, { sensors }: Bench): SensorSettings {
  return scenario.sensors ? { ...sensors, ...scenario.sensors } : sensors;
}

export function appliesTo(scenario: Scenario, arbiter: Pick<ArbiterFactory, "needsEgo">): boolean {
  return scenario.loop === "closed" || !arbiter.needsEgo;
}

/** The values that differ from a table's defaults. */
export function changesFrom(table: SettingTable, values: object = {}): Record<string, number> {
  const entries = Object.entries(values) as [string, number][];
  return Object.fromEntries(
    entries.filter(([name, value]) => value !== (table as Partial<SettingTable>)[name]?.default),
  );
}

/** What has to be said beside a verdict that was not reached with the default sensors and car. */
export function caveatFor({ sensors, car }: Conditions): string | null {
  const changes = { ...changesFrom(SENSOR_SETTINGS, sensors), ...changesFrom(CAR_SETTINGS, car) };
  const listed = Object.entries(changes).map(([name, value]) => `${name} ${value}`);
  return listed.length > 0 ? `Not the default sensors and car: ${listed.join(", ")}.` : null;
}
